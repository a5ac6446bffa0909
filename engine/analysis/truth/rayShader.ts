import { COUNT_BITS, COUNT_MASK } from './bvh.ts';
import { CORNER_FLOATS } from './partTrees.ts';

export const DRAWN_FACES = { none: 0, front: 1, back: 2, both: 3 } as const;

export const CASTER_STRUCT = /* wgsl */ `
struct Caster {
  // The inverse of its rotation and scale, for a vector that multiplies from the right. Each w is unused.
  localFromWorld: mat3x4f,
  // Its part's nodes in the list of all, and where that part's positions start among the floats.
  firstNode: u32,
  nodeCount: u32,
  firstPosition: u32,
  // Below zero where nothing is cut out.
  alphaCutoff: f32,
  firstCorner: u32,
  firstAlphaMap: u32,
  alphaMapCount: u32,
  // How far rounding alone can put one of its points from its own triangle, in metres.
  rounding: f32,
  // Those that the light's maps draw, from DRAWN_FACES.
  drawnFaces: u32,
  // It is see-through, and not a plain cut-out.
  blended: u32,
}
`;

/**
 * Traces rays through a hierarchy of instances, each of which points to the hierarchy of its mesh. It takes the first
 * five bindings of group 1, and comes after `lightingWgsl`. Without `cutOuts`, it compiles sooner.
 */
export const rayWgsl = (cutOuts: boolean): string => /* wgsl */ `
const HAS_CUT_OUTS = ${cutOuts};
${CASTER_STRUCT}
struct Node {
  least: vec3f,
  skipTo: u32,
  greatest: vec3f,
  items: u32,
}

// The instances' nodes come first; each of their leaves names one instance.
@group(1) @binding(0) var<storage, read> nodes: array<Node>;
@group(1) @binding(1) var<storage, read> casters: array<Caster>;
@group(1) @binding(2) var<storage, read> floats: array<f32>;
// In these, \`present\` is the layer of \`alphaMaps\`.
@group(1) @binding(3) var<storage, read> alphaUses: array<TextureUse>;
@group(1) @binding(4) var alphaMaps: texture_2d_array<f32>;

const ANY_HIT = 0u;
const NEAREST_HIT = 1u;
const FURTHEST_HIT = 2u;

struct TruthRay {
  origin: vec3f,
  direction: vec3f,
  // In lengths of the direction.
  start: f32,
  end: f32,
  wanted: u32,
  // It runs toward a light, and passes the faces that a map culls. Otherwise both sides of a triangle block.
  culls: bool,
}

struct CasterHit {
  found: bool,
  instance: u32,
  along: f32,
  // Of the triangle's front, and of any length.
  normal: vec3f,
  alpha: f32,
}

// Whether any ray so far has met a triangle with a cut-off, and the most opaque place where one got through.
var<private> crossedCutOut: bool;
var<private> passedHole: CasterHit;

// Widens boxes and triangles by a rounding error, so that no ray slips between two neighbours.
const OVERLAP = 2e-6;

fn reciprocal(direction: vec3f) -> vec3f {
  return 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
}

fn crosses(node: Node, origin: vec3f, inverse: vec3f, span: vec2f) -> bool {
  let a = (node.least - origin) * inverse;
  let b = (node.greatest - origin) * inverse;
  let enter = min(a, b);
  let leave = max(a, b);
  return max(max(enter.x, enter.y), max(enter.z, span.x)) <= min(min(leave.x, leave.y), min(leave.z, span.y)) * (1.0 + OVERLAP);
}

fn readVec3(at: u32) -> vec3f {
  return vec3f(floats[at], floats[at + 1u], floats[at + 2u]);
}

fn casterAlpha(instance: u32, triangle: u32, weights: vec3f) -> f32 {
  let caster = &casters[instance];
  var uv = vec4f(0.0);
  var alpha = 0.0;
  for (var corner = 0u; corner < 3u; corner++) {
    let at = (*caster).firstCorner + (triangle * 3u + corner) * ${CORNER_FLOATS}u;
    uv += weights[corner] * vec4f(readVec3(at), floats[at + 3u]);
    alpha += weights[corner] * (1.0 - floats[at + 4u]);
  }
  // Blending what is missing from full alpha keeps full alpha exact, for a cut-off of 1.
  alpha = (1.0 - alpha) * instances[instance].color.a;
  for (var i = 0u; i < (*caster).alphaMapCount; i++) {
    let how = alphaUses[(*caster).firstAlphaMap + i];
    var at = mat2x2f(how.uvMatrix.xy, how.uvMatrix.zw) * select(uv.xy, uv.zw, how.uvSet == 1u) + how.uvOffset;
    let size = vec2f(textureDimensions(alphaMaps));
    at = wrapCoordinates(how, at, 0.5 / size);
    if (how.magFilter == SAMPLE_NEAREST) { at = (floor(at * size) + 0.5) / size; }
    alpha *= textureSampleLevel(alphaMaps, s0, at, how.present, 0.0).r;
  }
  return alpha;
}

// Narrows \`span\` to what could still beat the hit that it returns.
fn traceOneCaster(instance: u32, ray: TruthRay, span: ptr<function, vec2f>) -> CasterHit {
  let caster = &casters[instance];
  let toLocal = mat3x3f((*caster).localFromWorld[0].xyz, (*caster).localFromWorld[1].xyz, (*caster).localFromWorld[2].xyz);
  let origin = toLocal * (ray.origin - vec4f(0.0, 0.0, 0.0, 1.0) * instances[instance].worldFromLocal);
  let direction = toLocal * ray.direction;
  let inverse = reciprocal(direction);
  let firstNode = (*caster).firstNode;
  let nodeCount = (*caster).nodeCount;
  let faces = select(${DRAWN_FACES.both}u, (*caster).drawnFaces, ray.culls);
  var best: CasterHit;
  var index = 0u;
  while (index < nodeCount) {
    let node = nodes[firstNode + index];
    if (!crosses(node, origin, inverse, *span)) {
      index = node.skipTo;
      continue;
    }
    index++;
    let first = node.items >> ${COUNT_BITS}u;
    for (var triangle = first; triangle < first + (node.items & ${COUNT_MASK}u); triangle++) {
      let at = (*caster).firstPosition + triangle * 9u;
      let corner = readVec3(at);
      let side1 = readVec3(at + 3u) - corner;
      let side2 = readVec3(at + 6u) - corner;
      let normal = cross(side1, side2);
      let offset = origin - corner;
      let turn = cross(direction, offset);
      let determinant = -dot(direction, normal);
      // Möller–Trumbore: Cramer's rule for the two barycentric weights and the distance.
      let solved = vec3f(-dot(side2, turn), dot(side1, turn), dot(offset, normal)) / determinant;
      let weights = vec3f(1.0 - solved.x - solved.y, solved.xy);
      let inside = determinant != 0.0 && all(weights >= vec3f(-OVERLAP)) && solved.z > (*span).x && solved.z < (*span).y;
      if (!inside || (faces & select(${DRAWN_FACES.back}u, ${DRAWN_FACES.front}u, determinant < 0.0)) == 0u) { continue; }
      var hit = CasterHit(true, instance, solved.z, normal * toLocal, 1.0);
      if (HAS_CUT_OUTS && (*caster).alphaCutoff >= 0.0) {
        crossedCutOut = true;
        hit.alpha = casterAlpha(instance, triangle, weights);
        if (hit.alpha < (*caster).alphaCutoff) {
          if (hit.alpha >= passedHole.alpha) { passedHole = hit; }
          continue;
        }
      }
      if (ray.wanted == ANY_HIT) { return hit; }
      best = hit;
      *span = select(vec2f(hit.along, (*span).y), vec2f((*span).x, hit.along), ray.wanted == NEAREST_HIT);
    }
  }
  return best;
}

fn traceCasters(ray: TruthRay) -> CasterHit {
  let inverse = reciprocal(ray.direction);
  let nodeCount = nodes[0].skipTo;
  var span = vec2f(ray.start, ray.end);
  var best: CasterHit;
  var index = 0u;
  while (index < nodeCount) {
    let node = nodes[index];
    if (!crosses(node, ray.origin, inverse, span)) {
      index = node.skipTo;
      continue;
    }
    index++;
    if (node.items == 0u) { continue; }
    let hit = traceOneCaster(node.items >> ${COUNT_BITS}u, ray, &span);
    if (!hit.found) { continue; }
    best = hit;
    if (ray.wanted == ANY_HIT) { break; }
  }
  return best;
}
`;

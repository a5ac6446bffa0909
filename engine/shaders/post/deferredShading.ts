import { GROUP } from '../layout/bindings.ts';
import { type LightingFeatures, type LightLoop, lightingWgsl } from '../lighting/lighting.ts';
import { NORMALS_WGSL } from '../mesh/normals.ts';
import { visibilityWgsl } from '../mesh/visibilityBuffer.ts';
import { FINISH_BINDINGS, FINISH_TILE, type FinishTargets, finishWgsl } from './finish.ts';

const LANES = FINISH_TILE ** 2;

const rebuild = (attributeWords: number): string => /* wgsl */ `
@group(${GROUP.material}) @binding(${FINISH_BINDINGS + 4}) var<storage, read> attributes: array<u32>;

// A corner as seen from a point of the screen, in two-dimensional homogeneous coordinates (Olano and Greer, 1997).
fn cornerFrom(point: vec2f, position: vec3f) -> vec2f {
  let clip = clipPosition(position);
  return clip.xy * vec2f(0.5, -0.5) * view.size - (point - 0.5 * view.size) * clip.w;
}

// Perspective-correct, and never outside the triangle, however thin it is.
fn barycentrics(point: vec2f, corners: mat3x3f) -> vec3f {
  let seen = transpose(mat3x2f(cornerFrom(point, corners[0]), cornerFrom(point, corners[1]), cornerFrom(point, corners[2])));
  let areas = cross(seen[0], seen[1]);
  let weights = max(areas * sign(areas.x + areas.y + areas.z), vec3f(0.0));
  let sum = weights.x + weights.y + weights.z;
  return select(vec3f(1.0 / 3.0), weights / sum, sum > 0.0);
}

// Measured from the first corner, a value that the three share is kept exactly.
fn interpolate(values: mat3x3f, weights: vec3f) -> vec3f {
  return values[0] + (values[1] - values[0]) * weights.y + (values[2] - values[0]) * weights.z;
}

// What the mesh program gives a fragment whose material has no texture.
fn shadeVisible(visible: Visible, pixel: vec2u) -> vec3f {
  let instance = &instances[visible.instance];
  let batch = batches[batchOfInstance[visible.instance]];
  var corners: mat3x3f;
  var normals: mat3x3f;
  var colors: mat3x3f;
  for (var i = 0u; i < 3u; i++) {
    let vertex = indices[batch.firstIndex + visible.triangle * 3u + i] + batch.baseVertex;
    let at = vertex * ${attributeWords}u;
    corners[i] = worldPosition(vertex, visible.instance);
    normals[i] = transformNormal(bitcast<vec3f>(vec3u(attributes[at], attributes[at + 1u], attributes[at + 2u])), visible.instance);
    colors[i] = unpack4x8unorm(attributes[at + ${attributeWords - 1}u]).rgb;
  }
  let weights = barycentrics(vec2f(pixel) + visible.centroid, corners);
  let position = interpolate(corners, weights);
  let face = unitOrZero(cross(corners[1] - corners[0], corners[2] - corners[0]));
  let faceNormal = face * select(-1.0, 1.0, dot(face, directionToEye(position)) > 0.0);
  let normal = interpolate(normals, weights);
  let side = select(-1.0, 1.0, visible.front);
  var receiver = receiverAt(position, normalOnSide(normal, side), faceNormal, visible.instance);
  receiver.normalScale = length(normal) * side;
  let surface = Surface(
    (*instance).color.rgb * interpolate(colors, weights), 1.0, (*instance).emission, receiver.normal,
    batch.standard != 0u, batch.specular, batch.shininess, batch.metallic, batch.roughness, 1.0,
  );
  return storable(loopOverLights(receiver, surface));
}
`;

const resolve = (finished: string): string => /* wgsl */ `
// Each sample of the tile, as four 16-bit floats.
var<workgroup> samples: array<vec2u, ${LANES * 4}>;
// Those that are the first in their pixel to name a triangle. Sharing them out keeps every lane busy along an edge.
var<workgroup> unlit: array<u32, ${LANES * 4}>;
var<workgroup> unlitCount: atomic<u32>;

fn packHalves(color: vec4f) -> vec2u {
  return vec2u(pack2x16float(color.xy), pack2x16float(color.zw));
}

@compute @workgroup_size(${FINISH_TILE}, ${FINISH_TILE})
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  let corner = tile.xy * ${FINISH_TILE}u + vec2u(finish.surfaces.xy);
  let pixel = corner + vec2u(lane % ${FINISH_TILE}u, lane / ${FINISH_TILE}u);
  let inside = all(pixel < vec2u(finish.surfaces.zw));
  var places = lane * 4u + vec4u(0u, 1u, 2u, 3u);
  if (inside) {
    for (var i = 0u; i < 4u; i++) {
      let empty = textureLoad(sceneDepth, pixel, i) == 0.0;
      let halves = packHalves(select(textureLoad(sceneColor, pixel, i), vec4f(finish.background, 1.0), empty));
      samples[places[i]] = halves;
      var first = lane * 4u;
      while (any(samples[first] != halves)) { first++; }
      if (first == places[i] && isVisibleMark(halves)) { unlit[atomicAdd(&unlitCount, 1u)] = first; }
      places[i] = first;
    }
  }
  workgroupBarrier();
  for (var n = lane; n < atomicLoad(&unlitCount); n += ${LANES}u) {
    let place = unlit[n];
    let owner = corner + vec2u(place / 4u % ${FINISH_TILE}u, place / ${FINISH_TILE * 4}u);
    let light = vec4f(shadeVisible(unpackVisible(samples[place]), owner), 1.0);
    // A desktop GPU rounds toward zero when it writes to a 16-bit target.
    samples[place] = packHalves(bitcast<vec4f>(bitcast<vec4u>(light) & vec4u(0xffffe000u)));
  }
  workgroupBarrier();
  if (!inside) { return; }
  var sum = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) { sum += vec3f(unpack2x16float(samples[places[i]].x), unpack2x16float(samples[places[i]].y).x); }
  let light = quantizeToF16(sum * 0.25);
  textureStore(output, pixel, ${finished});
}
`;

/** A resolve that first lights the samples of a visibility buffer, once for each triangle in a pixel. */
export const deferredShadingWgsl = (
  targets: FinishTargets,
  lighting: LightingFeatures,
  lightLoop: LightLoop,
  attributeWords: number,
): string =>
  [
    lightingWgsl(lighting),
    lightLoop.wgsl,
    finishWgsl(targets),
    NORMALS_WGSL,
    visibilityWgsl(FINISH_BINDINGS),
    rebuild(attributeWords),
    resolve(targets.output === 'rgba8unorm' ? 'displayed(light)' : 'vec4f(light, 1.0)'),
  ].join('\n');

import { wgslEnum } from '../../shaders/layout/structs.ts';
import type { PixelProgram } from '../inspection.ts';
import { TRUTH_MARKS, WORD } from './marks.ts';
import { rayWgsl } from './rayShader.ts';

/** Keeps the tap that does most to contradict the ray. */
const WATCH_TAPS = /* wgsl */ `
struct Witness {
  lookup: ShadowLookup,
  tap: vec2f,
  error: f32,
}

var<private> trueVisibility: f32;
var<private> witness: Witness;
// In texels from the lookup.
var<private> widestTap: f32;

fn onShadowTap(lookup: ShadowLookup, texel: vec2f, weight: f32, lit: f32) {
  widestTap = max(widestTap, distance(texel, lookup.texel));
  let error = weight * abs(lit - trueVisibility);
  if (error > witness.error) { witness = Witness(lookup, texel, error); }
}
`;

const JUDGE = /* wgsl */ `
// Visibility within this of the ray's is right. Beyond WRONG_SIDE it is more than a blur: the pixel has changed sides.
const TOLERANCE = 0.1;
const WRONG_SIDE = 0.6;
// A texel wider than this many pixels shows as a block.
const COARSE_PIXELS = 3.0;
// No tap of the fixed filters is further out than this many texels. A penumbra that is wider is PCSS's, and wanted,
// and a bias that moves the lookup further has moved the shadow.
const FILTER_TEXELS = 3.6;
// A point that rises less steeply than this from the receiver's plane is taken for more of the same surface.
const SAME_SURFACE_SLOPE = 0.15;
// Rays start this share of their distance from the eye above the surface: a twentieth of a pixel at 1080 rows.
const LIFT = 4e-5;

fn isDirectional() -> bool {
  return lights[job.light].kind == LIGHT_DIRECTIONAL;
}

fn traceToLight(origin: vec3f) -> Hit {
  let light = &lights[job.light];
  return trace(origin, select((*light).position - origin, -(*light).direction, isDirectional()), select(1.0, 1e30, isDirectional()));
}

fn witnessView() -> ShadowView {
  return shadowView(witness.lookup.source, witness.lookup.viewIndex);
}

fn texelPoint(texel: vec2f, depth: f32) -> vec3f {
  return unprojectShadowTexel(witnessView(), texel, depth);
}

// Of the witness's four texels, the nearest that contradicts the ray: its centre, and the depth that it holds.
fn contraryTexel() -> vec3f {
  let lookup = witness.lookup;
  var nearest = vec3f(witness.tap + 8.0, 0.0);
  for (var i = 0u; i < 4u; i++) {
    let texel = floor(witness.tap - 0.5) + 0.5 + vec2f(f32(i & 1u), f32(i >> 1u));
    let stored = loadShadowTexel(witnessView(), texel);
    let lit = f32(receiverDepthAt(lookup, witness.tap) <= stored);
    if (lit != trueVisibility && distance(texel, witness.tap) < distance(nearest.xy, witness.tap)) { nearest = vec3f(texel, stored); }
  }
  return nearest;
}

// The map is right about the texel that was read, and a true edge runs between it and the pixel.
fn judgeEdge(receiver: Receiver, error: f32) -> u32 {
  if (error < WRONG_SIDE) { return MARK_PENUMBRA; }
  let shift = distance(witness.lookup.texel, projectToShadowView(witness.lookup.source, witness.lookup.viewIndex, receiver.position).texel);
  if (shift > max(FILTER_TEXELS, widestTap)) { return MARK_DETACHED; }
  let coarse = witness.lookup.texelSize > COARSE_PIXELS * pixelFootprint(receiver.position);
  return select(MARK_PENUMBRA, MARK_TEXELS, coarse && widestTap <= FILTER_TEXELS);
}

fn judgeFalselyDark(receiver: Receiver, facet: vec3f, error: f32) -> u32 {
  let texel = contraryTexel();
  let offset = texelPoint(texel.xy, texel.z) - receiver.position;
  if (dot(offset, facet) < SAME_SURFACE_SLOPE * min(length(offset), 2.0 * FILTER_TEXELS * witness.lookup.texelSize)) { return MARK_ACNE; }
  return judgeEdge(receiver, error);
}

// Slides a point along its ray to the receiver's plane, and a little above, in case the surface curves up.
fn landOnReceiver(point: vec3f, origin: vec3f, facet: vec3f) -> vec3f {
  let toLight = incident(job.light, point).toLight;
  let climb = toLight / max(dot(toLight, facet), FAINTEST_FACING);
  let landing = point - climb * dot(point - origin, facet);
  return landing + climb * (SAME_SURFACE_SLOPE * min(distance(landing, origin), FILTER_TEXELS * witness.lookup.texelSize));
}

fn judgeFalselyLit(receiver: Receiver, origin: vec3f, facet: vec3f, error: f32) -> u32 {
  // A tap off the edge of a cube face has no texel to read.
  if (any(abs(witness.tap / witnessView().size - 0.5) > vec2f(0.5))) { return MARK_LEAK; }

  // Three rays land on the receiver about the lit texel's centre: a rasteriser rounds corners by up to 1/16 texel, so
  // one could meet a caster that the texel fairly missed. The fourth starts where the texel's depth was compared.
  let texel = contraryTexel().xy;
  for (var ray = 0u; ray < 4u; ray++) {
    let turn = f32(ray) * (2.0 * PI / 3.0);
    let spread = select(0.0, 0.2, ray < 3u) * vec2f(cos(turn), sin(turn));
    var start = texelPoint(texel + spread, receiverDepthAt(witness.lookup, witness.tap));
    if (ray < 3u) { start = landOnReceiver(start, origin, facet); }
    let hit = traceToLight(start);
    // A map draws a cut-out from a smaller mip level than a ray does, so the two may differ by a texel.
    let cutOut = hit.found && casters[hit.instance].alphaCutoff >= 0.0;
    if (select(cutOut, !hit.found, ray < 3u)) { return judgeEdge(receiver, error); }
    // With nothing left in front of the compared point, the biases have stepped over the caster.
    if (!hit.found) { return select(MARK_PENUMBRA, MARK_DETACHED, error >= WRONG_SIDE); }
  }
  return MARK_LEAK;
}

fn judge(receiver: Receiver, origin: vec3f, lift: f32) -> u32 {
  let shadow = shadowOn(receiver);
  let error = abs(shadow.visibility - trueVisibility);
  if (error <= TOLERANCE) { return MARK_RIGHT; }

  let toLight = incident(job.light, receiver.position).toLight;
  let below = trace(origin, -receiver.normal, 2.0 * lift);
  var facet = receiver.normal;
  if (below.found) { facet = normalize(faceForward(below.normal, -receiver.normal, below.normal)); }
  // Smooth shading lights triangles that in fact face away. No shadow map is meant to put that right.
  if (dot(facet, toLight) < FAINTEST_FACING) { return MARK_PENUMBRA; }

  if (shadow.state == SHADOW_NO_MAP) { return MARK_NO_MAP; }
  if (shadow.state == SHADOW_OUTSIDE_MAP && lights[job.light].kind == LIGHT_POINT) { return MARK_LEAK; }
  if (shadow.state != SHADOW_SAMPLED) { return MARK_RANGE; }
  if (trueVisibility == 1.0) { return judgeFalselyDark(receiver, facet, error); }
  if (witness.error == 0.0 || (isLastShadowView(shadow.lookup) && shadow.fade > TOLERANCE)) { return MARK_RANGE; }
  return judgeFalselyLit(receiver, origin, facet, error);
}

fn pixelWord(receiver: Receiver, earlier: u32) -> u32 {
  let lift = LIFT * viewScale(receiver.position) + casters[receiver.instance].rounding;
  let origin = receiver.position + receiver.normal * lift;
  var ray = earlier & (WORD_TRACED | WORD_BLOCKED);
  if (ray == 0u) { ray = WORD_TRACED | select(0u, WORD_BLOCKED, traceToLight(origin).found); }
  trueVisibility = f32((ray & WORD_BLOCKED) == 0u);
  return judge(receiver, origin, lift) | ray | (bitcast<u32>(max(receiver.viewZ, 0.0)) & WORD_DEPTH);
}
`;

const STORAGE = { buffer: { type: 'read-only-storage' } } as const;

/** Compares each pixel's visibility with a ray, and where they differ, follows the filter's worst tap to the cause. */
export const JUDGE_PROGRAM: PixelProgram = {
  name: 'truth',
  onShadowTap: WATCH_TAPS,
  entries: [STORAGE, STORAGE, STORAGE, STORAGE, { texture: { viewDimension: '2d-array' } }],
  wgsl: () =>
    [
      rayWgsl(),
      wgslEnum('MARK', TRUTH_MARKS),
      ...Object.entries(WORD).map(([name, bits]) => `const WORD_${name.toUpperCase()} = ${bits}u;`),
      JUDGE,
    ].join('\n'),
};

/** Declares `onShadowTap`, and sums up what a filter read in up to two views. It comes before the lighting code. */
export const TAP_WATCH_WGSL = /* wgsl */ `
struct TapSummary {
  lookup: ShadowLookup,
  // The weights, and the first and second moments of the taps' offsets from the lookup, in texels.
  weight: f32,
  offsets: vec2f,
  squares: f32,
  widest: f32,
  // How far all the taps are from the exact ray, and the tap that is furthest.
  error: f32,
  worstError: f32,
  worstTap: vec2f,
}

var<private> rayVisibility: f32;
var<private> watchingTaps: bool;
var<private> mainTaps: TapSummary;
var<private> otherTaps: TapSummary;

fn onShadowTap(lookup: ShadowLookup, texel: vec2f, weight: f32, lit: f32) {
  if (!watchingTaps) { return; }
  if (mainTaps.weight > 0.0 && lookup.viewIndex != mainTaps.lookup.viewIndex) {
    // Near the edge of a cube face, taps may go back and forth between two views.
    var resumed = otherTaps;
    if (resumed.lookup.viewIndex != lookup.viewIndex) { resumed = TapSummary(); }
    otherTaps = mainTaps;
    mainTaps = resumed;
  }
  let offset = texel - lookup.texel;
  let error = weight * abs(lit - rayVisibility);
  if (mainTaps.weight == 0.0 || error > mainTaps.worstError) {
    mainTaps.lookup = lookup;
    mainTaps.worstError = error;
    mainTaps.worstTap = texel;
  }
  mainTaps.weight += weight;
  mainTaps.offsets += weight * offset;
  mainTaps.squares += weight * dot(offset, offset);
  mainTaps.widest = max(mainTaps.widest, length(offset));
  mainTaps.error += error;
}
`;

/** How the texels about the judged point's lookup lie on its surface. */
export const FOOTPRINT_WGSL = /* wgsl */ `
// A bias may move the lookup this many texels sideways. Any further, and it has moved the shadow.
const MAX_LOOKUP_SHIFT = 3.0;
// No tap of a fixed filter is further out than this many texels. A wider penumbra is a soft light's, and wanted.
const FIXED_FILTER_TEXELS = 3.6;
// A point that rises less steeply than this from the receiver's plane is taken for more of the same surface.
const SAME_SURFACE_SLOPE = 0.15;

// The share of the visibility that \`otherTaps\` give.
var<private> otherTapsShare: f32;

// Where two cascades blend or two faces meet, makes \`mainTaps\` those of the one that gives more of the error.
fn rankTapSummaries(fade: f32) {
  if (otherTaps.weight == 0.0) { return; }
  let shares = select(vec2f(1.0), vec2f(1.0 - fade, fade), fade > 0.0);
  let weights = shares * vec2f(otherTaps.weight, mainTaps.weight);
  otherTapsShare = weights.x / (weights.x + weights.y);
  if (otherTaps.error * shares.x < mainTaps.error * shares.y) { return; }
  let first = otherTaps;
  otherTaps = mainTaps;
  mainTaps = first;
  otherTapsShare = 1.0 - otherTapsShare;
}

fn viewOfLookup(lookup: ShadowLookup) -> ShadowView {
  return shadowView(lookup.source, lookup.viewIndex);
}

fn withoutBias(lookup: ShadowLookup) -> ShadowLookup {
  return projectToShadowView(lookup.source, lookup.viewIndex, judged.position);
}

// How far the biases have moved a lookup across its view, in texels.
fn lookupShift(lookup: ShadowLookup) -> vec2f {
  return lookup.texel - withoutBias(lookup).texel;
}

fn limitLength(v: vec2f, limit: f32) -> vec2f {
  return v * min(1.0, limit / max(length(v), 1e-9));
}

// What one texel along each axis of a view is in the world, at the judged point's depth.
fn texelAxes(lookup: ShadowLookup) -> mat2x3f {
  let map = viewOfLookup(lookup);
  let size = 2.0 * map.halfSize / map.size * select(1.0, withoutBias(lookup).metres, map.perspective != 0u);
  return mat2x3f(map.right * size.x, -map.up * size.y);
}

// Slides a point along its ray of light to a plane, and a little above, in case the surface curves up.
// A plane that the light does not reach leaves the point where it is.
fn landOnPlane(point: vec3f, onPlane: vec3f, normal: vec3f) -> vec3f {
  let ray = rayToJudgedLight(point);
  let facing = dot(ray.direction, normal);
  if (facing < FAINTEST_FACING) { return point; }
  let slide = dot(onPlane - point, normal) / facing;
  let run = min(distance(point + ray.direction * slide, onPlane), FIXED_FILTER_TEXELS * mainTaps.lookup.texelSize);
  return point + ray.direction * min(slide + SAME_SURFACE_SLOPE * run / facing, 0.9 * ray.end);
}

// Of the four texels under the worst tap, the nearest that contradicts the ray: its centre, and the depth that it holds.
// A filter that compares something other than depths may have none, and then it is the tap's own.
fn contraryTexel() -> vec3f {
  let map = viewOfLookup(mainTaps.lookup);
  let tap = mainTaps.worstTap;
  var nearest = vec3f(0.0);
  var least = 1e9;
  for (var i = 0u; i < 4u; i++) {
    let texel = floor(tap - 0.5) + 0.5 + vec2f(f32(i & 1u), f32(i >> 1u));
    let stored = loadShadowTexel(map, texel);
    let agrees = f32(receiverDepthAt(mainTaps.lookup, tap) <= stored) == rayVisibility;
    let cost = distance(texel, tap) + select(0.0, 4.0, agrees);
    if (cost < least) {
      least = cost;
      nearest = vec3f(texel, stored);
    }
  }
  return nearest;
}
`;

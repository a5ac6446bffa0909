import { PCSS_MAX_RADIUS } from '../plan/filters.ts';

/** The picture keeps no record of its taps. The probe declares this function for itself. */
export const IGNORE_TAPS = 'fn onShadowTap(lookup: ShadowLookup, texel: vec2f, weight: f32, lit: f32) {}';

/** Turns lookups into visibility. No filter uses noise, so a picture repeats exactly. */
export const SHADOW_FILTER_WGSL = /* wgsl */ `
struct ShadowSample {
  visibility: f32,
  state: u32,
  // The share taken from the next cascade; in the last one, from full light.
  fade: f32,
  // In the cascade or face that serves the point.
  lookup: ShadowLookup,
}

// One hardware comparison of 2 × 2 texels. Beyond the layer's edge nothing casts.
fn shadowTap(lookup: ShadowLookup, texel: vec2f, weight: f32) -> f32 {
  let uv = texel / b0_space5.sources[lookup.slot].resolution;
  var lit = compareShadowMap(lookup.slot, lookup.layer, uv, receiverDepthAt(lookup, texel));
  lit = select(lit, 1.0, max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5);
  onShadowTap(lookup, texel, weight, lit);
  return weight * lit;
}

// Sliding the kernels [1 2 1] and [1 3 4 3 1] by a fraction f of a texel gives four and six weights an axis.
// One bilinear tap reads each neighbouring pair: its weight is their sum, and it sits where they balance.
fn filterGrid(lookup: ShadowLookup, kind: u32) -> f32 {
  let centre = floor(lookup.texel - 0.5) + 0.5;
  let f = lookup.texel - centre;
  var count = 1u;
  var weights = mat3x2f(vec2f(1.0), vec2f(0.0), vec2f(0.0));
  var offsets = mat3x2f(select(f, floor(f + 0.5), kind == FILTER_HARD), vec2f(0.0), vec2f(0.0));
  if (kind == FILTER_3X3) {
    count = 2u;
    weights = mat3x2f(3.0 - 2.0 * f, 1.0 + 2.0 * f, vec2f(0.0)) * 0.25;
    offsets = mat3x2f((2.0 - f) / (3.0 - 2.0 * f) - 1.0, f / (1.0 + 2.0 * f) + 1.0, vec2f(0.0));
  } else if (kind == FILTER_5X5) {
    count = 3u;
    weights = mat3x2f(4.0 - 3.0 * f, vec2f(7.0), 1.0 + 3.0 * f) * (1.0 / 12.0);
    offsets = mat3x2f((3.0 - 2.0 * f) / (4.0 - 3.0 * f) - 2.0, (3.0 + f) / 7.0, f / (1.0 + 3.0 * f) + 2.0);
  }
  var sum = 0.0;
  for (var y = 0u; y < count; y++) {
    for (var x = 0u; x < count; x++) {
      sum += shadowTap(lookup, centre + vec2f(offsets[x].x, offsets[y].y), weights[x].x * weights[y].y);
    }
  }
  return sum;
}

const PCSS_TAPS = 16u;
const PCSS_MAX_RADIUS = ${PCSS_MAX_RADIUS}.0;

// Points of the unit disc on a golden-angle spiral that starts at the centre.
fn discPoint(index: u32) -> vec2f {
  let angle = f32(index) * 2.39996323;
  return sqrt(f32(index) / f32(PCSS_TAPS - 1u)) * vec2f(cos(angle), sin(angle));
}

// The radius in texels of the penumbra that the nearby blockers throw; zero if there are none.
fn penumbraRadius(lookup: ShadowLookup) -> f32 {
  var total = 0.0;
  var weights = 0.0;
  for (var i = 0u; i < PCSS_TAPS; i++) {
    // Squaring the radius crowds the search near the receiver, where thin blockers matter most.
    let point = discPoint(i);
    let texel = floor(lookup.texel + point * (length(point) * PCSS_MAX_RADIUS)) + 0.5;
    let stored = loadShadowMap(lookup.slot, lookup.layer, texel);
    if (stored < receiverDepthAt(lookup, texel)) {
      total += shadowDepthToMetres(lookup.slot, lookup.layer, stored);
      weights += 1.0;
    }
  }
  if (weights == 0.0) { return 0.0; }
  let blocker = total / weights;
  let source = &b0_space5.sources[lookup.slot];
  let spread = (*source).lightSize / select(blocker, 1.0, (*source).kind == LIGHT_DIRECTIONAL);
  return clamp((lookup.metres - blocker) * spread / lookup.texelSize, 0.0, PCSS_MAX_RADIUS);
}

fn filterSoft(lookup: ShadowLookup) -> f32 {
  let radius = penumbraRadius(lookup);
  var sum = 0.0;
  for (var i = 0u; i < PCSS_TAPS; i++) {
    sum += shadowTap(lookup, lookup.texel + discPoint(i) * radius, 1.0 / f32(PCSS_TAPS));
  }
  return sum;
}

fn hasShadowMap(slot: i32) -> bool {
  return slot >= 0 && b0_space5.sources[slot].layerCount != 0u;
}

fn cascadeFade(slot: u32, layerIndex: u32, viewZ: f32) -> f32 {
  let layer = &b0_space5.sources[slot].layers[layerIndex];
  let width = (*layer).fadeTo - (*layer).fadeFrom;
  return select(0.0, saturate((viewZ - (*layer).fadeFrom) / width), width > 0.0);
}

fn sampleShadow(slotOrNone: i32, position: vec3f, normal: vec3f, viewZ: f32, receives: bool) -> ShadowSample {
  var result: ShadowSample;
  result.visibility = 1.0;
  if (!hasShadowMap(slotOrNone)) { return result; }
  let slot = u32(slotOrNone);
  let layerCount = b0_space5.sources[slot].layerCount;
  let layer = pickShadowLayer(slot, position, viewZ);
  if (!receives || layer == layerCount) {
    result.state = select(SHADOW_NOT_RECEIVING, SHADOW_PAST_DISTANCE, receives);
    return result;
  }
  result.fade = cascadeFade(slot, layer, viewZ);
  let last = min(layer + u32(result.fade > 0.0), layerCount - 1u);
  for (var i = layer; i <= last; i++) {
    let lookup = locateInShadowMap(slot, i, position, normal);
    if (i == layer) {
      result.lookup = lookup;
      result.state = select(SHADOW_OUTSIDE_MAP, SHADOW_SAMPLED, lookup.inside);
    }
    if (!lookup.inside) { continue; }
    var lit: f32;
    if (b0_space5.filterKind == FILTER_PCSS) { lit = filterSoft(lookup); } else { lit = filterGrid(lookup, b0_space5.filterKind); }
    result.visibility -= (1.0 - lit) * select(result.fade, 1.0 - result.fade, i == layer);
  }
  // The weights add up to one only to within rounding, and full light must stay exactly full.
  result.visibility = select(max(result.visibility, 0.0), 1.0, result.visibility > 0.99999);
  return result;
}

// One tap, for the many samples of fog and particles.
fn airVisibility(slotOrNone: i32, position: vec3f) -> f32 {
  if (!hasShadowMap(slotOrNone)) { return 1.0; }
  let slot = u32(slotOrNone);
  let layer = pickShadowLayer(slot, position, cameraDepth(position));
  if (layer == b0_space5.sources[slot].layerCount) { return 1.0; }
  let lookup = locateInShadowMap(slot, layer, position, vec3f(0.0));
  return select(1.0, shadowTap(lookup, lookup.texel, 1.0), lookup.inside);
}

fn shadowFactor(slot: i32, visibility: f32) -> vec3f {
  let source = &b0_space5.sources[max(slot, 0)];
  return 1.0 - (1.0 - (*source).tint) * ((*source).strength * (1.0 - visibility));
}
`;

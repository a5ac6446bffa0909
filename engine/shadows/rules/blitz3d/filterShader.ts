import { PCSS_MAX_RADIUS } from './filters.ts';

/** Turns lookups into visibility. No filter uses noise, so a picture repeats exactly. */
export const SHADOW_FILTER_WGSL = /* wgsl */ `
// Four hardware comparisons of 2 × 2 texels each, placed in texels from the receiver.
struct TapSet {
  x: vec4f,
  y: vec4f,
  weights: vec4f,
}

// The weight of the taps that are in shadow. Beyond the layer's edge nothing casts.
// They are read together so that the GPU waits for them once; a single tap reads only the first.
fn shadowedWeight(lookup: ShadowLookup, taps: TapSet, single: bool) -> f32 {
  let texelWidth = b0_space5.sources[lookup.source].inverseResolution;
  let u = (lookup.texel.x + taps.x) * texelWidth;
  let v = (lookup.texel.y + taps.y) * texelWidth;
  let depths = lookup.depth + min(lookup.slope.x * taps.x + lookup.slope.y * taps.y, vec4f(0.0));
  let tile = faceTile(lookup.source, lookup.viewIndex);
  // A hemicube's side ends at the light's horizon, above another side.
  let row = select(v, min(v, vec4f(tile.height - 0.5 * texelWidth)), tile.height < 1.0);
  var lit = compareShadowTexture(lookup.source, tile.layer, (u + tile.corner.x) * tile.width, (row + tile.corner.y) * tile.width, depths, single);
  lit = select(lit, vec4f(1.0), (abs(u - 0.5) > vec4f(0.5)) | (abs(v - 0.5) > vec4f(0.5)));
  ${[...'xyzw'].map((i) => `if (taps.weights.${i} > 0.0) { onShadowTap(lookup, lookup.texel + vec2f(taps.x.${i}, taps.y.${i}), taps.weights.${i}, lit.${i}); }`).join('\n  ')}
  return dot(1.0 - lit, taps.weights);
}

fn oneTap(offset: vec2f, weight: f32) -> TapSet {
  return TapSet(offset.xxxx, offset.yyyy, vec4f(weight, 0.0, 0.0, 0.0));
}

// Castaño's optimised PCF: 3 × 3 in four bilinear taps, and 5 × 5 in nine.
// Sliding the kernels [1 2 1] and [1 3 4 3 1] by a fraction f of a texel gives four and six weights an axis.
// One bilinear tap reads each neighbouring pair: its weight is their sum, and it sits where they balance.
// In both functions, xy is the first pair and zw the last.
fn taps3x3(f: vec2f) -> TapSet {
  let weights = vec4f(3.0 - 2.0 * f, 1.0 + 2.0 * f);
  let at = vec4f(2.0 - f, f) / weights + vec4f(-1.0 - f, 1.0 - f);
  return TapSet(at.xzxz, at.yyww, weights.xzxz * weights.yyww * (1.0 / 16.0));
}

// The corners, then the sides, then the middle.
fn taps5x5(f: vec2f, part: u32) -> TapSet {
  let weights = vec4f(4.0 - 3.0 * f, 1.0 + 3.0 * f);
  let at = vec4f(3.0 - 2.0 * f, f) / weights + vec4f(-2.0 - f, 2.0 - f);
  let middle = (3.0 + f) * (1.0 / 7.0) - f;
  if (part == 0u) { return TapSet(at.xzxz, at.yyww, weights.xzxz * weights.yyww * (1.0 / 144.0)); }
  if (part == 1u) { return TapSet(vec4f(at.xz, middle.xx), vec4f(middle.yy, at.yw), weights.xzyw * (7.0 / 144.0)); }
  return oneTap(middle, 49.0 / 144.0);
}

const GOLDEN_ANGLE = 2.39996323;
const PCSS_TAPS = 16u;
const PCSS_MAX_RADIUS = ${PCSS_MAX_RADIUS}.0;

// A Vogel disc: points of the unit disc on a golden-angle spiral that starts at the centre.
fn discPoint(index: u32) -> vec2f {
  let angle = f32(index) * GOLDEN_ANGLE;
  return sqrt(f32(index) / f32(PCSS_TAPS - 1u)) * vec2f(cos(angle), sin(angle));
}

// The blocker search of percentage-closer soft shadows (Fernando): the penumbra's radius in texels, or zero with no blocker.
fn penumbraRadius(lookup: ShadowLookup) -> f32 {
  var total = 0.0;
  var weights = 0.0;
  for (var i = 0u; i < PCSS_TAPS; i++) {
    // Squaring the radius crowds the search near the receiver, where thin blockers matter most.
    let point = discPoint(i);
    let texel = floor(lookup.texel + point * (length(point) * PCSS_MAX_RADIUS)) + 0.5;
    let stored = loadLayerTexels(lookup.source, lookup.viewIndex, texel.xxxx, texel.yyyy).x;
    if (stored < receiverDepthAt(lookup, texel)) {
      total += layerDepthToMetres(lookup.source, lookup.viewIndex, stored);
      weights += 1.0;
    }
  }
  if (weights == 0.0) { return 0.0; }
  let blocker = total / weights;
  let record = &b0_space5.sources[lookup.source];
  let spread = (*record).lightSize / select(blocker, 1.0, sourceKind(lookup.source) == LIGHT_DIRECTIONAL);
  return clamp((lookup.metres - blocker) * spread / lookup.texelSize, 0.0, PCSS_MAX_RADIUS);
}

fn softTaps(radius: f32, part: u32) -> TapSet {
  let index = vec4f(0.0, 1.0, 2.0, 3.0) + f32(part * 4u);
  let reach = sqrt(index / f32(PCSS_TAPS - 1u)) * radius;
  return TapSet(reach * cos(index * GOLDEN_ANGLE), reach * sin(index * GOLDEN_ANGLE), vec4f(1.0 / f32(PCSS_TAPS)));
}

// How much of a lookup is in shadow. All the filters share one read, since each copy of it names all eight arrays.
fn filterShadow(lookup: ShadowLookup) -> f32 {
  let kind = select(b3dFixedFilter, b0_space5.filterKind, b3dFixedFilter == FILTER_AUTO);
  let f = fract(lookup.texel - 0.5);
  var radius = 0.0;
  if (kind == FILTER_PCSS) { radius = penumbraRadius(lookup); }
  var shadowed = 0.0;
  for (var part = 0u; part < PCSS_TAPS / 4u; part++) {
    var taps: TapSet;
    var last = true;
    var single = false;
    if (kind == FILTER_3X3) {
      taps = taps3x3(f);
    } else if (kind == FILTER_5X5) {
      taps = taps5x5(f, part);
      last = part == 2u;
      single = last;
    } else if (kind == FILTER_PCSS) {
      taps = softTaps(radius, part);
      last = false;
    } else {
      taps = oneTap(select(vec2f(0.0), floor(f + 0.5) - f, kind == FILTER_HARD), 1.0);
      single = true;
    }
    shadowed += shadowedWeight(lookup, taps, single);
    if (last) { break; }
  }
  return shadowed;
}

fn anyShadowMaps() -> bool {
  return b0_space5.sourceCount != 0u;
}

fn hasShadowMap(source: i32) -> bool {
  return source >= 0 && b0_space5.sources[source].layerCount != 0u;
}

fn cascadeFade(source: u32, layerIndex: u32, viewZ: f32) -> f32 {
  let layer = &b0_space5.sources[source].layers[layerIndex];
  let width = (*layer).fadeTo - (*layer).fadeFrom;
  return select(0.0, saturate((viewZ - (*layer).fadeFrom) / width), width > 0.0);
}

fn sampleShadow(sourceOrNone: i32, receiver: Receiver) -> ShadowSample {
  var result: ShadowSample;
  result.visibility = 1.0;
  if (!hasShadowMap(sourceOrNone)) { return result; }
  let source = u32(sourceOrNone);
  let layerCount = b0_space5.sources[source].layerCount;
  let layer = pickShadowLayer(source, receiver.position, receiver.viewZ);
  if (!receiver.receives || layer == layerCount) {
    result.state = select(SHADOW_NOT_RECEIVING, SHADOW_PAST_DISTANCE, receiver.receives);
    return result;
  }
  if (sourceKind(source) == LIGHT_DIRECTIONAL) { result.fade = cascadeFade(source, layer, receiver.viewZ); }
  let record = &b0_space5.sources[source];
  let normal = select(receiver.normal, receiver.faceNormal, b3dFaceNormalBias && (b3dSpecialised || (*record).faceNormalBias != 0u));
  for (var i = 0u; i < 2u; i++) {
    var position = receiver.position;
    if (b3dContactHardening && sourceKind(source) == LIGHT_DIRECTIONAL && (*record).wallCount != 0u) { position = clearOfWalls(source, layer + i, receiver); }
    var lookup = locateInShadowMap(source, layer + i, position, normal, (*record).normalBias);
    if (!b3dReceiverPlaneBias || (!b3dSpecialised && b0_space5.receiverPlaneBias == 0u)) { lookup.slope = vec2f(0.0); }
    if (i == 0u) {
      result.lookup = lookup;
      result.state = select(SHADOW_OUTSIDE_MAP, SHADOW_SAMPLED, lookup.inside);
    }
    if (lookup.inside) {
      var shadowed = filterShadow(lookup);
      // Only a penumbra can be a leak, so most pixels pay nothing for this.
      if (b3dContactHardening && (*record).contactHardening != 0u && abs(shadowed - 0.5) < 0.499) {
        shadowed = 1.0 - hardenContact(1.0 - shadowed, lookup, receiver);
      }
      result.visibility -= shadowed * select(result.fade, 1.0 - result.fade, i == 0u);
    }
    if (result.fade == 0.0 || layer + 1u == layerCount) { break; }
  }
  // The weights add up to one only to within rounding, and full shadow must be exactly full.
  result.visibility = select(result.visibility, 0.0, result.visibility < 0.00001);
  return result;
}

// One tap, for the many samples of fog and particles.
fn airVisibility(sourceOrNone: i32, position: vec3f) -> f32 {
  if (!hasShadowMap(sourceOrNone)) { return 1.0; }
  let source = u32(sourceOrNone);
  let layer = pickShadowLayer(source, position, cameraDepth(position));
  if (layer == b0_space5.sources[source].layerCount) { return 1.0; }
  let lookup = locateInShadowMap(source, layer, position, vec3f(0.0), 0.0);
  return select(1.0, 1.0 - shadowedWeight(lookup, oneTap(vec2f(0.0), 1.0), true), lookup.inside);
}

fn shadowFactor(source: i32, visibility: f32) -> vec3f {
  let record = &b0_space5.sources[max(source, 0)];
  return 1.0 - (1.0 - (*record).tint) * ((*record).strength * (1.0 - visibility));
}
`;

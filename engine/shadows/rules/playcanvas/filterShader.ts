/** Percentage-closer filtering of what PlayCanvas would have stored. Rows run upward, as in WebGL. */
export const FILTER_WGSL = /* wgsl */ `
fn isOmni(map: ShadowView) -> bool { return map.viewCount == 6u; }
fn isCascade(map: ShadowView) -> bool { return map.fadeTo > 0.0; }

// The length of a texel's ray, for each metre along the axis.
fn texelRayLength(map: ShadowView, texel: vec2f) -> f32 {
  return length(vec3f((2.0 * texel / map.size - 1.0) * map.halfSize, 1.0));
}

// What PlayCanvas holds at a texel's centre. For an omni light that is the distance, as a share of the range.
fn storedValue(map: ShadowView, source: u32, centre: vec2f) -> f32 {
  let settings = lookupSettings(map);
  var texel = map.corner + clamp(centre, vec2f(0.5), map.size - 0.5);
  if (isCascade(map)) {
    // Nothing keeps a lookup within its cascade, only within the map.
    let corner = shadowView(source, 0u).corner;
    texel = clamp(map.corner + centre, corner + 0.5, corner + map.size * f32(min(map.viewCount, 2u)) - 0.5);
  } else if (!isOmni(map) && (any(centre < vec2f(0.0)) || any(centre > map.size))) {
    return 1.0;
  }
  var value = loadShadowTexture(map.slot, map.layer, vec2u(texel));
  if (value == 1.0) { return value; }
  if (isOmni(map)) {
    value = min(shadowDepthToMetres(map, value) * texelRayLength(map, texel - map.corner) / map.far, 0.99999);
  } else if (settings.sixteenBits) {
    value += settings.depthOffset;
  }
  return select(value, round(value * 65535.0) / 65535.0, settings.sixteenBits);
}

// One bilinear comparison. The hardware makes it where our texels are PlayCanvas's.
fn compareTap(map: ShadowView, source: u32, texel: vec2f, reference: f32) -> f32 {
  let within = all(texel >= vec2f(0.5)) && all(texel <= map.size - 0.5);
  if (within && !isOmni(map) && !lookupSettings(map).sixteenBits) {
    // A tie is dark in PlayCanvas and lit by our sampler, so the reference goes up by the last bit of a depth near 1.
    return compareShadowTexel(map, texel, reference + 0x1p-24f);
  }
  let first = floor(texel - 0.5) + 0.5;
  var lit = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let centre = first + vec2f(vec2u(i & 1u, i >> 1u));
    let shares = 1.0 - abs(texel - centre);
    lit += shares.x * shares.y * f32(reference < storedValue(map, source, centre));
  }
  return lit;
}

// Along one axis the kernels are [1], [1 2 1] / 4 and [1 3 4 3 1] / 12: a peak, less a triangular number.
fn kernelWeight(radius: f32, offset: vec2f) -> vec2f {
  let peak = max(2.0 * radius, 1.0);
  let steps = abs(offset);
  return max(peak - steps * (steps + 1.0) / 2.0, vec2f(0.0)) / (peak * (radius + 1.0));
}

// Castaño's optimised PCF: each bilinear tap is placed to read a 2 × 2 block of texels with the kernel's weights.
fn filterShadow(map: ShadowView, lookup: ShadowLookup, reference: f32, radius: f32) -> f32 {
  let first = floor(lookup.texel - 0.5) + 0.5;
  let past = lookup.texel - first;
  let across = u32(radius) + 1u;
  var visibility = 0.0;
  for (var i = 0u; i < across * across; i++) {
    let offset = 2.0 * vec2f(vec2u(i % across, i / across)) - radius;
    let here = kernelWeight(radius, offset);
    let second = mix(kernelWeight(radius, offset + 1.0), here, past);
    let weights = mix(here, kernelWeight(radius, offset - 1.0), past) + second;
    let texel = first + offset + second / weights;
    let lit = compareTap(map, lookup.source, texel, reference);
    visibility += weights.x * weights.y * lit;

    // Those who watch the taps compare hardware depths, and a distance has a different one on each ray.
    var watched = lookup;
    if (isOmni(map)) { watched.depth = hardwareDepth(map, reference * map.far / texelRayLength(map, texel)); }
    onShadowTap(watched, texel, weights.x * weights.y, lit);
  }
  // The weights add up to 1 only to within rounding.
  return select(visibility, 1.0, visibility > 0.99999);
}

fn hardwareDepth(map: ShadowView, metres: f32) -> f32 {
  return (metres - map.near) / (map.far - map.near) * map.far / metres;
}
`;

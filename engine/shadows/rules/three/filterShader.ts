/** The filters of 0.182 and later. */
export const FILTER_WGSL = /* wgsl */ `
const THREE_DISC_TAPS = 5u;
const THREE_VSM_BLENDS_DEPTHS = false;
const THREE_VSM_MIN_VARIANCE = 1e-7;

// Rounds to the nearest half float. Whether quantizeToF16 rounds or truncates is left to the device.
fn threeStoreMoments(moments: vec4f) -> vec4f {
  let bits = bitcast<vec4u>(moments);
  return bitcast<vec4f>((bits + 0xfffu + ((bits >> vec4u(13u)) & vec4u(1u))) & vec4u(0xffffe000u));
}

// Jimenez's interleaved gradient noise at the pixel that shows a point, as an angle. WebGL counts rows from the bottom.
fn threeDiscAngle(shadow: ThreeShadow, surface: vec3f) -> f32 {
  let across = (surface - view.eye) * mat2x3f(view.right, select(view.up, -view.up, shadow.webGpu));
  let pixel = floor(across / pixelFootprint(surface) + view.size / 2.0) + 0.5;
  return 2.0 * PI * fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// Vogel's spiral in the unit disc: each tap is a golden angle on from the last.
fn threeDiscTap(tap: u32, start: f32) -> vec2f {
  let angle = start + f32(tap) * 2.39996323;
  return vec2f(cos(angle), sin(angle)) * sqrt((f32(tap) + 0.5) / f32(THREE_DISC_TAPS));
}

fn threeFilterMap(map: ShadowView, shadow: ThreeShadow, lookup: ShadowLookup, surface: vec3f) -> f32 {
  if (shadow.mapType == THREE_TYPE_VSM) { return threeFilterVariance(map, shadow, lookup); }
  if (shadow.mapType == THREE_TYPE_BASIC) {
    let lit = f32(lookup.depth <= loadShadowTexel(map, lookup.texel));
    onShadowTap(lookup, floor(lookup.texel) + 0.5, 1.0, lit);
    return lit;
  }
  let angle = threeDiscAngle(shadow, surface);
  var sum = 0.0;
  for (var tap = 0u; tap < THREE_DISC_TAPS; tap++) {
    let texel = lookup.texel + threeDiscTap(tap, angle) * shadow.radius;
    let lit = compareShadowTexel(map, texel, lookup.depth);
    onShadowTap(lookup, texel, 1.0 / f32(THREE_DISC_TAPS), lit);
    sum += lit;
  }
  return sum / f32(THREE_DISC_TAPS);
}

// A hardware comparison in a cube map, which takes the texels past a face's edge from the next face.
fn threeCompareInCube(lookup: ShadowLookup) -> f32 {
  let map = shadowView(lookup.source, lookup.viewIndex);
  if (all(abs(lookup.texel - map.size / 2.0) <= map.size / 2.0 - 0.5)) { return compareShadowTexel(map, lookup.texel, lookup.depth); }
  var lit = 0.0;
  for (var corner = 0u; corner < 4u; corner++) {
    let texel = floor(lookup.texel - 0.5) + 0.5 + vec2f(f32(corner & 1u), f32(corner >> 1u));
    let point = unprojectShadowTexel(map, texel, 1.0);
    let face = threeCubeFace(point - map.eye);
    let stored = loadShadowTexel(shadowView(lookup.source, face), projectToShadowView(lookup.source, face, point).texel);
    let weights = 1.0 - abs(texel - lookup.texel);
    lit += weights.x * weights.y * f32(lookup.depth <= stored);
  }
  return lit;
}

fn threeSampleCube(source: u32, shadow: ThreeShadow, position: vec3f, surface: vec3f) -> ShadowSample {
  let first = shadowView(source, 0u);
  let offset = position - first.eye;
  let middle = threeBiasedLookup(source, threeCubeFace(offset), position, shadow.bias);
  let depth = max(abs(offset.x), max(abs(offset.y), abs(offset.z)));
  if (depth < first.near || depth > first.far) { return ShadowSample(1.0, SHADOW_OUTSIDE_MAP, 0.0, middle); }
  if (shadow.mapType == THREE_TYPE_BASIC) {
    let lit = f32(middle.depth <= loadShadowTexel(shadowView(source, middle.viewIndex), middle.texel));
    onShadowTap(middle, floor(middle.texel) + 0.5, 1.0, lit);
    return ShadowSample(lit, SHADOW_SAMPLED, 0.0, middle);
  }

  // The disc lies across the ray, and each tap compares the depth of its own point.
  let tangent = normalize(cross(offset, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(offset.x) > abs(offset.z))));
  let disc = mat2x3f(tangent * length(offset), cross(offset, tangent)) * (shadow.radius / first.size.x);
  let angle = threeDiscAngle(shadow, surface);
  var sum = 0.0;
  for (var tap = 0u; tap < THREE_DISC_TAPS; tap++) {
    let way = offset + disc * threeDiscTap(tap, angle);
    var lookup = threeBiasedLookup(source, threeCubeFace(way), first.eye + way, shadow.bias);
    let lit = threeCompareInCube(lookup);
    let texel = lookup.texel;
    lookup.texel = projectToShadowView(source, lookup.viewIndex, position).texel;
    onShadowTap(lookup, texel, 1.0 / f32(THREE_DISC_TAPS), lit);
    sum += lit;
  }
  return ShadowSample(sum / f32(THREE_DISC_TAPS), SHADOW_SAMPLED, 0.0, middle);
}
`;

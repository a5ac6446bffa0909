/**
 * Variance shadow maps (Donnelly and Lauritzen, 2006). three.js blurs its map down and then across into a mean and a
 * standard deviation. Here the four texels that a lookup blends are blurred from the depths on the spot. Each blur's
 * samples only move forward, so a window of three texels slides along, and none is read twice.
 */
export const VSM_WGSL = /* wgsl */ `
fn threeBlurOffset(shadow: ThreeShadow, sample: f32) -> f32 {
  return select(0.0, sample * (2.0 / (shadow.blurSamples - 1.0)) - 1.0, shadow.blurSamples > 1.0) * shadow.radius;
}

// From the sums for two texels: their means in xy and their deviations in zw, as a map would hold them.
fn threeMoments(sums: vec2f, squares: vec2f, count: f32) -> vec4f {
  let means = sums / count;
  return threeStoreMoments(vec4f(means, sqrt(max(squares / count - means * means, vec2f(0.0)))));
}

// The first blur, at a texel and the one in the next row.
fn threeBlurColumn(map: ShadowView, shadow: ThreeShadow, texel: vec2f) -> vec4f {
  var window = vec3f(0.0);
  var newest = -1e6;
  var sums = vec2f(0.0);
  var squares = vec2f(0.0);
  for (var i = 0.0; i < shadow.blurSamples; i += 1.0) {
    let exact = threeBlurOffset(shadow, i);
    let offset = select(floor(exact + 0.5), exact, THREE_VSM_BLENDS_DEPTHS);
    for (newest = max(newest, floor(offset) - 1.0); newest < floor(offset) + 2.0; newest += 1.0) {
      window = vec3f(window.yz, loadShadowTexel(map, texel + vec2f(0.0, newest + 1.0)));
    }
    let depths = window.xy + (window.yz - window.xy) * fract(offset);
    sums += depths;
    squares += depths * depths;
  }
  return threeMoments(sums, squares, shadow.blurSamples);
}

// The mean and the deviation at a place in the blurred map.
fn threeBlurredMoments(map: ShadowView, shadow: ThreeShadow, place: vec2f) -> vec2f {
  let corner = floor(place - 0.5);
  var window = mat3x4f();
  var newest = -1e6;
  // For the left column's two rows, then the right's.
  var sums = vec4f(0.0);
  var squares = vec4f(0.0);
  for (var i = 0.0; i < shadow.blurSamples; i += 1.0) {
    let offset = threeBlurOffset(shadow, i);
    for (newest = max(newest, floor(offset) - 1.0); newest < floor(offset) + 2.0; newest += 1.0) {
      window = mat3x4f(window[1], window[2], threeBlurColumn(map, shadow, corner + vec2f(newest + 1.0, 0.0)));
    }
    let left = window[0] + (window[1] - window[0]) * fract(offset);
    let right = window[1] + (window[2] - window[1]) * fract(offset);
    let means = vec4f(left.xy, right.xy);
    let deviations = vec4f(left.zw, right.zw);
    sums += means;
    squares += deviations * deviations + means * means;
  }
  let share = place - 0.5 - corner;
  let left = threeMoments(sums.xy, squares.xy, shadow.blurSamples);
  let rows = left + (threeMoments(sums.zw, squares.zw, shadow.blurSamples) - left) * share.x;
  return rows.xz + (rows.yw - rows.xz) * share.y;
}

fn threeFilterVariance(map: ShadowView, shadow: ThreeShadow, lookup: ShadowLookup) -> f32 {
  let moments = threeBlurredMoments(map, shadow, lookup.texel);
  let gap = lookup.depth - moments.x;
  let variance = max(moments.y * moments.y, THREE_VSM_MIN_VARIANCE);
  // Chebyshev's bound, with its low end cut off against light bleeding.
  let lit = select(saturate((variance / (variance + gap * gap) - 0.3) / 0.65), 1.0, gap <= 0.0);
  // VSM compares nothing texel by texel. These taps, from the middle outward, show how far its blur reaches.
  for (var i = 0u; i < 9u; i++) {
    let way = vec2f((vec2u(i, i / 3u) + 1u) % 3u) - 1.0;
    onShadowTap(lookup, lookup.texel + way * shadow.radius, 1.0 / 9.0, lit);
  }
  return lit;
}
`;

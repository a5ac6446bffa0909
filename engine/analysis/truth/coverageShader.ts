/** Measures how much light gets through cut-outs under the filter, with rays that read their full-size images. */
export const COVERAGE_WGSL = /* wgsl */ `
const COVERAGE_TOLERANCE = 0.15;
// Rays go in rows of three that span this many texels. If the middle one alone differs, it has met a feature too fine for the map.
const ROW_TEXELS = 1.5;
// A cut-out is fine if that happens in this share of the rows. The tip of a large leaf gives fewer.
const FINE_SHARE = 0.06;
const ROWS_A_ROUND = 4u;
const MIN_ROWS = 16u;
const MAX_ROWS = 256u;

struct Coverage {
  visibility: f32,
  fine: bool,
  // The start of a ray that was blocked.
  blockedOrigin: vec3f,
}

// The middle of a row, in texels from the judged point: from a Gaussian with the mean and variance of the filter's taps.
fn coverageOffset(taps: TapSummary, random: vec2f) -> vec2f {
  let mean = taps.offsets / taps.weight;
  // A bilinear tap of square texels adds a variance of 1/4 on each axis, and the row itself gives 3/16 of that.
  let variance = max(taps.squares / taps.weight - dot(mean, mean), 0.0) / 2.0 + 1.0 / 16.0;
  let radius = sqrt(-2.0 * variance * log(1.0 - 0.99 * random.x));
  let turn = 2.0 * PI * random.y;
  return limitLength(lookupShift(taps.lookup), MAX_LOOKUP_SHIFT) + mean + radius * vec2f(cos(turn), sin(turn));
}

// Traces until the answer is clearly within the tolerance of what was drawn, or clearly not.
fn measureCoverage(drawn: f32) -> Coverage {
  var result = Coverage(0.0, false, judged.origin);
  var clearRays = 0.0;
  var fineRows = 0.0;
  for (var rows = 1u; rows <= MAX_ROWS; rows++) {
    // Roberts's low-discrepancy sequence in four dimensions.
    let random = fract(0.5 + f32(rows) * vec4f(0.8566749, 0.7338919, 0.6287067, 0.5385973));
    var taps = mainTaps;
    if (random.w < otherTapsShare) { taps = otherTaps; }
    let axes = texelAxes(taps.lookup);
    let middle = coverageOffset(taps, random.yz);
    let along = vec2f(cos(2.0 * PI * random.x), sin(2.0 * PI * random.x)) * (ROW_TEXELS / 2.0);
    var pattern = 0u;
    for (var i = 0u; i < 3u; i++) {
      let origin = landOnPlane(judged.origin + axes * (middle + along * (f32(i) - 1.0)), judged.origin, judged.faceNormal);
      if (traceCasters(rayToJudgedLight(origin)).found) { result.blockedOrigin = origin; } else { pattern |= 1u << i; }
    }
    clearRays += f32(countOneBits(pattern));
    fineRows += f32(pattern == 2u || pattern == 5u);
    if (rows % ROWS_A_ROUND != 0u) { continue; }

    let rays = 3.0 * f32(rows);
    result.visibility = clearRays / rays;
    result.fine = fineRows >= max(2.0, FINE_SHARE * f32(rows));
    let error = abs(result.visibility - drawn);
    if (result.visibility == rayVisibility && error <= TOLERANCE) { break; }
    if (rows < MIN_ROWS) { continue; }
    let deviation = sqrt(max(result.visibility * (1.0 - result.visibility), 0.05) / rays);
    // The rays of a row often agree, so it takes a wider margin to call a pixel wrong than their number suggests.
    let decided = error < COVERAGE_TOLERANCE - 2.5 * deviation || error > COVERAGE_TOLERANCE + 4.0 * deviation;
    // A faint error may come from a hole or a twig so small that it takes many rays to find.
    let searching = result.visibility == rayVisibility && error < 3.0 * TOLERANCE;
    if ((fineRows == 0.0 && !searching) || (result.fine && decided)) { break; }
  }
  return result;
}
`;

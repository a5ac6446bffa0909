import { SCREEN_VERTEX_WGSL } from '../post/screenPrograms.ts';

/** The first level of a coverage map: the share of each texel that passes the alpha test, from sixteen samples. */
export const COVERAGE_MAP_WGSL = /* wgsl */ `
${SCREEN_VERTEX_WGSL}
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var magnifier: sampler;
@group(0) @binding(2) var<uniform> cutoff: f32;

@fragment
fn thresholdMain(in: ScreenPoint) -> @location(0) vec4f {
  var passed = 0.0;
  for (var i = 0u; i < 16u; i++) {
    let offset = (vec2f(f32(i & 3u), f32(i >> 2u)) - 1.5) * 0.25;
    passed += step(cutoff, textureSampleLevel(image, magnifier, in.uv + offset / vec2f(textureDimensions(image)), 0.0).a);
  }
  return vec4f(passed / 16.0);
}
`;

/** A coverage map's slot, and the WGSL for the `TextureUse` of the image that it was made from. */
export interface CoverageSlot {
  slot: string;
  use: string;
}

const ALPHA_TEST = /* wgsl */ `
fn coveredSamples(input: SurfaceInput, alpha: f32, pixel: vec2f) -> u32 {
  return select(0xfu, 0u, alpha < material.alphaCutoff);
}

fn coversMapTexel(input: SurfaceInput, alpha: f32, texel: vec2f) -> bool {
  return !(alpha < material.alphaCutoff);
}
`;

const DITHERING = /* wgsl */ `
// Set for each triangle, so that two cards in line do not hide behind the same texels.
var<private> ditherShift: f32;

// An 8 × 8 ordered dither, which the 5 × 5 shadow filter averages almost away. It is Bayer's matrix, reordered so that
// each row and column also holds the whole range: otherwise stripes about four texels apart would beat against it.
fn ditherThreshold(pixel: vec2f) -> f32 {
  let at = vec2u(pixel) & vec2u(7u);
  let high = at.x ^ at.y;
  let low = at.y ^ (high >> 1u);
  let rank = (high & 1u) * 32u + (low & 1u) * 16u + (high & 2u) * 4u + (low & 2u) * 2u + (high & 4u) / 2u + (low & 4u) / 4u;
  return (f32(rank) + 0.5) / 64.0;
}

// An image's coverage of this pixel, and how far that replaces the alpha test: not at all until the image is minified.
// One read would blur over two pixels and more, and scatter holes through what is solid. Four fit the pixel's square.
fn readCoverage(map: texture_2d<f32>, image: TextureUse, input: SurfaceInput) -> vec2f {
  let size = vec2f(textureDimensions(map));
  let uv = textureCoordinates(image, input);
  let across = dpdx(uv);
  let down = dpdy(uv);
  let texelsPerPixel = max(length(across * size), length(down * size));
  var share = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let quarter = uv + across * (0.5 * f32(i & 1u) - 0.25) + down * (0.5 * f32(i >> 1u) - 0.25);
    share += 0.25 * textureSampleLevel(map, s0, wrapCoordinates(image, quarter, 0.5 / size), log2(max(texelsPerPixel / 2.0, 1.0))).r;
  }
  return vec2f(share, select(saturate(texelsPerPixel - 1.0), 0.0, share == 1.0));
}

// A value at the other three texels of this one's 2 × 2 quad.
fn restOfQuad(value: f32, texel: vec2f) -> vec3f {
  let toOther = 1.0 - 2.0 * vec2f(vec2u(texel) & vec2u(1u));
  let beside = value + toOther.x * dpdxFine(value);
  return vec3f(beside, vec2f(value, beside) + toOther.y * dpdyFine(vec2f(value, beside)));
}

// A texel of a map is covered or not. Dithering each alone leaves noise that the filter cannot average away where the
// cut-out's detail is about a texel wide. So a quad dithers only its sum, and gives that to its most covered texels.
fn coversMapTexel(input: SurfaceInput, alpha: f32, texel: vec2f) -> bool {
  let share = coveredShare(input, alpha);
  let others = restOfQuad(share, texel);
  let threshold = fract(ditherThreshold(texel) + ditherShift);
  // The dither breaks ties, so that they draw no stripes.
  let claim = share - 0.25 * threshold;
  let ahead = dot(vec3f(restOfQuad(claim, texel) > vec3f(claim)), vec3f(1.0));
  let sum = share + dot(others, vec3f(1.0));
  // An even share has no texel to favour, and the plain dither spreads it best.
  if (all(abs(others - share) < vec3f(0.05))) { return share > threshold; }
  return sum - ahead > fract(ditherThreshold(texel / 2.0) + ditherShift);
}

fn coveredSamples(input: SurfaceInput, alpha: f32, pixel: vec2f) -> u32 {
  let thresholds = fract(ditherThreshold(pixel) + ditherShift + vec4f(0.0, 0.25, 0.5, 0.75));
  return dot(vec4u(vec4f(coveredShare(input, alpha)) > thresholds), vec4u(1u, 2u, 4u, 8u));
}
`;

/**
 * Declares `coveredSamples`: a bit for each of a pixel's four samples that a cut-out covers, of which a target with one
 * sample takes the first; and `coversMapTexel` for shadow maps. Mip levels average alpha, so a distant cut-out drifts to
 * one side of its cut-off, and dissolves or turns solid. With coverage maps, it is drawn by alpha to coverage with an
 * ordered dither instead (after Wyman and McGuire's "Hashed Alpha Testing", 2017).
 */
export function cutOutWgsl(maps: CoverageSlot[]): string {
  if (maps.length === 0) return ALPHA_TEST;
  return /* wgsl */ `
${DITHERING}
fn coveredShare(input: SurfaceInput, alpha: f32) -> f32 {
  ${maps.map(({ slot, use }, i) => `let map${i} = readCoverage(${slot}, ${use}, input);`).join('\n  ')}
  let coverage = step(material.alphaCutoff, input.color.a) * ${maps.map((_, i) => `map${i}.x`).join(' * ')};
  let minified = ${maps.reduce((most, _, i) => `max(${most}, map${i}.y)`, '0.0')};
  return mix(step(material.alphaCutoff, alpha), coverage, minified);
}
`;
}

/** Coverage maps take the Classic layers that a material leaves free. `layers` has a bit for each layer that has one. */
export function coverageSlots(standard: boolean, layerCount: number, layers: number): CoverageSlot[] {
  if (standard) return layers ? [{ slot: 'layer0', use: 'material.maps[MAP_BASE_COLOR]' }] : [];
  return Array.from({ length: layerCount }, (_, i) => i)
    .filter((i) => layers & (1 << i))
    .map((i, n) => ({ slot: `layer${layerCount + n}`, use: `material.layers[${i}]` }));
}

import { layOutStructs } from '../../shaders/layout/structLayout.ts';
import { SCREEN_VERTEX_WGSL } from '../../shaders/post/screenPrograms.ts';

const HISTOGRAM_BINS = 128;
export const WORKGROUP_SIZE = 64;

const PARAMETERS_WGSL = /* wgsl */ `
struct Parameters {
  // The view's corner and size in its layer. Every other place is measured from that corner.
  viewport: vec4f,
  // The texel at the top left of what is read, and the texels from one pixel or sample to the next.
  corner: vec2f,
  stride: f32,
  layer: u32,
  size: vec2f,
  near: f32,
  far: f32,
  perspective: u32,
  texelSize: f32,
  // The metres drawn lightest and darkest, unless the summary's are.
  range: vec2f,
  fitRange: u32,
  relief: u32,
}
`;

export const PARAMETERS = layOutStructs(PARAMETERS_WGSL).Parameters;

/** The words of a summary. The nearest depth is kept inverted, so that a new buffer's zeros start both searches. */
export const SUMMARY = { nearest: 0, farthest: 1, used: 2, bins: 3 } as const;
export const SUMMARY_BYTES = (SUMMARY.bins + HISTOGRAM_BINS) * 4;

const LAYER = /* wgsl */ `
${PARAMETERS_WGSL}
@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var map: texture_depth_2d_array;

fn depthAt(texel: vec2f) -> f32 {
  return textureLoad(map, vec2u(parameters.viewport.xy + clamp(texel, vec2f(0.0), parameters.viewport.zw - 1.0)), parameters.layer, 0);
}

fn metres(depth: f32) -> f32 {
  let span = parameters.far - parameters.near;
  if (parameters.perspective == 0u) { return parameters.near + depth * span; }
  return parameters.near * parameters.far / (parameters.near + (1.0 - depth) * span);
}

fn summaryRange(nearest: u32, farthest: u32) -> vec2f {
  return vec2f(metres(bitcast<f32>(~nearest)), metres(bitcast<f32>(farthest)));
}

// From 0 to 1. A range of no width, as a wall that faces the light has, puts its one distance in the middle.
fn placeInRange(distance: f32, range: vec2f) -> f32 {
  return saturate(0.5 + (distance - (range.x + range.y) / 2.0) / max(range.y - range.x, 1e-4 * abs(range.y) + 1e-20));
}
`;

/** Each invocation walks one column of samples. */
export const MEASURE_WGSL = /* wgsl */ `
${LAYER}
@group(0) @binding(2) var<storage, read_write> words: array<atomic<u32>>;

fn sampleAt(column: u32, row: f32) -> f32 {
  return depthAt(parameters.corner + vec2f(f32(column), row) * parameters.stride);
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn findRange(@builtin(global_invocation_id) id: vec3u) {
  if (f32(id.x) >= parameters.size.x) { return; }
  var range = vec2f(1.0, 0.0);
  var used = 0u;
  for (var row = 0.0; row < parameters.size.y; row += 1.0) {
    let depth = abs(sampleAt(id.x, row));
    if (depth < 1.0) {
      range = vec2f(min(range.x, depth), max(range.y, depth));
      used++;
    }
  }
  // Floats that are not negative sort as their bits do.
  atomicMax(&words[${SUMMARY.nearest}], ~bitcast<u32>(range.x));
  atomicMax(&words[${SUMMARY.farthest}], bitcast<u32>(range.y));
  atomicAdd(&words[${SUMMARY.used}], used);
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn fillBins(@builtin(global_invocation_id) id: vec3u) {
  if (f32(id.x) >= parameters.size.x) { return; }
  let range = summaryRange(atomicLoad(&words[${SUMMARY.nearest}]), atomicLoad(&words[${SUMMARY.farthest}]));
  // Neighbours mostly share a bin, so a whole run of them costs one atomic.
  var bin = 0u;
  var run = 0u;
  for (var row = 0.0; row < parameters.size.y; row += 1.0) {
    let depth = sampleAt(id.x, row);
    if (depth >= 1.0) { continue; }
    let next = min(u32(placeInRange(metres(depth), range) * ${HISTOGRAM_BINS}.0), ${HISTOGRAM_BINS - 1}u);
    if (next != bin) {
      atomicAdd(&words[${SUMMARY.bins} + bin], run);
      bin = next;
      run = 0u;
    }
    run++;
  }
  atomicAdd(&words[${SUMMARY.bins} + bin], run);
}

@compute @workgroup_size(${WORKGROUP_SIZE})
fn copyDepths(@builtin(global_invocation_id) id: vec3u) {
  let width = u32(parameters.size.x);
  if (id.x >= width) { return; }
  for (var row = 0.0; row < parameters.size.y; row += 1.0) {
    atomicStore(&words[u32(row) * width + id.x], bitcast<u32>(sampleAt(id.x, row)));
  }
}
`;

/** The sRGB greys of the near and far ends of the range, and the colour of a texel that nothing was drawn to. */
export const MAP_COLORS = { near: 0.96, far: 0.16, empty: [0.05, 0.1, 0.19] } as const;

export const DISPLAY_WGSL = /* wgsl */ `
${LAYER}
${SCREEN_VERTEX_WGSL}
@group(0) @binding(2) var<storage, read> words: array<u32>;

const GRID_FROM_PIXELS = 8.0;

// Lights the map as a surface, and outlines each step in depth. On a floor that runs far from the light,
// a caster's own depth is too small a part of the range to show by grey alone.
fn relief(texel: vec2f, distance: f32) -> f32 {
  let reach = max(parameters.stride, 1.0);
  let width = parameters.texelSize * reach * select(1.0, distance, parameters.perspective != 0u);
  let before = distance - vec2f(metres(depthAt(texel - vec2f(reach, 0.0))), metres(depthAt(texel - vec2f(0.0, reach))));
  let after = vec2f(metres(depthAt(texel + vec2f(reach, 0.0))), metres(depthAt(texel + vec2f(0.0, reach)))) - distance;
  let slope = select(after, before, abs(before) < abs(after)) / width;
  let hollow = (before - after) / width;
  let lit = saturate(dot(normalize(vec3f(slope, 1.0)), normalize(vec3f(-0.4, -0.3, 0.85))));
  return mix(0.6, 1.05, lit) * mix(1.0, 0.45, saturate(max(hollow.x, hollow.y) / 3.0 - 0.3));
}

@fragment
fn displayMain(in: ScreenPoint) -> @location(0) vec4f {
  let place = parameters.corner + in.clip.xy * parameters.stride;
  if (any(place < vec2f(0.0)) || any(place >= parameters.viewport.zw)) { return vec4f(0.0); }
  let texel = floor(place) + 0.5;
  let depth = depthAt(texel);
  var color = vec3f(${MAP_COLORS.empty.join(', ')});
  if (depth < 1.0) {
    let fitted = summaryRange(words[${SUMMARY.nearest}], words[${SUMMARY.farthest}]);
    let distance = metres(depth);
    color = vec3f(mix(${MAP_COLORS.near}, ${MAP_COLORS.far}, placeInRange(distance, select(parameters.range, fitted, parameters.fitRange != 0u))));
    if (parameters.relief != 0u) { color *= relief(texel, distance); }
  }
  let onGrid = parameters.stride * GRID_FROM_PIXELS <= 1.0 && any(fract(place) < vec2f(parameters.stride));
  return vec4f(select(color, mix(color, vec3f(0.3, 0.45, 0.65), 0.4), onGrid), 1.0);
}
`;

import { bindingHeader, frameSlots, GROUP, INSTANCE_SLOTS } from '../layout/bindings.ts';
import { layOutStructs } from '../layout/structLayout.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import { pulledPositionsWgsl } from './positions.ts';

const INSTANCE_BITS = 20;
const TRIANGLE_BITS = 23;
/** A sample can name this many instances, and this many triangles of each. */
export const MAX_DEFERRED = { instances: 2 ** INSTANCE_BITS, triangles: 2 ** TRIANGLE_BITS };

const LAYOUT = /* wgsl */ `
struct DeferredBatch {
  firstIndex: u32,
  baseVertex: u32,
  // The batch after the last of its chain.
  chainEnd: u32,
  standard: u32,
  specular: f32,
  shininess: f32,
  metallic: f32,
  roughness: f32,
}
`;

export const DEFERRED_BATCH = layOutStructs(LAYOUT).DeferredBatch;

/** What the draw and the shading share. It declares four buffers in group 1, from `binding` on. */
export const visibilityWgsl = (binding: number): string => /* wgsl */ `
${LAYOUT}
${pulledPositionsWgsl(binding)}
@group(${GROUP.material}) @binding(${binding + 1}) var<storage, read> indices: array<u32>;
@group(${GROUP.material}) @binding(${binding + 2}) var<storage, read> batchOfInstance: array<u32>;
@group(${GROUP.material}) @binding(${binding + 3}) var<storage, read> batches: array<DeferredBatch>;

// The part of a triangle that one pixel shows.
struct Visible {
  instance: u32,
  triangle: u32,
  front: bool,
  // Where in the pixel the rasteriser interpolates.
  centroid: vec2f,
}

// Both a sixteenth of a pixel and the mean of three samples are whole numbers of these.
const CENTROID_STEPS = 48.0;
// A channel holds fourteen bits as a 16-bit float that is negative, which no light is, and normal, which no GPU flushes to zero.
const VISIBLE_MARK = 0x84008400u;

fn isVisibleMark(halves: vec2u) -> bool {
  return (halves.y & 0x80000000u) != 0u;
}

fn packVisible(visible: Visible) -> vec2u {
  let steps = vec2u(saturate(visible.centroid) * CENTROID_STEPS + 0.5);
  let words = vec2u(
    visible.instance | ((steps.x | (steps.y << 6u)) << ${INSTANCE_BITS}u),
    visible.triangle | (((steps.y >> 2u) | (u32(visible.front) << 4u)) << ${TRIANGLE_BITS}u),
  );
  return ((words & vec2u(0x3fffu)) | ((words << vec2u(2u)) & vec2u(0x3fff0000u))) + VISIBLE_MARK;
}

fn unpackVisible(halves: vec2u) -> Visible {
  let bits = halves - VISIBLE_MARK;
  let words = (bits & vec2u(0x3fffu)) | ((bits >> vec2u(16u)) << vec2u(14u));
  let rest = (words.x >> ${INSTANCE_BITS}u) | ((words.y >> ${TRIANGLE_BITS}u) << 8u);
  let centroid = vec2f(vec2u(rest, rest >> 6u) & vec2u(63u)) / CENTROID_STEPS;
  return Visible(words.x & ${MAX_DEFERRED.instances - 1}u, words.y & ${MAX_DEFERRED.triangles - 1}u, (rest >> 12u) != 0u, centroid);
}
`;

/**
 * Draws a visibility buffer (Burns and Hunt, 2013): each sample names its triangle, and is lit later. The names go into
 * the target of linear light, so these draws need no memory of their own and can stand anywhere among the others.
 * Not every device numbers a fragment's triangle, so the draw takes `provokingIndices`, which name corners.
 */
export const DRAW_VISIBILITY_WGSL = /* wgsl */ `
${STRUCTS_WGSL}
${bindingHeader([...frameSlots(false), ...INSTANCE_SLOTS])}
${visibilityWgsl(0)}

struct Varyings {
  @invariant @builtin(position) clip: vec4f,
  @location(0) @interpolate(perspective, centroid) centroid: vec3f,
  @location(1) @interpolate(flat) name: vec2u,
}

// A draw may go on through a chain of batches that have one instance each.
fn batchOfCorner(corner: u32, first: u32) -> u32 {
  var low = first;
  var high = batches[first].chainEnd;
  while (high - low > 1u) {
    let middle = (low + high) / 2u;
    if (batches[middle].firstIndex <= corner) { low = middle; } else { high = middle; }
  }
  return low;
}

@vertex
fn vertexMain(@builtin(vertex_index) corner: u32, @location(1) listed: u32) -> Varyings {
  let first = batchOfInstance[listed];
  let batch = batchOfCorner(corner, first);
  let instance = listed + batch - first;
  let clip = clipPosition(worldPosition(indices[corner] + batches[batch].baseVertex, instance));
  return Varyings(clip, clip.xyw, vec2u(instance, (corner - batches[batch].firstIndex) / 3u));
}

@fragment
fn nameMain(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let onScreen = (in.centroid.xy / in.centroid.z * vec2f(0.5, -0.5) + 0.5) * view.size;
  let halves = packVisible(Visible(in.name.x, in.name.y, front, onScreen - floor(in.clip.xy)));
  return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
}
`;

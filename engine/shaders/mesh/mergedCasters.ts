import { bindingHeader, frameSlots, GROUP, INSTANCE_SLOTS } from '../layout/bindings.ts';
import { STRUCTS_WGSL } from '../layout/structs.ts';
import { pulledPositionsWgsl } from './positions.ts';

/** A chunk is this many triangles of one instance, which one workgroup tests. */
export const CHUNK_TRIANGLES = 256;
/** An index of a merged draw holds its chunk in the high 16 bits, and the vertex within that chunk's mesh in the low 16. */
export const MAX_CHUNKS = 65_535;
export const MAX_MESH_VERTICES = 65_536;
/** The output starts with each chunk's instance and base vertex. The indices follow. */
export const FIRST_OUTPUT_INDEX = 2 * (MAX_CHUNKS + 1);

/** The words of a `Merge` and of a `Run` in the table. */
export const MERGE_WORDS = 8;
export const RUN_WORDS = 5;

const SHARED = /* wgsl */ `
${STRUCTS_WGSL}
${bindingHeader([...frameSlots(false), ...INSTANCE_SLOTS])}
${pulledPositionsWgsl(0)}

fn casterPosition(vertex: u32, instance: u32) -> vec4f {
  return clipPosition(worldPosition(vertex, instance));
}
`;

/**
 * Triangle culling in a compute pass (Wihlidal, "Optimizing the Graphics Pipeline with Compute", 2016). It lists the
 * triangles of many meshes and instances in one index buffer, without those that can write no texel.
 */
export const CULL_TRIANGLES_WGSL = /* wgsl */ `
${SHARED}
struct Merge {
  // Where its runs start in the table, in words.
  runsAt: u32,
  runCount: u32,
  firstChunk: u32,
  // Where its draw's arguments start, in words.
  argumentsAt: u32,
  // Where its indices start in the output.
  firstIndex: u32,
  // The sign of the area of the triangles that its pipeline culls, or zero.
  culledSign: i32,
  // A triangle of fewer texels than this is left out.
  leastArea: u32,
}

struct Run {
  // Counted from the merge's first.
  firstChunk: u32,
  // In the instance list.
  first: u32,
  firstIndex: u32,
  triangles: u32,
  baseVertex: u32,
}

@group(${GROUP.material}) @binding(1) var<storage, read> indices: array<u32>;
@group(${GROUP.material}) @binding(2) var<storage, read> instanceList: array<u32>;
@group(${GROUP.material}) @binding(3) var<storage, read> table: array<u32>;
@group(${GROUP.material}) @binding(4) var<uniform> merge: Merge;
@group(${GROUP.material}) @binding(5) var<storage, read_write> output: array<u32>;
@group(${GROUP.material}) @binding(6) var<storage, read_write> drawArguments: array<atomic<u32>>;

// How far, in texels, the rasteriser may move a vertex: it snaps to a sixteenth at the coarsest, and floats round.
const SNAP = 1.0 / 16.0;
// A triangle whose box is more texels than this across, either way, is kept untested.
const MAX_TESTED = 4.0;

fn cross2(a: vec2f, b: vec2f) -> f32 {
  return a.x * b.y - a.y * b.x;
}

// But for the least area, it errs toward keeping: whatever it drops, the rasteriser would have dropped.
fn mayWriteTexel(clipA: vec4f, clipB: vec4f, clipC: vec4f) -> bool {
  if (any(vec3f(clipA.w, clipB.w, clipC.w) <= vec3f(0.0)) || any(vec3f(clipA.z, clipB.z, clipC.z) < vec3f(0.0))) { return true; }
  // Texel centres lie at whole numbers here.
  let half = view.size * 0.5;
  let a = clipA.xy / clipA.w * half + (half - 0.5);
  let b = clipB.xy / clipB.w * half + (half - 0.5);
  let c = clipC.xy / clipC.w * half + (half - 0.5);
  let low = max(ceil(min(a, min(b, c)) - SNAP), vec2f(0.0));
  let high = min(floor(max(a, max(b, c)) + SNAP), view.size - 1.0);
  if (any(low > high)) { return false; }

  // What snapping can add to each edge function.
  let slack = SNAP * vec3f(dot(abs(b - a), vec2f(1.0)), dot(abs(c - b), vec2f(1.0)), dot(abs(a - c), vec2f(1.0)));
  let area = cross2(b - a, c - a);
  if (abs(area) < 2.0 * f32(merge.leastArea)) { return false; }
  // It faces away if its area passes what snapping can add to it, and a millionth of its edges' product for rounding.
  if (area * f32(merge.culledSign) > slack.x + slack.y + slack.z + 8.0 * SNAP * SNAP + 1e-6 * slack.x * slack.z / (SNAP * SNAP)) { return false; }
  if (any(max(a, max(b, c)) - min(a, min(b, c)) > vec2f(MAX_TESTED))) { return true; }
  let side = select(1.0, -1.0, area < 0.0);
  for (var y = low.y; y <= high.y; y += 1.0) {
    for (var x = low.x; x <= high.x; x += 1.0) {
      let centre = vec2f(x, y);
      let edges = vec3f(cross2(b - a, centre - a), cross2(c - b, centre - b), cross2(a - c, centre - c));
      if (all(edges * side >= -slack)) { return true; }
    }
  }
  return false;
}

// A binary search for the run that holds a chunk.
fn runOf(chunk: u32) -> Run {
  var low = 0u;
  var high = merge.runCount;
  while (high - low > 1u) {
    let middle = (low + high) / 2u;
    if (table[merge.runsAt + middle * ${RUN_WORDS}u] <= chunk) { low = middle; } else { high = middle; }
  }
  let at = merge.runsAt + low * ${RUN_WORDS}u;
  return Run(table[at], table[at + 1u], table[at + 2u], table[at + 3u], table[at + 4u]);
}

var<workgroup> keptIndices: atomic<u32>;
var<workgroup> firstKept: u32;

@compute @workgroup_size(${CHUNK_TRIANGLES})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let run = runOf(group.x);
  let chunksEach = (run.triangles + ${CHUNK_TRIANGLES - 1}u) / ${CHUNK_TRIANGLES}u;
  let instance = instanceList[run.first + (group.x - run.firstChunk) / chunksEach];
  let triangle = (group.x - run.firstChunk) % chunksEach * ${CHUNK_TRIANGLES}u + lane;
  let at = run.firstIndex + min(triangle, run.triangles - 1u) * 3u;
  let corners = vec3u(indices[at], indices[at + 1u], indices[at + 2u]);
  let vertices = corners + run.baseVertex;
  let kept = triangle < run.triangles &&
    mayWriteTexel(casterPosition(vertices.x, instance), casterPosition(vertices.y, instance), casterPosition(vertices.z, instance));

  // A map keeps the least depth, so the order of its triangles does not matter.
  var place = 0u;
  if (kept) { place = atomicAdd(&keptIndices, 3u); }
  workgroupBarrier();
  let chunk = merge.firstChunk + group.x;
  if (lane == 0u) {
    firstKept = merge.firstIndex + atomicAdd(&drawArguments[merge.argumentsAt], atomicLoad(&keptIndices));
    output[chunk * 2u] = instance;
    output[chunk * 2u + 1u] = run.baseVertex;
  }
  workgroupBarrier();
  if (kept) {
    for (var i = 0u; i < 3u; i++) { output[firstKept + place + i] = (chunk << 16u) | corners[i]; }
  }
}
`;

/** Draws that index buffer, by vertex pulling. */
export const MERGED_CASTER_WGSL = /* wgsl */ `
${SHARED}
@group(${GROUP.material}) @binding(1) var<storage, read> chunks: array<vec2u, ${FIRST_OUTPUT_INDEX / 2}>;

@vertex
fn vertexMain(@builtin(vertex_index) index: u32) -> @invariant @builtin(position) vec4f {
  let chunk = chunks[index >> 16u];
  return casterPosition(chunk.y + (index & 0xffffu), chunk.x);
}

@fragment
fn noColor() {}
`;

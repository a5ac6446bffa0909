import { createBindGroup } from '../../render/device/buffers.ts';
import type { Inspection } from '../inspection.ts';
import { compilePlain, type PlainProgram, recordPlain } from '../plainCompute.ts';
import { UNDECIDED, WORD } from './marks.ts';

const GROUP_SIZE = 64;
/** Each invocation takes this many pixels in a row, which keeps neighbours together in the list. */
const RUN = 16;
/** Words between two counts: the alignment that WebGPU guarantees for a binding's offset. */
const COUNT_STRIDE = 64;

export const UNDECIDED_PROGRAM: PlainProgram = {
  name: 'undecided pixels',
  wgsl: /* wgsl */ `
// The first half is the picture, and the second takes the list.
@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> count: atomic<u32>;

fn listRun(first: u32, pixels: u32) {
  var found = 0u;
  for (var pixel = first; pixel < min(first + ${RUN}u, pixels); pixel++) {
    found |= u32((words[pixel] & ${WORD.mark}u) == ${UNDECIDED}u) << (pixel - first);
  }
  if (found == 0u) { return; }
  for (var at = pixels + atomicAdd(&count, countOneBits(found)); found != 0u; at++) {
    words[at] = first + firstTrailingBit(found);
    found &= found - 1u;
  }
}

// A grid-stride loop, because the largest pictures have more runs than one dispatch has invocations.
@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  let pixels = arrayLength(&words) / 2u;
  for (var first = id.x * ${RUN}u; first < pixels; first += grid.x * ${GROUP_SIZE * RUN}u) { listRun(first, pixels); }
}
`,
};

/**
 * Stream compaction: lists the pixels that screening left undecided in each of at most `most` pictures, as
 * `PixelRun.list` takes them. Only the lists' lengths are read back.
 */
export function undecidedLister(inspection: Inspection, most: number): (pictures: GPUBuffer[]) => Promise<number[]> {
  const { device, columns, rows } = inspection;
  const counts = inspection.wordBuffer(most * COUNT_STRIDE);
  const workgroups = Math.min(
    Math.ceil((columns * rows) / RUN / GROUP_SIZE),
    device.limits.maxComputeWorkgroupsPerDimension,
  );
  return async (pictures) => {
    const pipeline = await inspection.wait(compilePlain(inspection.drawn.gpu.pipelines, UNDECIDED_PROGRAM));
    const layout = pipeline.getBindGroupLayout(0);
    const groups = pictures.map((buffer, index) =>
      createBindGroup(device, layout, [
        { buffer, size: columns * rows * 8 },
        { buffer: counts, offset: index * COUNT_STRIDE * 4, size: 4 },
      ]),
    );
    const read = await inspection.read(counts, most * COUNT_STRIDE, (encoder) => {
      encoder.clearBuffer(counts);
      recordPlain(encoder, pipeline, groups, workgroups);
    });
    return pictures.map((_, index) => read[index * COUNT_STRIDE]);
  };
}

import { createBindGroup } from '../../render/device/buffers.ts';
import { TRUTH_CAUSES } from '../../shadows/problems.ts';
import type { Inspection } from '../inspection.ts';
import { compilePlain, type PlainProgram, recordPlain } from '../plainCompute.ts';
import type { Judge } from '../truth/judge.ts';
import { depthOf, FIRST_CAUSE, WORD } from '../truth/marks.ts';
import { type TileTally, Tiling } from './patches.ts';

/** What one light's words add up to. */
export interface LightTally {
  /** The pixels that it tests, and those that it gets wrong, less those of the lights before it. */
  tested: number;
  wrong: number;
  /** The depth of its furthest true shadow. */
  furthest: number;
  /** For each cause that has pixels. */
  tiles: TileTally[];
}

/** Resolves once all is submitted, so the next frame may be drawn while `tallies` is on its way. */
export type Tallier = (lightIds: string[]) => Promise<{ tallies: Promise<LightTally[]> }>;

const GROUP_SIZE = 64;
const CAUSES = TRUTH_CAUSES.length;
/** The words of a summary before its tiles. */
const HEADER = 4;

export const TALLY_PROGRAM: PlainProgram = {
  name: 'tally',
  wgsl: /* wgsl */ `
struct Grid {
  size: vec2u,
  tiles: vec2u,
  side: u32,
}

struct Summary {
  tested: atomic<u32>,
  wrong: atomic<u32>,
  furthest: atomic<u32>,
  // A bit for each cause that has pixels.
  causes: atomic<u32>,
  // By cause, then by tile, as \`TileTally\` has them.
  tiles: array<vec2u>,
}

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<storage, read> words: array<u32>;
// 1 where some light has tested the pixel, and 3 where one has it wrong.
@group(0) @binding(2) var<storage, read_write> states: array<u32>;
@group(0) @binding(3) var<storage, read_write> summary: Summary;

@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let tileCount = grid.tiles.x * grid.tiles.y;
  if (id.x >= tileCount) { return; }
  let start = vec2u(id.x % grid.tiles.x, id.x / grid.tiles.x) * grid.side;
  let end = min(start + grid.side, grid.size);
  var tested = 0u;
  var wrong = 0u;
  var furthest = 0u;
  var causes = 0u;
  for (var y = start.y; y < end.y; y++) {
    for (var x = start.x; x < end.x; x++) {
      let pixel = y * grid.size.x + x;
      let word = words[pixel];
      let mark = word & ${WORD.mark}u;
      if (mark == 0u) { continue; }
      let gained = select(1u, 3u, mark >= ${FIRST_CAUSE}u) & ~states[pixel];
      states[pixel] |= gained;
      tested += gained & 1u;
      wrong += gained >> 1u;
      if ((word & ${WORD.blocked}u) != 0u) { furthest = max(furthest, word); }
      if (mark < ${FIRST_CAUSE}u) { continue; }
      let cause = mark - ${FIRST_CAUSE}u;
      let at = cause * tileCount + id.x;
      causes |= 1u << cause;
      summary.tiles[at] = vec2u((word & ${WORD.depth}u) | ((summary.tiles[at].x & ~${WORD.depth}u) + 1u), pixel);
    }
  }
  atomicAdd(&summary.tested, tested);
  atomicAdd(&summary.wrong, wrong);
  atomicMax(&summary.furthest, furthest);
  atomicOr(&summary.causes, causes);
}
`,
};

/** Judges a view's lights, and reduces their words on the GPU, so that the main thread's work does not grow with the picture. */
export function prepareTallier(inspection: Inspection, judge: Judge): Tallier {
  const { device, columns: width, rows: height } = inspection;
  const { columns, rows, side } = new Tiling({ width, height });
  const tileCount = columns * rows;
  const summaryBytes = (HEADER + CAUSES * tileCount * 2) * 4;
  const grid = inspection.buffer(0, GPUBufferUsage.UNIFORM);
  device.queue.writeBuffer(grid, 0, Uint32Array.of(width, height, columns, rows, side));
  const [states, summary] = [width * height, summaryBytes / 4].map((length) => inspection.wordBuffer(length));

  return async (lightIds) => {
    const pipeline = await inspection.wait(compilePlain(inspection.drawn.gpu.pipelines, TALLY_PROGRAM));
    const layout = pipeline.getBindGroupLayout(0);
    const batches: Promise<LightTally[]>[] = [];
    for (let first = 0; first < lightIds.length; first += judge.batchSize) {
      const batch = lightIds.slice(first, first + judge.batchSize);
      const pictures = await judge.pictures(batch.map((lightId) => ({ lightId })));
      const record = (encoder: GPUCommandEncoder, staging: GPUBuffer): void => {
        if (first === 0) encoder.clearBuffer(states);
        for (const [index, words] of pictures.entries()) {
          const group = createBindGroup(device, layout, [grid, words, states, summary]);
          encoder.clearBuffer(summary);
          recordPlain(encoder, pipeline, [group], Math.ceil(tileCount / GROUP_SIZE));
          encoder.copyBufferToBuffer(summary, 0, staging, index * summaryBytes, summaryBytes);
        }
      };
      const read = inspection.staging.read(batch.length * summaryBytes, record, (bytes) =>
        batch.map((_, index) => readSummary(new Uint32Array(bytes, index * summaryBytes), tileCount)),
      );
      // If a later batch throws, nothing else waits for this one.
      read.catch(() => {});
      batches.push(read);
    }
    return { tallies: Promise.all(batches).then((all) => all.flat()) };
  };
}

function readSummary(words: Uint32Array, tileCount: number): LightTally {
  const [tested, wrong, furthest, causes] = words;
  const tiles = TRUTH_CAUSES.flatMap((cause, index) => {
    const start = HEADER + index * tileCount * 2;
    return causes & (1 << index) ? [{ cause, pairs: words.slice(start, start + tileCount * 2) }] : [];
  });
  return { tested, wrong, furthest: depthOf(furthest), tiles };
}

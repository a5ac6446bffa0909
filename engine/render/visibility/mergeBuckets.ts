import { CHUNK_TRIANGLES, MAX_CHUNKS } from '../../shaders/mesh/mergedCasters.ts';
import type { BatchDraw } from '../materials/batchDraws.ts';
import type { CasterState } from '../materials/meshPipelines.ts';
import type { Run } from './drawLists.ts';

/** A view with fewer triangles and fewer draws than these is quicker drawn as it is. */
const WORTH_MERGING = { triangles: 50_000, runs: 48 };
/** The output has room for all of a view's triangles, up to this many, which take 48 MiB. The rest are drawn as they are. */
const MAX_TRIANGLES = 2 ** 22;

/** The runs that one merged draw takes. */
export interface Bucket {
  state: CasterState;
  runs: Run[];
}

export const chunksIn = (indexCount: number): number => Math.ceil(indexCount / 3 / CHUNK_TRIANGLES);

export function worthMerging(runs: Run[], draws: BatchDraw[]): boolean {
  let count = 0;
  let triangles = 0;
  for (let i = 0; i < runs.length; i++) {
    const { mergeable, indexCount } = draws[runs[i].batch];
    if (!mergeable) continue;
    triangles += (indexCount / 3) * runs[i].count;
    if (++count >= WORTH_MERGING.runs || triangles >= WORTH_MERGING.triangles) return true;
  }
  return false;
}

/** Groups the runs by pipeline, as far as the output has room, and says how much of it they take. */
export function sortIntoBuckets(
  runs: Run[],
  draws: BatchDraw[],
): { buckets: Bucket[]; rest: Run[]; chunks: number; triangles: number } {
  const buckets = new Map<BatchDraw['pipeline'], Bucket>();
  const rest: Run[] = [];
  let chunksLeft = MAX_CHUNKS;
  let trianglesLeft = MAX_TRIANGLES;
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i];
    const { mergeable, indexCount, pipeline, fromOutside } = draws[run.batch];
    const chunks = chunksIn(indexCount);
    const count = mergeable
      ? Math.floor(Math.min(run.count, chunksLeft / chunks, (trianglesLeft * 3) / indexCount))
      : 0;
    if (count < run.count)
      rest.push(count === 0 ? run : { ...run, first: run.first + count, count: run.count - count });
    if (!mergeable || count === 0) continue;
    chunksLeft -= chunks * count;
    trianglesLeft -= (indexCount / 3) * count;
    const task = (run.outside && fromOutside) || pipeline;
    let bucket = buckets.get(task);
    if (!bucket) {
      bucket = { state: task === pipeline ? mergeable : { ...mergeable, cullMode: 'back' }, runs: [] };
      buckets.set(task, bucket);
    }
    bucket.runs.push(count === run.count ? run : { ...run, count });
  }
  return {
    buckets: [...buckets.values()],
    rest,
    chunks: MAX_CHUNKS - chunksLeft,
    triangles: MAX_TRIANGLES - trianglesLeft,
  };
}

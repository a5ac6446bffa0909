import type { BatchDraw } from '../materials/batchDraws.ts';
import type { Batch } from '../world/batches.ts';
import type { Run } from './drawLists.ts';

/** Each vertex finds its batch by a binary search of the chain, so a longer one would save few calls and slow them all. */
const MAX_CHAIN = 16;

/**
 * A chain is a row of batches that one call can draw: they have one instance each and one pipeline, and their indices
 * follow on. Gives each batch the index after its chain's last. A batch with no draw is a chain by itself.
 */
export function findChainEnds(batches: Batch[], draws: (BatchDraw | undefined)[]): Uint32Array {
  const continues = (batch: number): boolean => {
    const [before, draw] = [draws[batch - 1], draws[batch]];
    if (!before || !draw || batches[batch - 1].count !== 1 || batches[batch].count !== 1) return false;
    return draw.pipeline === before.pipeline && draw.firstIndex === before.firstIndex + before.indexCount;
  };
  const ends = new Uint32Array(batches.length);
  for (let first = 0; first < batches.length; first = ends[first]) {
    let end = first + 1;
    while (end < first + MAX_CHAIN && continues(end)) end++;
    ends.fill(end, first, end);
  }
  return ends;
}

/** Joins the runs that are neighbours in a chain, by lengthening the first of them. */
export function joinChains(runs: Run[], chainEnds: Uint32Array): Run[] {
  const joined: Run[] = [];
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i];
    while (run.lastBatch + 1 < chainEnds[run.batch] && runs[i + 1]?.batch === run.lastBatch + 1) {
      run.lastBatch++;
      i++;
    }
    joined.push(run);
  }
  return joined;
}

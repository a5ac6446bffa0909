import type { Bounds } from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vectors.ts';

/** Where an instance was, or now is, when it changed. */
export interface ChangedBox {
  bounds: Bounds;
  flags: number;
  /** The entity's, or for a box about several, one of theirs. */
  id: string;
}

/** Up to this many are followed one by one. */
const MAX_SEPARATE_BOXES = 6;
/** Each is tested against every shadow view. */
const MAX_CLUSTERS = 16;

/** Below zero if the two overlap. */
function gapBetween(a: Bounds, b: Bounds): number {
  let gap = -Infinity;
  for (let axis = 0; axis < 3; axis++) gap = Math.max(gap, a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
  return gap;
}

/**
 * Joins boxes that touch, such as a character's parts or the two places of one thing, and keeps things that are far
 * apart separate, so that the maps between them stay. A joined box is named after a member with a flag of `naming`.
 */
export function clusterBoxes(boxes: ChangedBox[], naming: number): ChangedBox[] {
  if (boxes.length <= MAX_SEPARATE_BOXES) return boxes;
  const clusters: ChangedBox[] = [];
  for (const box of boxes) {
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < clusters.length && least > 0; i++) {
      const gap = gapBetween(clusters[i].bounds, box.bounds);
      if (gap >= least) continue;
      nearest = i;
      least = gap;
    }
    if (clusters.length === 0 || (least > 0 && clusters.length < MAX_CLUSTERS)) {
      clusters.push(box);
      continue;
    }
    const { bounds, flags, id } = clusters[nearest];
    const min = bounds.min.map((value, axis) => Math.min(value, box.bounds.min[axis])) as Vec3;
    const max = bounds.max.map((value, axis) => Math.max(value, box.bounds.max[axis])) as Vec3;
    clusters[nearest] = { bounds: { min, max }, flags: flags | box.flags, id: flags & naming ? id : box.id };
  }
  return clusters;
}

import { type Bounds, includePoint, unionBounds } from '../../math/bounds.ts';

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
  const x = Math.max(a.min[0] - b.max[0], b.min[0] - a.max[0]);
  const y = Math.max(a.min[1] - b.max[1], b.min[1] - a.max[1]);
  const z = Math.max(a.min[2] - b.max[2], b.min[2] - a.max[2]);
  return Math.max(x, y, z);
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
      clusters.push({ ...box, bounds: unionBounds([box.bounds]) });
      continue;
    }
    const cluster = clusters[nearest];
    includePoint(cluster.bounds, box.bounds.min);
    includePoint(cluster.bounds, box.bounds.max);
    if (!(cluster.flags & naming)) cluster.id = box.id;
    cluster.flags |= box.flags;
  }
  return clusters;
}

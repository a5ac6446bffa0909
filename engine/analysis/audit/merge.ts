import { type Bounds, emptyBounds, includePoint } from '../../math/bounds.ts';
import { distance } from '../../math/vectors.ts';
import type { TruthCause } from '../../shadows/problems.ts';
import { percentOf } from '../truth/marks.ts';
import type { Level } from './level.ts';
import type { Patch } from './patches.ts';
import type { ViewScore } from './score.ts';

/** What one view shows of a fault. */
export interface Sight {
  score: ViewScore;
  patches: Patch[];
  pixels: number;
  /** Of the view's tested pixels. */
  wrongPercent: number;
}

/** The patches of one light and one cause that lie together, from every view. */
export interface Fault {
  lightId: string;
  cause: TruthCause;
  /** The worst first. */
  sights: Sight[];
  bounds: Bounds;
}

/** These go wherever the camera does, so a light has at most one fault of each. */
export const PLACELESS: readonly string[] = ['no-map', 'range', 'step'] satisfies TruthCause[];

/** Patches in neighbouring cells of this size are one fault: a metre, or more in a large level and less in a tiny one. */
export function cellSizeOf({ bounds, metre }: Pick<Level, 'bounds' | 'metre'>): number {
  const size = distance(bounds.min, bounds.max);
  return size > 0 && size < Infinity ? Math.min(Math.max(metre, size / 60), size / 8) : metre;
}

const OFFSETS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])));

/** Single-linkage clustering on the patches' cells, by union-find. The worst fault comes first. */
export function mergeFaults(scores: ViewScore[]): Fault[] {
  const seen = scores.flatMap((score) => score.patches.map((patch) => ({ score, patch })));
  const parents = seen.map((_, index) => index);
  const rootOf = (index: number): number => {
    let at = index;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const join = (a: number, b: number): void => {
    parents[rootOf(a)] = rootOf(b);
  };

  const owners = new Map<string, number>();
  for (const [index, { patch }] of seen.entries()) {
    for (const [x, y, z] of PLACELESS.includes(patch.cause) ? [[0, 0, 0]] : patch.cells) {
      const keyAt = ([dx, dy, dz]: number[]): string => `${x + dx} ${y + dy} ${z + dz} ${patch.cause} ${patch.lightId}`;
      const owner = owners.get(keyAt([0, 0, 0]));
      // A cell that has an owner has been joined to its neighbours already.
      for (const other of owner === undefined ? OFFSETS.map((offset) => owners.get(keyAt(offset))) : [owner])
        if (other !== undefined) join(index, other);
      owners.set(keyAt([0, 0, 0]), index);
    }
  }

  const groups = new Map<number, Map<ViewScore, Patch[]>>();
  for (const [index, { score, patch }] of seen.entries()) {
    const group = groups.get(rootOf(index)) ?? new Map<ViewScore, Patch[]>();
    groups.set(rootOf(index), group);
    if (!group.get(score)?.push(patch)) group.set(score, [patch]);
  }
  return [...groups.values()].map(faultOf).sort((a, b) => b.sights[0].wrongPercent - a.sights[0].wrongPercent);
}

function faultOf(byView: Map<ViewScore, Patch[]>): Fault {
  const bounds = emptyBounds();
  const sights = [...byView].map(([score, patches]) => {
    for (const patch of patches)
      for (const corner of [patch.bounds.min, patch.bounds.max]) includePoint(bounds, corner);
    const pixels = patches.reduce((sum, patch) => sum + patch.pixels, 0);
    return { score, patches, pixels, wrongPercent: percentOf(pixels, score) };
  });
  const [{ lightId, cause }] = sights[0].patches;
  return { lightId, cause, sights: sights.sort((a, b) => b.wrongPercent - a.wrongPercent), bounds };
}

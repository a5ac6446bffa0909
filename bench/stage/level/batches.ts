import { merge } from '../geometry.ts';
import type { Model } from './level.ts';
import { BLOCKS_A_SIDE, PITCH } from './streets.ts';

/** Two blocks a side, which makes nine tiles. */
export const TILE = 2 * PITCH;

function groups<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const found = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return [...found.values()];
}

/**
 * The level as a careful user would export it, with one draw call for each model: meshes that are used once are merged
 * by material, and a prop's placements are its instances. If `tiled`, both stop at a tile's edge, so they can be culled.
 */
export function batchModels(models: Model[], tiled: boolean): Model[] {
  const cell = (metres: number): number => Math.floor((metres + (BLOCKS_A_SIDE * PITCH) / 2) / TILE);
  const tileOf = (point: ArrayLike<number>): string => (tiled ? `${cell(point[0])} ${cell(point[2])}` : '');
  const single = models.filter((model) => !model.placements);
  const merged = groups(single, ({ material, geometry }) => `${material} ${tileOf(geometry.positions)}`).map((group) =>
    group.length === 1 ? group[0] : { ...group[0], geometry: merge(group.map((model) => model.geometry)) },
  );
  const instanced = models.flatMap((model) =>
    groups(model.placements ?? [], ({ position }) => tileOf(position)).map((placements) => ({ ...model, placements })),
  );
  return [...merged, ...instanced];
}

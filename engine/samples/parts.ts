import type { Vec3 } from '../math/vectors.ts';
import { subtract } from '../math/vectors.ts';
import type { EntityInput, MaterialInput, Scene } from '../scene/schema.ts';

export interface Sample {
  id: string;
  title: string;
  summary: string;
  create(): Scene;
}

/** A light's position, and the direction from there to a target. */
export function aimed(position: Vec3, target: Vec3): { position: Vec3; direction: Vec3 } {
  return { position, direction: subtract(target, position).map(tidy) as Vec3 };
}

/** An entity whose lowest point is at `base`. Its id comes from its name. */
export function standing(
  name: string,
  mesh: string,
  base: Vec3,
  scale: Vec3,
  material: MaterialInput = {},
  more: Partial<EntityInput> = {},
): EntityInput {
  const position = [base[0], base[1] + scale[1] / 2, base[2]].map(tidy) as Vec3;
  return { id: name.toLowerCase().replaceAll(' ', '-'), name, mesh, position, scale, material, ...more };
}

/** A flat square at the origin, with a tile `tile` metres wide if one is given. */
export function floor(size: number, color: Vec3, tile?: number): EntityInput {
  const layers = tile
    ? [{ image: 'builtin:tiles', scale: [size / (tile * 4), size / (tile * 4)] as [number, number] }]
    : [];
  return { id: 'floor', name: 'Floor', mesh: 'plane', scale: [size, 1, size], material: { color, layers } };
}

const tidy = (value: number): number => Number(value.toFixed(4));

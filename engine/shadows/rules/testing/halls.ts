import type { Vec3 } from '../../../math/vectors.ts';
import type { EntityInput } from '../../../scene/schema.ts';

/** Six slabs about a room whose floor is at y = 0. They overlap at the corners, so that no ray gets in. */
export function sealedHall([width, height, depth]: Vec3, thickness: number): EntityInput[] {
  const inside = [width, height, depth];
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((side) => ({
      id: `slab-${axis}-${side + 1}`,
      mesh: 'box',
      position: [0, height / 2, 0].map((at, i) => at + (i === axis ? (side * (inside[i] + thickness)) / 2 : 0)) as Vec3,
      scale: inside.map((length, i) => (i === axis ? thickness : length + 2 * thickness)) as Vec3,
    })),
  );
}

import type { Vec3 } from '../../../engine/math/vectors.ts';
import { type Geometry, merge } from '../geometry.ts';
import { cuboid } from './shapes.ts';

const STOREY = 3;
const BAYS = [-3.3, -1.1, 1.1, 3.3];
const WINDOW = { width: 1.1, height: 1.6, frame: 0.12 };
export const BUILDING_WIDTH = 9.6;

/** A square house around a point of the ground, in world space, with a mesh for each of its materials. */
export function createBuilding(x: number, z: number, storeys: number): Record<'walls' | 'trim' | 'glass', Geometry> {
  const top = storeys * STOREY;
  const slab = (y: number, height: number, overhang: number): Geometry =>
    cuboid([x, y, z], [BUILDING_WIDTH + 2 * overhang, height, BUILDING_WIDTH + 2 * overhang]);
  const walls = [slab(top / 2, top, 0), cuboid([x + 2, top + 1, z - 1], [1, 2, 1.6])];
  const trim = [slab(0.25, 0.5, 0.08), slab(top, 0.3, 0.18)];
  const glass: Geometry[] = [];

  for (let side = 0; side < 4; side++) {
    const out = ((side % 2 ? -1 : 1) * BUILDING_WIDTH) / 2;
    const onWall = (along: number, y: number, [width, height, depth]: Vec3): Geometry =>
      side < 2
        ? cuboid([x + along, y, z + out], [width, height, depth])
        : cuboid([x + out, y, z + along], [depth, height, width]);
    const { width, height, frame } = WINDOW;
    for (let storey = 0; storey < storeys; storey++) {
      const y = (storey + 0.58) * STOREY;
      for (const bay of BAYS) {
        glass.push(onWall(bay, y, [width, height, 0.06]));
        trim.push(
          onWall(bay - width / 2, y, [frame, height, 0.2]),
          onWall(bay + width / 2, y, [frame, height, 0.2]),
          onWall(bay, y + height / 2, [width + 3 * frame, frame, 0.28]),
          onWall(bay, y - height / 2, [width + 3 * frame, frame, 0.36]),
        );
      }
    }
  }
  return { walls: merge(walls), trim: merge(trim), glass: merge(glass) };
}

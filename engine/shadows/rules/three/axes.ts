import { Matrix4, Vector3 } from 'three';
import { type Basis, normalized, scaled, type Vec3 } from '../../../math/vectors.ts';

/**
 * A direction without the rounding error that posing leaves in it. Looking straight down, the least such error would
 * turn the map about its axis.
 */
export function aimOf(direction: Vec3): Vec3 {
  return normalized(direction).map((part) => (Math.abs(part) < 1e-9 ? 0 : part)) as Vec3;
}

/** The axes that three.js's `lookAt` gives a camera, with its slight tilt where the direction is along `up`. */
export function lookAt(direction: Vec3, up: Vec3 = [0, 1, 0]): Basis {
  const { elements } = new Matrix4().lookAt(new Vector3(), new Vector3(...aimOf(direction)), new Vector3(...up));
  const column = (index: number): Vec3 => elements.slice(4 * index, 4 * index + 3) as Vec3;
  return { right: column(0), up: column(1), forward: scaled(column(2), -1) };
}

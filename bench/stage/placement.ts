import { Matrix4 } from 'three';
import { RADIANS, type Vec3 } from '../../engine/math/vectors.ts';

export interface Placement {
  position: Vec3;
  /** About +Y. */
  yaw: number;
}

export const ORIGIN: Placement = { position: [0, 0, 0], yaw: 0 };

/** A column-major matrix for each. */
export function placementMatrices(placements: Placement[]): Float32Array<ArrayBuffer> {
  const matrices = new Float32Array(placements.length * 16);
  for (const [i, { position, yaw }] of placements.entries())
    new Matrix4()
      .makeRotationY(yaw * RADIANS)
      .setPosition(...position)
      .toArray(matrices, i * 16);
  return matrices;
}

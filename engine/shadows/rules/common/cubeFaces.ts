import type { Vec3 } from '../../../math/vectors.ts';

/** Each face's label and direction, in the order that lookups pick them by. */
export const CUBE_FACES: [string, Vec3][] = [
  ['+X', [1, 0, 0]],
  ['−X', [-1, 0, 0]],
  ['+Y', [0, 1, 0]],
  ['−Y', [0, -1, 0]],
  ['+Z', [0, 0, 1]],
  ['−Z', [0, 0, -1]],
];

import type { Vec3 } from '../../../engine/math/vectors.ts';

/** At rest no joint is turned, and the character stands on the origin and faces +Z. */
export interface Joint {
  name: string;
  /** An earlier place in the list, or −1 for the root. */
  parent: number;
  /** From the parent. */
  offset: Vec3;
  /** The bone's two ends, in the character's space, and the radius of the flesh around it. */
  start: Vec3;
  end: Vec3;
  radius: number;
  /** About X, the joint turns by `bend + swing × sin(cycle + lag)`. */
  motion: Motion;
}

type Motion = [bend: number, swing: number, lag: number];
type Bone = [name: string, end: Vec3, radius: number, motion: Motion];

const SPINE: Bone[] = [
  ['hips', [0, 1.05, 0], 0.14, [0, 2, 0]],
  ['waist', [0, 1.18, 0], 0.13, [3, 3, 40]],
  ['ribs', [0, 1.3, 0], 0.14, [2, 3, 80]],
  ['chest', [0, 1.4, 0], 0.15, [0, 3, 120]],
  ['neck', [0, 1.66, 0], 0.05, [0, 4, 160]],
  ['head', [0, 1.72, 0], 0.11, [0, 6, 200]],
];
const ARM: Bone[] = [
  ['shoulder', [0.22, 1.44, 0], 0.06, [0, 5, 180]],
  ['upper arm', [0.28, 1.15, 0], 0.05, [0, 40, 180]],
  ['forearm', [0.3, 0.9, 0], 0.04, [-40, 25, 160]],
  ['hand', [0.3, 0.8, 0], 0.04, [0, 15, 120]],
];
const LEG: Bone[] = [
  ['thigh', [0.11, 0.52, 0], 0.08, [-10, 32, 0]],
  ['shin', [0.11, 0.08, 0], 0.055, [30, 28, -70]],
  ['foot', [0.11, 0.05, 0.12], 0.045, [0, 12, 60]],
  ['toes', [0.11, 0.04, 0.19], 0.04, [-8, 8, 0]],
];

export function createSkeleton(): Joint[] {
  const joints: Joint[] = [];
  /** The right side mirrors the left, half a cycle later. */
  const addChain = (bones: Bone[], from: number, first: Vec3, side: '' | 'left ' | 'right '): void => {
    const [mirror, delay] = side === 'right ' ? [-1, 180] : [1, 0];
    const sided = ([x, y, z]: Vec3): Vec3 => [mirror * x, y, z];
    for (const [i, [name, end, radius, [bend, swing, lag]]] of bones.entries()) {
      const parent = i === 0 ? from : joints.length - 1;
      const start = sided(i === 0 ? first : bones[i - 1][1]);
      const offset = start.map((value, axis) => value - (joints[parent]?.start[axis] ?? 0)) as Vec3;
      joints.push({
        name: side + name,
        parent,
        offset,
        start,
        end: sided(end),
        radius,
        motion: [bend, swing, lag + delay],
      });
    }
  };
  addChain(SPINE, -1, [0, 0.96, 0], '');
  const chest = joints.findIndex((joint) => joint.name === 'chest');
  for (const side of ['left ', 'right '] as const) {
    addChain(ARM, chest, [0.06, 1.45, 0], side);
    addChain(LEG, 0, [0.09, 0.93, 0], side);
  }
  return joints;
}

/** A column-major matrix for each joint, from the character's space to the joint's. */
export function inverseBinds(joints: Joint[]): Float32Array {
  return Float32Array.from(
    joints.flatMap(({ start: [x, y, z] }) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]),
  );
}

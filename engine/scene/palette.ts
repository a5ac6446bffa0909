import { Matrix4 } from 'three';

/** A joint's matrix in a palette: three rows of four numbers. */
export const JOINT_FLOATS = 12;

/** The entities that a skin follows, by their index in the scene graph. */
export interface SkinBinding {
  /** The one that the joints are measured from. */
  space: number;
  /** By joint. -1 for one that the scene lacks. */
  joints: Int32Array;
}

/** A slab lives as long as any of its palettes, so it is kept small. */
const SLAB_FLOATS = 8192;
let slab = new ArrayBuffer(0);
let slabUsed = 0;

/** Bump allocation from shared slabs, because making a buffer costs more than filling a palette. Nothing is reused. */
function newPalette(length: number): Float32Array {
  if ((slabUsed + length) * 4 > slab.byteLength) {
    slab = new ArrayBuffer(Math.max(length, SLAB_FLOATS) * 4);
    slabUsed = 0;
  }
  slabUsed += length;
  return new Float32Array(slab, (slabUsed - length) * 4, length);
}

const spaceFromWorld = new Matrix4();

/**
 * The matrix palette of linear blend skinning: for each joint, from the mesh at rest to the mesh in its pose.
 * `matrices` are the graph's. A joint that the scene lacks is all NaN, and pulls nothing.
 */
export function jointPalette(
  { space, joints }: SkinBinding,
  binds: Float32Array,
  matrices: Float64Array,
): Float32Array {
  const palette = newPalette(joints.length * JOINT_FLOATS);
  const s = spaceFromWorld.fromArray(matrices, space * 16).invert().elements;
  for (let joint = 0; joint < joints.length; joint++) {
    const world = joints[joint] * 16;
    const out = joint * JOINT_FLOATS;
    if (world < 0) {
      palette.fill(NaN, out, out + JOINT_FLOATS);
      continue;
    }
    for (let row = 0; row < 3; row++) {
      const a = s[row];
      const b = s[row + 4];
      const c = s[row + 8];
      const x = a * matrices[world] + b * matrices[world + 1] + c * matrices[world + 2];
      const y = a * matrices[world + 4] + b * matrices[world + 5] + c * matrices[world + 6];
      const z = a * matrices[world + 8] + b * matrices[world + 9] + c * matrices[world + 10];
      const w = a * matrices[world + 12] + b * matrices[world + 13] + c * matrices[world + 14] + s[row + 12];
      for (let column = 0, bind = joint * 16; column < 4; column++, bind += 4)
        palette[out + row * 4 + column] =
          x * binds[bind] + y * binds[bind + 1] + z * binds[bind + 2] + w * binds[bind + 3];
    }
  }
  return palette;
}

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
  // biome-ignore format: it is a matrix.
  const xx = s[0], xy = s[4], xz = s[8], xw = s[12],
        yx = s[1], yy = s[5], yz = s[9], yw = s[13],
        zx = s[2], zy = s[6], zz = s[10], zw = s[14];
  for (let joint = 0; joint < joints.length; joint++) {
    const at = joints[joint] * 16;
    const out = joint * JOINT_FLOATS;
    if (at < 0) {
      palette.fill(NaN, out, out + JOINT_FLOATS);
      continue;
    }
    // Each number is read once, because a typed array's every read is checked against its length.
    // biome-ignore format: it is a matrix.
    const a0 = matrices[at], b0 = matrices[at + 4], c0 = matrices[at + 8], d0 = matrices[at + 12],
          a1 = matrices[at + 1], b1 = matrices[at + 5], c1 = matrices[at + 9], d1 = matrices[at + 13],
          a2 = matrices[at + 2], b2 = matrices[at + 6], c2 = matrices[at + 10], d2 = matrices[at + 14];
    // biome-ignore format: they are the joint's axes and origin in the skin's space.
    const ax = xx * a0 + xy * a1 + xz * a2, ay = yx * a0 + yy * a1 + yz * a2, az = zx * a0 + zy * a1 + zz * a2,
          bx = xx * b0 + xy * b1 + xz * b2, by = yx * b0 + yy * b1 + yz * b2, bz = zx * b0 + zy * b1 + zz * b2,
          cx = xx * c0 + xy * c1 + xz * c2, cy = yx * c0 + yy * c1 + yz * c2, cz = zx * c0 + zy * c1 + zz * c2,
          dx = xx * d0 + xy * d1 + xz * d2 + xw, dy = yx * d0 + yy * d1 + yz * d2 + yw, dz = zx * d0 + zy * d1 + zz * d2 + zw;
    for (let column = 0, bind = joint * 16; column < 4; column++, bind += 4) {
      const a = binds[bind];
      const b = binds[bind + 1];
      const c = binds[bind + 2];
      const d = binds[bind + 3];
      palette[out + column] = ax * a + bx * b + cx * c + dx * d;
      palette[out + 4 + column] = ay * a + by * b + cy * c + dy * d;
      palette[out + 8 + column] = az * a + bz * b + cz * c + dz * d;
    }
  }
  return palette;
}

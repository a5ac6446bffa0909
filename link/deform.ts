import type { Geometry } from './protocol.ts';

type Vertices = Pick<Geometry, 'positions' | 'normals'>;

/** Adds one morph target to `values`. With `base`, the target holds whole values rather than offsets. */
export function addMorph(
  values: Float32Array,
  target: ArrayLike<number>,
  weight: number,
  base?: ArrayLike<number>,
): void {
  for (let i = 0; i < values.length; i++) values[i] += weight * (target[i] - (base?.[i] ?? 0));
}

/** Linear blend skinning, in place. `matrices` holds sixteen numbers a joint, and each vertex has `width` joints. */
export function skin(
  { positions, normals }: Vertices,
  joints: ArrayLike<number>,
  weights: ArrayLike<number>,
  matrices: ArrayLike<number>,
  width = 4,
): void {
  const m = new Float64Array(16);
  const transform = (values: Float32Array, at: number, w: number): void => {
    const [x, y, z] = [values[at], values[at + 1], values[at + 2]];
    for (let row = 0; row < 3; row++) values[at + row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w;
  };
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    m.fill(0);
    for (let influence = width * vertex; influence < width * (vertex + 1); influence++) {
      const weight = weights[influence];
      if (weight) for (let i = 0; i < 15; i++) m[i] += weight * matrices[16 * joints[influence] + i];
    }
    transform(positions, 3 * vertex, 1);
    if (normals) transform(normals, 3 * vertex, 0);
  }
}

/** A number that changes whenever the values do, for use in a geometry's version. */
export function fingerprint(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += Math.round(values[i] * 1e5) * Math.sin(i + 1);
  return sum;
}

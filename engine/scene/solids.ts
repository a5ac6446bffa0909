import type { Mesh } from './mesh.ts';

/** Larger parts are seldom repeated, and checking them would slow an import more than it would speed a frame. */
const MAX_CHECKED_TRIANGLES = 20_000;
/** Vertices nearer than this share of the mesh's size are one: a seam's two sides differ by rounding. */
const WELD = 2 ** -16;

const known = new WeakMap<Mesh, boolean[]>();

/** Whether a part is made only of closed shells that face outward, so that from outside its back faces are always hidden. */
export function isSolid(mesh: Mesh, part: number): boolean {
  const parts = known.get(mesh) ?? [];
  known.set(mesh, parts);
  const { firstIndex, indexCount } = mesh.parts[part];
  parts[part] ??=
    indexCount <= MAX_CHECKED_TRIANGLES * 3 &&
    checkShells(mesh, mesh.indices.subarray(firstIndex, firstIndex + indexCount));
  return parts[part];
}

function checkShells(mesh: Mesh, indices: Uint32Array): boolean {
  const corners = weld(mesh, indices);
  const from = (i: number): number => corners[i];
  const to = (i: number): number => corners[i % 3 === 2 ? i - 2 : i + 1];
  // In a closed shell, each edge is walked as often one way as the other.
  const edges = (start: typeof from, end: typeof to): Float64Array =>
    new Float64Array(corners.length).map((_, i) => start(i) * corners.length + end(i)).sort();
  const backward = edges(to, from);
  if (edges(from, to).some((edge, i) => edge !== backward[i])) return false;

  const parents = corners.map((_, i) => i);
  const shellOf = (corner: number): number => {
    let at = corner;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for (let i = 0; i < corners.length; i++) parents[shellOf(from(i))] = shellOf(to(i));
  const volumes = new Map<number, number>();
  for (let i = 0; i < corners.length; i += 3) {
    const shell = shellOf(corners[i]);
    volumes.set(shell, (volumes.get(shell) ?? 0) + tripleProduct(mesh.positions, indices, i));
  }
  return [...volumes.values()].every((volume) => volume > 0);
}

/** For each corner, the first corner in the same place. */
function weld({ positions, bounds: { min, max } }: Mesh, indices: Uint32Array): Uint32Array {
  const step = WELD * Math.max(...max.map((value, axis) => value - min[axis]));
  const firsts = new Map<number, number>();
  return indices.map((vertex, corner) => {
    let cell = 0;
    for (let axis = 0; axis < 3; axis++)
      cell = cell * (2 / WELD) + Math.round((positions[vertex * 3 + axis] - min[axis]) / step);
    if (!firsts.has(cell)) firsts.set(cell, corner);
    return firsts.get(cell) as number;
  });
}

/** Six times the signed volume between a triangle and the origin. */
function tripleProduct(p: Float32Array, indices: Uint32Array, at: number): number {
  const [a, b, c] = [indices[at] * 3, indices[at + 1] * 3, indices[at + 2] * 3];
  const minor = (i: number, j: number): number => p[b + i] * p[c + j] - p[b + j] * p[c + i];
  return p[a] * minor(1, 2) + p[a + 1] * minor(2, 0) + p[a + 2] * minor(0, 1);
}

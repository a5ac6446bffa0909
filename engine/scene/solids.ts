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
  if (!isClosed(corners)) return false;

  const parents = corners.map((_, i) => i);
  const shellOf = (corner: number): number => {
    let at = corner;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for (let i = 0; i < corners.length; i++) parents[shellOf(corners[i])] = shellOf(corners[nextCorner(i)]);
  const volumes = new Map<number, number>();
  for (let i = 0; i < corners.length; i += 3) {
    const shell = shellOf(corners[i]);
    volumes.set(shell, (volumes.get(shell) ?? 0) + tripleProduct(mesh.positions, indices, i));
  }
  return [...volumes.values()].every((volume) => volume > 0);
}

const nextCorner = (i: number): number => (i % 3 === 2 ? i - 2 : i + 1);

/** In a closed shell, each edge is walked as often one way as the other. Edges are chained by their lower end. */
function isClosed(corners: Uint32Array): boolean {
  const heads = new Int32Array(corners.length).fill(-1);
  const links = new Int32Array(corners.length);
  const uppers = new Uint32Array(corners.length);
  for (let i = 0; i < corners.length; i++) {
    const lower = Math.min(corners[i], corners[nextCorner(i)]);
    uppers[i] = Math.max(corners[i], corners[nextCorner(i)]);
    links[i] = heads[lower];
    heads[lower] = i;
  }
  const balances = new Int32Array(corners.length);
  for (let lower = 0; lower < heads.length; lower++) {
    for (let i = heads[lower]; i >= 0; i = links[i])
      balances[uppers[i]] += Math.sign(corners[nextCorner(i)] - corners[i]);
    for (let i = heads[lower]; i >= 0; i = links[i]) if (balances[uppers[i]] !== 0) return false;
  }
  return true;
}

/** For each corner, the first corner in the same place. */
function weld({ positions, bounds: { min, max } }: Mesh, indices: Uint32Array): Uint32Array {
  const step = WELD * Math.max(...max.map((value, axis) => value - min[axis]));
  const byCell = new Map<number, number>();
  const byVertex: number[] = [];
  const corners = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    if (byVertex[vertex] === undefined) {
      let cell = 0;
      for (let axis = 0; axis < 3; axis++)
        cell = cell * (2 / WELD) + Math.round((positions[vertex * 3 + axis] - min[axis]) / step);
      byVertex[vertex] = byCell.get(cell) ?? corner;
      byCell.set(cell, byVertex[vertex]);
    }
    corners[corner] = byVertex[vertex];
  }
  return corners;
}

/** Six times the signed volume between a triangle and the origin. */
function tripleProduct(p: Float32Array, indices: Uint32Array, at: number): number {
  const a = indices[at] * 3;
  const b = indices[at + 1] * 3;
  const c = indices[at + 2] * 3;
  return p[a] * minor(p, b, c, 1, 2) + p[a + 1] * minor(p, b, c, 2, 0) + p[a + 2] * minor(p, b, c, 0, 1);
}

const minor = (p: Float32Array, b: number, c: number, i: number, j: number): number =>
  p[b + i] * p[c + j] - p[b + j] * p[c + i];

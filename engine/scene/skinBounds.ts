import { type Bounds, emptyBounds } from '../math/bounds.ts';
import { MAX_JOINTS } from './animation/schema.ts';
import type { Mesh, MeshSkin } from './mesh.ts';
import { JOINT_FLOATS } from './palette.ts';
import { CLUSTER, LEAF, SkinClusters, TERM } from './skinClusters.ts';

// The exact box of a skinned mesh's pose, by branch and bound: only the clusters that might reach past the box so far
// are opened. So a pose costs a few dozen vertices, not all of them.

/** The palette that is being searched. Its numbers are read many times, so they are widened once. */
const widened = new Float64Array(MAX_JOINTS * JOINT_FLOATS);

class BoxSearch {
  private readonly clusters: SkinClusters;
  /** What `bound` found last. Here a range is how far down and how far up, so that both sides are searched for a maximum. */
  private readonly range = new Float64Array(2);
  /** The same for the vertices that have been found so far. */
  private readonly found = new Float64Array(2);
  private readonly rootRanges: Float64Array;

  constructor(clusters: SkinClusters) {
    this.clusters = clusters;
    this.rootRanges = new Float64Array(clusters.roots.length * 2);
  }

  bounds(palette: Float64Array): Bounds {
    const { rootRanges, range, found } = this;
    const { roots, still } = this.clusters;
    const bounds = emptyBounds();
    for (let axis = 0; axis < 3; axis++) {
      const row = axis * 4;
      found[0] = -still.min[axis];
      found[1] = still.max[axis];
      for (let i = 0; i < roots.length; i++) {
        bound(this.clusters.records, roots[i], palette, row, range);
        rootRanges[i * 2] = range[0];
        rootRanges[i * 2 + 1] = range[1];
      }
      for (let side = 0; side < 2 && roots.length > 0; side++) {
        let best = 0;
        for (let i = 1; i < roots.length; i++) if (rootRanges[i * 2 + side] > rootRanges[best * 2 + side]) best = i;
        this.search(roots[best], palette, row, side);
        for (let i = 0; i < roots.length; i++)
          if (i !== best && rootRanges[i * 2 + side] > found[side]) this.search(roots[i], palette, row, side);
      }
      bounds.min[axis] = Math.fround(-found[0]);
      bounds.max[axis] = Math.fround(found[1]);
    }
    return bounds;
  }

  /** Depth first, the half that might reach further first. */
  private search(cluster: number, palette: Float64Array, row: number, side: number): void {
    const { clusters, range, found } = this;
    const a = clusters.halvesOf(cluster);
    if (a === LEAF) {
      this.include(cluster, palette, row);
      return;
    }
    const { records } = clusters;
    const b = records[a + CLUSTER.next] | 0;
    bound(records, a, palette, row, range);
    const first = range[side];
    bound(records, b, palette, row, range);
    const second = range[side];
    const further = second > first;
    if ((further ? second : first) > found[side]) this.search(further ? b : a, palette, row, side);
    if ((further ? first : second) > found[side]) this.search(further ? a : b, palette, row, side);
  }

  /** Skins one coordinate of a leaf's vertices, with the arithmetic of `skinVertices`. */
  private include(leaf: number, palette: Float64Array, row: number): void {
    const { positions, joints, weights, influences, vertices, records } = this.clusters;
    const { found } = this;
    let down = found[0];
    let up = found[1];
    for (let i = records[leaf + CLUSTER.first] | 0, end = records[leaf + CLUSTER.end] | 0; i < end; i++) {
      const vertex = vertices[i];
      // biome-ignore format: it is a row of a matrix.
      let x = 0, y = 0, z = 0, w = 0;
      let total = 0;
      for (let next = vertex * influences, last = next + influences; next < last; next++) {
        const weight = weights[next];
        if (!(weight > 0)) continue;
        const m = joints[next] * JOINT_FLOATS + row;
        total += weight;
        x += palette[m] * weight;
        y += palette[m + 1] * weight;
        z += palette[m + 2] * weight;
        w += palette[m + 3] * weight;
      }
      const at = vertex * 3;
      const value = (x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + w) / total;
      if (-value > down) down = -value;
      if (value > up) up = value;
    }
    found[0] = down;
    found[1] = up;
  }
}

/** Writes to `range` how far a cluster might reach down and up the axis of one row of the matrices. */
function bound(n: Float64Array, cluster: number, palette: Float64Array, row: number, range: Float64Array): void {
  const cx = n[cluster];
  const cy = n[cluster + 1];
  const cz = n[cluster + 2];
  const hx = n[cluster + 3];
  const hy = n[cluster + 4];
  const hz = n[cluster + 5];
  const lead = (n[cluster + CLUSTER.lead] | 0) + row;
  const lx = palette[lead];
  const ly = palette[lead + 1];
  const lz = palette[lead + 2];
  const lw = palette[lead + 3];
  // biome-ignore format: it is a row of a matrix.
  let bx = lx, by = ly, bz = lz;
  let middle = lx * cx + ly * cy + lz * cz + lw;
  let radius = 0;
  for (let at = cluster + CLUSTER.terms, end = n[cluster + CLUSTER.next] | 0; at < end; at += TERM) {
    const m = (n[at] | 0) + row;
    const mean = n[at + 1];
    const x = palette[m] - lx;
    const y = palette[m + 1] - ly;
    const z = palette[m + 2] - lz;
    const w = x * cx + y * cy + z * cz + palette[m + 3] - lw;
    bx += x * mean;
    by += y * mean;
    bz += z * mean;
    middle += w * mean;
    radius += (Math.abs(x) * hx + Math.abs(y) * hy + Math.abs(z) * hz + Math.abs(w)) * n[at + 2];
  }
  radius += Math.abs(bx) * hx + Math.abs(by) * hy + Math.abs(bz) * hz;
  range[0] = radius - middle;
  range[1] = radius + middle;
}

const searches = new WeakMap<Mesh, BoxSearch>();

/** The box of the vertices that triangles use, as `palette` skins them. Every weight and matrix must be finite. */
export function skinnedBounds(mesh: Mesh, skin: MeshSkin, palette: Float32Array): Bounds {
  let search = searches.get(mesh);
  if (!search) {
    search = new BoxSearch(new SkinClusters(mesh, skin));
    searches.set(mesh, search);
  }
  widened.set(palette);
  return search.bounds(widened);
}

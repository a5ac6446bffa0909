import { type Bounds, emptyBounds } from '../math/bounds.ts';
import { MAX_JOINTS } from './animation/schema.ts';
import type { Mesh, MeshSkin } from './mesh.ts';
import { JOINT_FLOATS } from './palette.ts';
import { CLUSTER, LEAF, SkinClusters, TERM } from './skinClusters.ts';

// The exact box of a skinned mesh's pose, by branch and bound: only the clusters that might reach past the box so far
// are opened. So a pose costs a few dozen vertices, not all of them.

/** The palette that is being searched. Its numbers are read many times, so they are widened once. */
const widened = new Float64Array(MAX_JOINTS * JOINT_FLOATS);

export interface SkinnedBox {
  bounds: Bounds;
  /** For each axis, the vertex that is furthest down it and the one that is furthest up; or -1 for one that no joint pulls. */
  extremes: number[];
}

const NO_EXTREMES: readonly number[] = [-1, -1, -1, -1, -1, -1];

class BoxSearch {
  private readonly clusters: SkinClusters;
  /** What `bound` found last. Here a range is how far down and how far up, so that both sides are searched for a maximum. */
  private readonly range = new Float64Array(2);
  /** The same for the vertices that have been found so far, and those two vertices. */
  private readonly found = new Float64Array(2);
  private readonly furthest = new Int32Array(2);
  private readonly rootRanges: Float64Array;

  constructor(clusters: SkinClusters) {
    this.clusters = clusters;
    this.rootRanges = new Float64Array(clusters.roots.length * 2);
  }

  box(palette: Float64Array, guesses: readonly number[]): SkinnedBox {
    const { clusters, rootRanges, range, found, furthest } = this;
    const { roots, still } = clusters;
    const bounds = emptyBounds();
    const extremes = NO_EXTREMES.slice();
    for (let axis = 0; axis < 3; axis++) {
      const row = axis * 4;
      found[0] = -still.min[axis];
      found[1] = still.max[axis];
      furthest[0] = furthest[1] = -1;
      for (let i = 0; i < roots.length; i++) {
        bound(clusters.records, roots[i], palette, row, range);
        rootRanges[i * 2] = range[0];
        rootRanges[i * 2 + 1] = range[1];
      }
      for (let side = 0; side < 2 && roots.length > 0; side++) {
        const guess = guesses[axis * 2 + side];
        const first = guess < 0 ? this.furthestRoot(side) : -1;
        if (guess < 0) this.search(roots[first], palette, row, side);
        else this.include(guess, palette, row);
        for (let i = 0; i < roots.length; i++)
          if (rootRanges[i * 2 + side] > found[side] && i !== first) this.search(roots[i], palette, row, side);
      }
      bounds.min[axis] = Math.fround(-found[0]);
      bounds.max[axis] = Math.fround(found[1]);
      extremes[axis * 2] = furthest[0];
      extremes[axis * 2 + 1] = furthest[1];
    }
    return { bounds, extremes };
  }

  private furthestRoot(side: number): number {
    const { rootRanges } = this;
    let best = side;
    for (let at = side + 2; at < rootRanges.length; at += 2) if (rootRanges[at] > rootRanges[best]) best = at;
    return best >> 1;
  }

  /** Depth first, the half that might reach further first. */
  private search(cluster: number, palette: Float64Array, row: number, side: number): void {
    const { clusters, range, found } = this;
    const a = clusters.halvesOf(cluster);
    const { records, vertices } = clusters;
    if (a === LEAF) {
      const end = records[cluster + CLUSTER.end] | 0;
      for (let i = records[cluster + CLUSTER.first] | 0; i < end; i++) this.include(vertices[i], palette, row);
      return;
    }
    const b = records[a + CLUSTER.next] | 0;
    bound(records, a, palette, row, range);
    const first = range[side];
    bound(records, b, palette, row, range);
    const second = range[side];
    const further = second > first;
    if ((further ? second : first) > found[side]) this.search(further ? b : a, palette, row, side);
    if ((further ? first : second) > found[side]) this.search(further ? a : b, palette, row, side);
  }

  /** Skins one coordinate of a vertex, with the arithmetic of `skinVertices`. */
  private include(vertex: number, palette: Float64Array, row: number): void {
    const { positions, joints, weights, influences } = this.clusters;
    const { found, furthest } = this;
    // biome-ignore format: it is a row of a matrix.
    let x = 0, y = 0, z = 0, w = 0;
    let total = 0;
    for (let next = vertex * influences, end = next + influences; next < end; next++) {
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
    if (-value > found[0]) {
      found[0] = -value;
      furthest[0] = vertex;
    }
    if (value > found[1]) {
      found[1] = value;
      furthest[1] = vertex;
    }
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

/**
 * The box of the vertices that triangles use, as `palette` skins them. Every weight and matrix must be finite.
 * `guesses` are the extremes of another pose of this mesh. The nearer that pose, the shorter the search (a warm start).
 */
export function skinnedBounds(mesh: Mesh, skin: MeshSkin, palette: Float32Array, guesses = NO_EXTREMES): SkinnedBox {
  let search = searches.get(mesh);
  if (!search) {
    search = new BoxSearch(new SkinClusters(mesh, skin));
    searches.set(mesh, search);
  }
  widened.set(palette);
  return search.box(widened, guesses);
}

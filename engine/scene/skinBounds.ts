import { type Bounds, boundsCentre, emptyBounds, includePoint } from '../math/bounds.ts';
import { subtract } from '../math/vectors.ts';
import { MAX_JOINTS } from './animation/schema.ts';
import type { Mesh, MeshSkin } from './mesh.ts';
import { JOINT_FLOATS } from './palette.ts';

// The exact box of a skinned mesh's pose, by branch and bound: vertices are held in a tree of clusters, and only the
// clusters that might reach past the box so far are opened. So a pose costs a few dozen vertices, not all of them.
//
// With weights w that add up to one, a vertex p in a cluster with a lead joint L goes to
//   Σ wⱼ Mⱼ (p, 1)  =  M_L (p, 1) + Σ (Mⱼ − M_L) wⱼ (p, 1).
// About the cluster's centre c, the term of joint j is linear in the four numbers wⱼ (p − c, 1). Their ranges are known
// at rest, so interval arithmetic bounds each term. Neighbouring joints move a point alike, which keeps the sum tight.

const LEAF_VERTICES = 8;
/** A huge mesh has larger leaves, so that it has about this many at most. */
const MAX_LEAVES = 8192;
/** A joint's offset in `rows`, then the middles and half widths of its four ranges. */
const TERM = 9;

interface Cluster {
  /** The run of the tree's vertices that it holds. */
  first: number;
  end: number;
  /** The lead joint's offset in `rows`. */
  lead: number;
  /** The centre and half size of its box at rest, then a term for each other joint that pulls on it. */
  numbers: number[];
  /** Made when it is first opened, so a large mesh is sorted only about its extremes. Null for a leaf. */
  halves: [Cluster, Cluster] | null | undefined;
}

/** What `bound` found last. Here a range is how far down and how far up, so that both sides are searched for a maximum. */
const range = new Float64Array(2);
/** The same for the vertices that have been found so far. */
const found = new Float64Array(2);
/** For the axis that is being searched, that row of each joint's matrix. */
const rows = new Float64Array(MAX_JOINTS * 4);

class ClusterTree {
  private readonly positions: Float32Array;
  private readonly joints: Uint32Array;
  private readonly weights: Float32Array;
  private readonly influences: number;
  /** Those that triangles use, in the order of the clusters. */
  private readonly vertices: Uint32Array;
  /** One for the vertices that each joint pulls most. */
  private readonly roots: Cluster[] = [];
  private readonly rootReaches: Float64Array;
  /** The box of the vertices that no joint pulls. */
  private readonly still = emptyBounds();

  constructor({ positions, indices }: Mesh, { joints, weights }: MeshSkin) {
    this.positions = positions;
    this.joints = joints;
    this.weights = weights;
    this.influences = ((weights.length * 3) / positions.length) | 0;
    const seen = new Uint8Array(positions.length / 3);
    for (let corner = 0; corner < indices.length; corner++) seen[indices[corner]] = 1;
    const byLead = new Map<number, number[]>();
    for (let vertex = 0; vertex < seen.length; vertex++) {
      if (!seen[vertex]) continue;
      const lead = this.leadOf(vertex);
      if (lead < 0) includePoint(this.still, positions, vertex * 3);
      else if (!byLead.get(lead)?.push(vertex)) byLead.set(lead, [vertex]);
    }
    this.vertices = new Uint32Array(seen.length);
    let end = 0;
    for (const [lead, members] of byLead) {
      this.vertices.set(members, end);
      end += members.length;
      this.roots.push(this.cluster(end - members.length, end, lead));
    }
    this.rootReaches = new Float64Array(this.roots.length * 2);
  }

  bounds(palette: Float32Array): Bounds {
    const { roots, rootReaches, still } = this;
    const bounds = emptyBounds();
    for (let axis = 0; axis < 3; axis++) {
      for (let from = axis * 4, to = 0; from < palette.length; from += JOINT_FLOATS, to += 4)
        for (let i = 0; i < 4; i++) rows[to + i] = palette[from + i];
      found[0] = -still.min[axis];
      found[1] = still.max[axis];
      for (let i = 0; i < roots.length; i++) {
        bound(roots[i]);
        rootReaches[i * 2] = range[0];
        rootReaches[i * 2 + 1] = range[1];
      }
      for (let side = 0; side < 2 && roots.length > 0; side++) {
        let best = 0;
        for (let i = 1; i < roots.length; i++) if (rootReaches[i * 2 + side] > rootReaches[best * 2 + side]) best = i;
        this.search(roots[best], side);
        for (let i = 0; i < roots.length; i++)
          if (i !== best && rootReaches[i * 2 + side] > found[side]) this.search(roots[i], side);
      }
      bounds.min[axis] = Math.fround(-found[0]);
      bounds.max[axis] = Math.fround(found[1]);
    }
    return bounds;
  }

  /** Depth first, the half that might reach further first. */
  private search(cluster: Cluster, side: number): void {
    if (cluster.halves === undefined) cluster.halves = this.split(cluster);
    const { halves } = cluster;
    if (!halves) {
      this.include(cluster);
      return;
    }
    bound(halves[0]);
    const first = range[side];
    bound(halves[1]);
    const second = range[side];
    const further = second > first ? 1 : 0;
    if ((further ? second : first) > found[side]) this.search(halves[further], side);
    if ((further ? first : second) > found[side]) this.search(halves[1 - further], side);
  }

  /** Skins one coordinate of a leaf's vertices, with the arithmetic of `skinVertices`. */
  private include({ first, end }: Cluster): void {
    const { positions, joints, weights, influences, vertices } = this;
    for (let i = first; i < end; i++) {
      const vertex = vertices[i];
      // biome-ignore format: it is a row of a matrix.
      let x = 0, y = 0, z = 0, w = 0;
      let total = 0;
      for (let next = vertex * influences; next < (vertex + 1) * influences; next++) {
        const weight = weights[next];
        if (!(weight > 0)) continue;
        const m = joints[next] * 4;
        total += weight;
        x += rows[m] * weight;
        y += rows[m + 1] * weight;
        z += rows[m + 2] * weight;
        w += rows[m + 3] * weight;
      }
      const at = vertex * 3;
      const value = (x * positions[at] + y * positions[at + 1] + z * positions[at + 2] + w) / total;
      if (-value > found[0]) found[0] = -value;
      if (value > found[1]) found[1] = value;
    }
  }

  /** The offset in `rows` of the joint that pulls it most, or -1 if none does. */
  private leadOf(vertex: number): number {
    const { joints, weights, influences } = this;
    let lead = -1;
    for (let next = vertex * influences, most = 0; next < (vertex + 1) * influences; next++) {
      if (!(weights[next] > most)) continue;
      most = weights[next];
      lead = joints[next] * 4;
    }
    return lead;
  }

  /** Across the middle of its longest side. */
  private split({ first, end, lead, numbers }: Cluster): Cluster['halves'] {
    if (end - first <= Math.max(LEAF_VERTICES, this.vertices.length / MAX_LEAVES)) return null;
    const { positions, vertices } = this;
    const halfSize = numbers.slice(3, 6);
    const axis = halfSize.indexOf(Math.max(...halfSize));
    let middle = first;
    for (let i = first; i < end; i++) {
      const vertex = vertices[i];
      if (!(positions[vertex * 3 + axis] < numbers[axis])) continue;
      vertices[i] = vertices[middle];
      vertices[middle++] = vertex;
    }
    if (middle === first || middle === end) return null;
    return [this.cluster(first, middle, lead), this.cluster(middle, end, lead)];
  }

  private cluster(first: number, end: number, lead: number): Cluster {
    const { positions, joints, weights, influences, vertices } = this;
    const box = emptyBounds();
    for (let i = first; i < end; i++) includePoint(box, positions, vertices[i] * 3);
    const centre = boundsCentre(box);
    /** By joint: the least and the greatest of each of the four numbers, and how many vertices it pulls. */
    const terms = new Map<number, { least: number[]; most: number[]; pulled: number }>();
    for (let i = first; i < end; i++) {
      const vertex = vertices[i];
      const [from, to] = [vertex * influences, (vertex + 1) * influences];
      let total = 0;
      for (let next = from; next < to; next++) if (weights[next] > 0) total += weights[next];
      for (let next = from; next < to; next++) {
        const joint = joints[next];
        if (!(weights[next] > 0) || joint * 4 === lead) continue;
        // A vertex may name a joint more than once. Its weights then count together, at the first.
        let weight = 0;
        let earliest = next;
        for (let other = to - 1; other >= from; other--) {
          if (joints[other] !== joint || !(weights[other] > 0)) continue;
          weight += weights[other] / total;
          earliest = other;
        }
        if (earliest < next) continue;
        let term = terms.get(joint);
        if (!term) {
          term = { least: new Array(4).fill(Infinity), most: new Array(4).fill(-Infinity), pulled: 0 };
          terms.set(joint, term);
        }
        term.pulled++;
        for (let k = 0; k < 4; k++) {
          const value = k < 3 ? weight * (positions[vertex * 3 + k] - centre[k]) : weight;
          term.least[k] = Math.min(term.least[k], value);
          term.most[k] = Math.max(term.most[k], value);
        }
      }
    }
    const numbers = centre.concat(subtract(box.max, centre));
    for (const [joint, { least, most, pulled }] of terms) {
      // Where the joint does not pull, the four numbers are zero.
      const low = pulled < end - first ? least.map((value) => Math.min(value, 0)) : least;
      const high = pulled < end - first ? most.map((value) => Math.max(value, 0)) : most;
      numbers.push(joint * 4);
      for (const sign of [1, -1]) for (let k = 0; k < 4; k++) numbers.push((high[k] + sign * low[k]) / 2);
    }
    return { first, end, lead, numbers, halves: undefined };
  }
}

/** Writes to `range` how far a cluster might reach down and up one axis. */
function bound({ lead, numbers: n }: Cluster): void {
  const cx = n[0];
  const cy = n[1];
  const cz = n[2];
  const lx = rows[lead];
  const ly = rows[lead + 1];
  const lz = rows[lead + 2];
  const lw = rows[lead + 3];
  let middle = lx * cx + ly * cy + lz * cz + lw;
  let radius = Math.abs(lx) * n[3] + Math.abs(ly) * n[4] + Math.abs(lz) * n[5];
  for (let at = 6; at < n.length; at += TERM) {
    const m = n[at] | 0;
    const x = rows[m] - lx;
    const y = rows[m + 1] - ly;
    const z = rows[m + 2] - lz;
    const w = x * cx + y * cy + z * cz + rows[m + 3] - lw;
    middle += x * n[at + 1] + y * n[at + 2] + z * n[at + 3] + w * n[at + 4];
    radius += Math.abs(x) * n[at + 5] + Math.abs(y) * n[at + 6] + Math.abs(z) * n[at + 7] + Math.abs(w) * n[at + 8];
  }
  range[0] = radius - middle;
  range[1] = radius + middle;
}

const trees = new WeakMap<Mesh, ClusterTree>();

/** The box of the vertices that triangles use, as `palette` skins them. Every weight and matrix must be finite. */
export function skinnedBounds(mesh: Mesh, skin: MeshSkin, palette: Float32Array): Bounds {
  let tree = trees.get(mesh);
  if (!tree) {
    tree = new ClusterTree(mesh, skin);
    trees.set(mesh, tree);
  }
  return tree.bounds(palette);
}

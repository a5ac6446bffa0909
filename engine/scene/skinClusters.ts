import { boundsCentre, emptyBounds, includePoint } from '../math/bounds.ts';
import { subtract } from '../math/vectors.ts';
import type { Mesh, MeshSkin } from './mesh.ts';
import { JOINT_FLOATS } from './palette.ts';

// A skinned mesh's vertices as a tree of clusters, packed in typed arrays for `skinBounds.ts` to search.
//
// With weights w that add up to one, a vertex p in a cluster with a lead joint L goes to
//   Σ wⱼ Mⱼ (p, 1)  =  M_L (p, 1) + Σ (Mⱼ − M_L) wⱼ (p, 1).
// At rest each wⱼ is known to lie within rⱼ of a middle mⱼ. So p goes to B (p, 1), for the one matrix
// B = M_L + Σ mⱼ (Mⱼ − M_L), give or take Σ rⱼ |(Mⱼ − M_L) (p, 1)|. Interval arithmetic bounds both over the cluster's
// box (a centred form). Neighbouring joints move a point alike, which keeps the second small.

const LEAF_VERTICES = 8;
/** A huge mesh has larger leaves, so that it has about this many at most. */
const MAX_LEAVES = 8192;

/** A cluster's record starts with the centre and half size of its box at rest. These are the places of what follows. */
export const CLUSTER = {
  /** The lead joint's offset in a palette. */
  lead: 6,
  /** The run of `vertices` that it holds. */
  first: 7,
  end: 8,
  /** Where its first half's record starts, which the second's follows. Or `UNOPENED`, or `LEAF`. */
  halves: 9,
  /** Where the next record starts. */
  next: 10,
  /** A term for each other joint that pulls on it. */
  terms: 11,
} as const;
/** A joint's offset in a palette, then its m and r. */
export const TERM = 3;
const UNOPENED = 0;
export const LEAF = -1;

export class SkinClusters {
  readonly positions: Float32Array;
  readonly joints: Uint32Array;
  readonly weights: Float32Array;
  readonly influences: number;
  /** Those that triangles use, in the order of the clusters. */
  readonly vertices: Uint32Array;
  /** One for the vertices that each joint pulls most. A cluster is named by where its record starts. */
  readonly roots: number[] = [];
  /** The box of the vertices that no joint pulls. */
  readonly still = emptyBounds();
  /** `halvesOf` may replace it with a longer one. */
  records = new Float64Array(1024);
  private length = 0;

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
      this.roots.push(this.append(end - members.length, end, lead));
    }
  }

  /** Its first half, or `LEAF`. A cluster is split when it is first opened, so a large mesh is sorted only about its extremes. */
  halvesOf(cluster: number): number {
    if (this.records[cluster + CLUSTER.halves] === UNOPENED) {
      const halves = this.split(cluster);
      this.records[cluster + CLUSTER.halves] = halves;
    }
    return this.records[cluster + CLUSTER.halves] | 0;
  }

  /** The offset in a palette of the joint that pulls it most, or -1 if none does. */
  private leadOf(vertex: number): number {
    const { joints, weights, influences } = this;
    let lead = -1;
    for (let next = vertex * influences, most = 0; next < (vertex + 1) * influences; next++) {
      if (!(weights[next] > most)) continue;
      most = weights[next];
      lead = joints[next] * JOINT_FLOATS;
    }
    return lead;
  }

  /** Across the middle of its longest side. */
  private split(cluster: number): number {
    const { positions, vertices, records } = this;
    const [lead, first, end] = records.subarray(cluster + CLUSTER.lead, cluster + CLUSTER.halves);
    if (end - first <= Math.max(LEAF_VERTICES, vertices.length / MAX_LEAVES)) return LEAF;
    const halfSize = records.subarray(cluster + 3, cluster + 6);
    const axis = halfSize.indexOf(Math.max(...halfSize));
    let middle = first;
    for (let i = first; i < end; i++) {
      const vertex = vertices[i];
      if (!(positions[vertex * 3 + axis] < records[cluster + axis])) continue;
      vertices[i] = vertices[middle];
      vertices[middle++] = vertex;
    }
    if (middle === first || middle === end) return LEAF;
    const halves = this.append(first, middle, lead);
    this.append(middle, end, lead);
    return halves;
  }

  /** Makes the cluster of a run of `vertices`. */
  private append(first: number, end: number, lead: number): number {
    const box = emptyBounds();
    for (let i = first; i < end; i++) includePoint(box, this.positions, this.vertices[i] * 3);
    const centre = boundsCentre(box);
    const terms = this.terms(first, end, lead);
    const cluster = this.length;
    this.length += CLUSTER.terms + terms.length;
    if (this.length > this.records.length) {
      const longer = new Float64Array(this.length * 2);
      longer.set(this.records);
      this.records = longer;
    }
    this.records.set([...centre, ...subtract(box.max, centre), lead, first, end, UNOPENED, this.length], cluster);
    this.records.set(terms, cluster + CLUSTER.terms);
    return cluster;
  }

  private terms(first: number, end: number, lead: number): number[] {
    const { joints, weights, influences, vertices } = this;
    /** By joint: its least and greatest weight, and how many vertices it pulls. */
    const terms = new Map<number, { least: number; most: number; pulled: number }>();
    for (let i = first; i < end; i++) {
      const from = vertices[i] * influences;
      const to = from + influences;
      let total = 0;
      for (let next = from; next < to; next++) if (weights[next] > 0) total += weights[next];
      for (let next = from; next < to; next++) {
        const joint = joints[next];
        if (!(weights[next] > 0) || joint * JOINT_FLOATS === lead) continue;
        // A vertex may name a joint more than once. Its weights then count together, at the first.
        let weight = 0;
        let earliest = next;
        for (let other = to - 1; other >= from; other--) {
          if (joints[other] !== joint || !(weights[other] > 0)) continue;
          weight += weights[other] / total;
          earliest = other;
        }
        if (earliest < next) continue;
        const term = terms.get(joint) ?? { least: Infinity, most: 0, pulled: 0 };
        terms.set(joint, term);
        term.least = Math.min(term.least, weight);
        term.most = Math.max(term.most, weight);
        term.pulled++;
      }
    }
    return [...terms].flatMap(([joint, { least, most, pulled }]) => {
      const low = pulled < end - first ? 0 : least;
      return [joint * JOINT_FLOATS, (most + low) / 2, (most - low) / 2];
    });
  }
}

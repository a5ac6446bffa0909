import { distance, normalized, subtract, transformVector, type Vec3 } from '../../math/vectors.ts';
import type { SceneGraph } from '../../scene/graph.ts';
import { type Entity, partMaterial } from '../../scene/schema.ts';
import { shareThread } from '../shareThread.ts';
import { buildBvh, COUNT_BITS, COUNT_MASK, NODE_WORDS } from '../truth/bvh.ts';
import { inverseOf } from '../truth/casters.ts';
import { type PartTree, partTree } from '../truth/partTrees.ts';

export interface LevelHit {
  distance: number;
  /** The ray met the side that the triangle faces. */
  front: boolean;
  /** How level the triangle is: 1 for a floor or a ceiling, and 0 for a wall. */
  flatness: number;
  twoSided: boolean;
  entity: Entity;
}

interface Nodes {
  nodes: Float32Array;
  words: Uint32Array;
}

interface Part extends Nodes, Pick<LevelHit, 'entity' | 'twoSided'> {
  positions: PartTree['positions'];
  origin: Vec3;
  localFromWorld: Float64Array;
}

/** Casts rays at all that a scene shows, on the CPU. It walks the trees that the truth uploads, so each is built once. */
export class LevelRays {
  private readonly parts: Part[];
  private readonly top: Nodes;

  static async of(graph: SceneGraph, signal?: AbortSignal): Promise<LevelRays> {
    const parts: Part[] = [];
    const boxes: number[] = [];
    for (const [index, mesh] of graph.meshes.entries()) {
      const matrix = graph.worldMatrix(index);
      const localFromWorld = mesh && graph.shown[index] ? inverseOf(matrix) : null;
      if (!mesh || !localFromWorld) continue;
      const entity = graph.entities[index];
      const { min, max } = graph.worldBounds(index);
      // The tree holds boxes in single precision.
      const slack = 1e-6 * Math.max(...min.map(Math.abs), ...max.map(Math.abs));
      for (const part of mesh.parts.keys()) {
        const { nodes, positions } = await partTree(mesh, part);
        signal?.throwIfAborted();
        const { twoSided } = partMaterial(entity, part);
        const origin: Vec3 = [matrix[12], matrix[13], matrix[14]];
        parts.push({ ...withWords(nodes), positions, origin, localFromWorld, entity, twoSided });
        boxes.push(...min.map((value) => value - slack), ...max.map((value) => value + slack));
      }
      await shareThread();
    }
    const { nodes, order } = await buildBvh(Float32Array.from(boxes), 1);
    return new LevelRays(
      Array.from(order, (item) => parts[item]),
      withWords(nodes),
    );
  }

  private constructor(parts: Part[], top: Nodes) {
    this.parts = parts;
    this.top = top;
  }

  /** The nearest surface within `reach`, from either side. `direction` has unit length. */
  cast(origin: Vec3, direction: Vec3, reach: number): LevelHit | null {
    const ray = { reach };
    let hit: LevelHit | null = null;
    walk(this.top, origin, direction, ray, (item) => {
      const part = this.parts[item];
      const { localFromWorld: m, positions, entity, twoSided } = part;
      const from = transformVector(m, subtract(origin, part.origin));
      const along = transformVector(m, direction);
      walk(part, from, along, ray, (triangle) => {
        const reached = meetTriangle(positions, triangle * 9, from, along);
        if (!(reached > 0 && reached < ray.reach)) return;
        ray.reach = reached;
        // A normal goes to the world by the transpose of the inverse.
        const x = m[0] * normal[0] + m[1] * normal[1] + m[2] * normal[2];
        const y = m[4] * normal[0] + m[5] * normal[1] + m[6] * normal[2];
        const z = m[8] * normal[0] + m[9] * normal[1] + m[10] * normal[2];
        const front = x * direction[0] + y * direction[1] + z * direction[2] < 0;
        hit = { distance: reached, front, flatness: Math.abs(y) / Math.hypot(x, y, z), twoSided, entity };
      });
    });
    return hit;
  }

  /** Whether nothing stands between two points. */
  sees(from: Vec3, to: Vec3): boolean {
    return !this.cast(from, normalized(subtract(to, from)), distance(from, to));
  }
}

const withWords = (nodes: Float32Array): Nodes => ({ nodes, words: new Uint32Array(nodes.buffer) });

/** Calls `visit` with each item of each leaf that the ray passes through. It may shorten the ray. */
function walk(
  { nodes, words }: Nodes,
  from: Vec3,
  along: Vec3,
  ray: { reach: number },
  visit: (item: number) => void,
): void {
  // A ray in the plane of a box's side would otherwise give 0 × Infinity.
  const ix = 1 / (along[0] || 1e-30);
  const iy = 1 / (along[1] || 1e-30);
  const iz = 1 / (along[2] || 1e-30);
  // The slab test. The direction's sign says which of a box's sides the ray meets first.
  const nearX = ix < 0 ? 4 : 0;
  const nearY = iy < 0 ? 4 : 0;
  const nearZ = iz < 0 ? 4 : 0;
  const [x, y, z] = from;
  for (let at = 0; at < nodes.length; ) {
    const x0 = (nodes[at + nearX] - x) * ix;
    const x1 = (nodes[at + 4 - nearX] - x) * ix;
    const y0 = (nodes[at + 1 + nearY] - y) * iy;
    const y1 = (nodes[at + 5 - nearY] - y) * iy;
    const z0 = (nodes[at + 2 + nearZ] - z) * iz;
    const z1 = (nodes[at + 6 - nearZ] - z) * iz;
    const enter = Math.max(x0, y0, z0, 0);
    const leave = Math.min(x1, y1, z1, ray.reach);
    if (enter > leave * (1 + 1e-9)) {
      at = words[at + 3] * NODE_WORDS;
      continue;
    }
    const items = words[at + 7];
    for (let i = 0; i < (items & COUNT_MASK); i++) visit((items >>> COUNT_BITS) + i);
    at += NODE_WORDS;
  }
}

/** Of the triangle that `meetTriangle` was last given, not of unit length. */
const normal = new Float64Array(3);
/** Triangles overlap by this share, so that no ray slips along the edge between two. */
const OVERLAP = 1e-7;

/** How far along the ray a triangle is, by Cramer's rule as in Möller and Trumbore, or NaN if the ray misses it. */
function meetTriangle(p: Float32Array, at: number, from: Vec3, along: Vec3): number {
  const ax = p[at + 3] - p[at];
  const ay = p[at + 4] - p[at + 1];
  const az = p[at + 5] - p[at + 2];
  const bx = p[at + 6] - p[at];
  const by = p[at + 7] - p[at + 1];
  const bz = p[at + 8] - p[at + 2];
  const sx = from[0] - p[at];
  const sy = from[1] - p[at + 1];
  const sz = from[2] - p[at + 2];
  normal[0] = ay * bz - az * by;
  normal[1] = az * bx - ax * bz;
  normal[2] = ax * by - ay * bx;
  const scale = -1 / (along[0] * normal[0] + along[1] * normal[1] + along[2] * normal[2]);
  const qx = sy * along[2] - sz * along[1];
  const qy = sz * along[0] - sx * along[2];
  const qz = sx * along[1] - sy * along[0];
  const u = (bx * qx + by * qy + bz * qz) * scale;
  const v = -(ax * qx + ay * qy + az * qz) * scale;
  const inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP;
  return inside ? (sx * normal[0] + sy * normal[1] + sz * normal[2]) * scale : NaN;
}

import type { Mesh } from '../../scene/mesh.ts';
import { shareThread } from '../shareThread.ts';
import { buildBvh } from './bvh.ts';

/** A corner's two sets of texture coordinates, and its alpha. */
export const CORNER_FLOATS = 5;
const LEAF_TRIANGLES = 4;

/** One part of a mesh, in its own space, so that all its instances share it and moving one rebuilds nothing. */
export interface PartTree {
  nodes: Float32Array<ArrayBuffer>;
  /** Three corners a triangle, in the order of the leaves: their places in the mesh, and their positions. */
  vertices: Uint32Array;
  positions: Float32Array<ArrayBuffer>;
}

const trees = new WeakMap<Mesh, Promise<PartTree>[]>();

/** A build outlives the trace that asked for it, so a trace that is cancelled and started again loses no work. */
export function partTree(mesh: Mesh, part: number): Promise<PartTree> {
  const known = trees.get(mesh) ?? [];
  trees.set(mesh, known);
  known[part] ??= buildPartTree(mesh, part);
  return known[part];
}

async function buildPartTree(mesh: Mesh, part: number): Promise<PartTree> {
  const { firstIndex, indexCount } = mesh.parts[part];
  const indices = mesh.indices.subarray(firstIndex, firstIndex + indexCount);
  const { nodes, order } = await buildBvh(triangleBoxes(mesh.positions, indices), LEAF_TRIANGLES);
  await shareThread();
  return { nodes, ...sortedCorners(mesh.positions, indices, order) };
}

function sortedCorners(source: Float32Array, indices: Uint32Array, order: Uint32Array): Omit<PartTree, 'nodes'> {
  const vertices = new Uint32Array(indices.length);
  const positions = new Float32Array(indices.length * 3);
  for (let triangle = 0, corner = 0; triangle < order.length; triangle++) {
    for (let i = 0; i < 3; i++, corner++) {
      const vertex = indices[order[triangle] * 3 + i];
      vertices[corner] = vertex;
      for (let axis = 0; axis < 3; axis++) positions[corner * 3 + axis] = source[vertex * 3 + axis];
    }
  }
  return { vertices, positions };
}

function triangleBoxes(positions: Float32Array, indices: Uint32Array): Float32Array {
  const boxes = new Float32Array(indices.length * 2);
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[indices[corner] * 3 + axis];
      const b = positions[indices[corner + 1] * 3 + axis];
      const c = positions[indices[corner + 2] * 3 + axis];
      boxes[corner * 2 + axis] = Math.min(a, b, c);
      boxes[corner * 2 + axis + 3] = Math.max(a, b, c);
    }
  }
  return boxes;
}

/** What a cut-out needs to know of each corner. */
export function cornerAttributes({ uv0, uv1 = uv0, colors }: Mesh, { vertices }: PartTree): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(vertices.length * CORNER_FLOATS);
  vertices.forEach((vertex, corner) => {
    const at = corner * CORNER_FLOATS;
    for (let i = 0; i < 2; i++) {
      floats[at + i] = uv0?.[vertex * 2 + i] ?? 0;
      floats[at + 2 + i] = uv1?.[vertex * 2 + i] ?? 0;
    }
    floats[at + 4] = (colors?.[vertex * 4 + 3] ?? 255) / 255;
  });
  return floats;
}

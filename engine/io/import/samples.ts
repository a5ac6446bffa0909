import { Matrix4 } from 'three';
import type { Vec3 } from '../../math/vectors.ts';
import { add, cross, scaled, subtract, transformPoint } from '../../math/vectors.ts';
import type { SceneGraph } from '../../scene/graph.ts';
import { vectorAt } from './geometry.ts';

const SAMPLES = 512;

/** One triangle, in the world. */
export interface Sample {
  centre: Vec3;
  /** Its normal, not normalised. */
  facing: Vec3;
}

/** Triangles spread through a model's entities. None if it has no meshes. */
export function sampleTriangles(graph: SceneGraph): Sample[] {
  const drawn = graph.meshes.flatMap((mesh, index) => (mesh ? [{ mesh, index }] : []));
  return Array.from({ length: drawn.length > 0 ? SAMPLES : 0 }, (_, sample) => {
    const { mesh, index } = drawn[Math.floor((sample / SAMPLES) * drawn.length)];
    const matrix = graph.worldMatrix(index);
    // Multiples of the golden ratio spread evenly over a mesh, however few of them it gets.
    const first = 3 * Math.floor(((sample * 0.618034) % 1) * (mesh.indices.length / 3));
    const [a, b, c] = [0, 1, 2].map((i) => transformPoint(matrix, vectorAt(mesh.positions, mesh.indices[first + i])));
    const handedness = Math.sign(new Matrix4().fromArray(matrix).determinant());
    return {
      centre: scaled(add(add(a, b), c), 1 / 3),
      facing: scaled(cross(subtract(b, a), subtract(c, a)), handedness),
    };
  });
}

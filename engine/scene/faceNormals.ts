import { cross, dot, normalized, subtract, type Vec3 } from '../math/vectors.ts';
import type { Mesh, MeshInput } from './mesh.ts';

/** A copy in which each corner whose normal leans more than `radians` from its triangle's has the triangle's own. */
export function withFaceNormals(mesh: Mesh, radians: number): MeshInput {
  const vertexCount = mesh.positions.length / 3;
  const read = (values: Float32Array, vertex: number): Vec3 => [...values.subarray(vertex * 3, vertex * 3 + 3)] as Vec3;
  const indices = mesh.indices.slice();
  /** Corners share vertices, so a changed one gets a copy. */
  const copies: { vertex: number; normal: Vec3 }[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((i) => read(mesh.positions, indices[first + i]));
    const normal = normalized(cross(subtract(b, a), subtract(c, a)), read(mesh.normals, indices[first]));
    for (let corner = first; corner < first + 3; corner++) {
      const vertex = indices[corner];
      if (dot(normalized(read(mesh.normals, vertex)), normal) >= Math.cos(radians)) continue;
      indices[corner] = vertexCount + copies.push({ vertex, normal }) - 1;
    }
  }

  function extended<Values extends Float32Array | Uint32Array | Uint8Array>(
    values: Values,
    create: new (length: number) => Values,
  ): Values {
    const width = values.length / vertexCount;
    const result = new create((vertexCount + copies.length) * width);
    result.set(values);
    for (const [i, { vertex }] of copies.entries())
      result.copyWithin((vertexCount + i) * width, vertex * width, (vertex + 1) * width);
    return result;
  }
  const normals = extended(mesh.normals, Float32Array);
  for (const [i, { normal }] of copies.entries()) normals.set(normal, (vertexCount + i) * 3);
  return {
    positions: extended(mesh.positions, Float32Array),
    normals,
    uv0: mesh.uv0 && extended(mesh.uv0, Float32Array),
    uv1: mesh.uv1 && extended(mesh.uv1, Float32Array),
    colors: mesh.colors && extended(mesh.colors, Uint8Array),
    skin: mesh.skin && {
      ...mesh.skin,
      joints: extended(mesh.skin.joints, Uint32Array),
      weights: extended(mesh.skin.weights, Float32Array),
    },
    morphs: mesh.morphs?.map((target) => ({
      positions: extended(target.positions, Float32Array),
      normals: extended(target.normals, Float32Array),
    })),
    faceted: mesh.faceted,
    indices,
    partSizes: mesh.parts.map(({ indexCount }) => indexCount),
  };
}

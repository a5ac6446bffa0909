import type { Mesh } from '../../scene/mesh.ts';
import { leftHanded, numbers } from './blitzText.ts';

/** Blitz's indices are 16-bit. */
const MAX_VERTICES = 65_535;

export interface BlitzMesh {
  /** The `Data` statements that `ReadMesh` reads. */
  data: string[];
  /** For each surface, the part of the mesh whose material it takes. */
  surfaceParts: number[];
}

export const READ_MESH = `Function ReadMesh(parent)
	Local mesh = CreateMesh(parent)
	Read surfaces
	For s = 1 To surfaces
		surface = CreateSurface(mesh)
		Read vertices, triangles
		For v = 0 To vertices - 1
			Read x#, y#, z#, nx#, ny#, nz#
			AddVertex surface, x#, y#, z#
			VertexNormal surface, v, nx#, ny#, nz#
		Next
		For t = 1 To triangles
			Read a, b, c
			AddTriangle surface, a, b, c
		Next
	Next
	Return mesh
End Function`;

export function blitzMesh({ parts, indices, positions, normals }: Mesh): BlitzMesh {
  const surfaces: string[][] = [];
  const surfaceParts: number[] = [];
  const vector = (values: Float32Array, vertex: number): string => numbers(leftHanded(values.subarray(vertex * 3)));

  parts.forEach(({ firstIndex, indexCount }, part) => {
    for (let at = firstIndex; at < firstIndex + indexCount; ) {
      const renumbered = new Map<number, number>();
      const local = (vertex: number): number => {
        if (!renumbered.has(vertex)) renumbered.set(vertex, renumbered.size);
        return renumbered.get(vertex) ?? 0;
      };
      const triangles: string[] = [];
      for (; at < firstIndex + indexCount && renumbered.size + 3 <= MAX_VERTICES; at += 3) {
        // Clockwise triangles face front.
        triangles.push(`Data ${local(indices[at])}, ${local(indices[at + 2])}, ${local(indices[at + 1])}`);
      }
      const vertices = [...renumbered.keys()].map(
        (vertex) => `Data ${vector(positions, vertex)}, ${vector(normals, vertex)}`,
      );
      surfaces.push([`Data ${vertices.length}, ${triangles.length}`, ...vertices, ...triangles]);
      surfaceParts.push(part);
    }
  });
  return { data: [`Data ${surfaces.length}`, ...surfaces.flat()], surfaceParts };
}

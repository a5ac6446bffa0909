import { countVertices, type Mesh } from '../../scene/mesh.ts';

/**
 * A provoking-vertex index buffer. Its indices name corners of the triangle list, counted from `firstIndex`, and not
 * vertices. Each triangle starts with its own first corner, so a flat value from that corner tells a fragment which
 * triangle it is of. The other two take the nearest first corner of the same part with the same vertex, where there is
 * one, so that the GPU can still reuse its work.
 */
export function provokingIndices(mesh: Mesh, firstIndex: number): Uint32Array<ArrayBuffer> {
  const { indices } = mesh;
  const corners = new Uint32Array(indices.length);
  // By vertex. Parts are taken in order, so a corner before the part's start is left over from another.
  const [next, previous] = [0, 1].map(() => new Int32Array(countVertices(mesh)).fill(-1));
  for (const { firstIndex: start, indexCount } of mesh.parts) {
    // Backwards, each finds the next first corner with its vertex, or else the vertex's last use.
    for (let corner = start + indexCount - 1; corner >= start; corner--) {
      const vertex = indices[corner];
      if (corner % 3 === 0 || next[vertex] < start) next[vertex] = corner;
      corners[corner] = next[vertex];
    }
    for (let corner = start; corner < start + indexCount; corner++) {
      const vertex = indices[corner];
      if (corner % 3 === 0) previous[vertex] = corner;
      const before = previous[vertex];
      const after = corners[corner];
      const nearer = before >= start && (after % 3 !== 0 || corner - before < after - corner);
      corners[corner] = firstIndex + (nearer ? before : after);
    }
  }
  return corners;
}

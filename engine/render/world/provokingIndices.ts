/**
 * A provoking-vertex index buffer. Its indices name corners of the triangle list, and not vertices. Each triangle starts
 * with its own first corner, so a flat value from that corner tells a fragment which triangle it is of. The other two
 * take the nearest first corner with the same vertex, where there is one, so that the GPU can still reuse its work.
 */
export function provokingIndices(indices: Uint32Array, vertexCount: number): Uint32Array<ArrayBuffer> {
  const corners = new Uint32Array(indices.length);
  const known = new Int32Array(vertexCount).fill(-1);
  // Backwards, each finds the next first corner with its vertex, or else the vertex's last use.
  for (let corner = indices.length - 1; corner >= 0; corner--) {
    const vertex = indices[corner];
    if (corner % 3 === 0 || known[vertex] < 0) known[vertex] = corner;
    corners[corner] = known[vertex];
  }
  known.fill(-1);
  for (let corner = 0; corner < indices.length; corner++) {
    const vertex = indices[corner];
    const [before, after] = [known[vertex], corners[corner]];
    if (corner % 3 === 0) known[vertex] = corner;
    else if (before >= 0 && (after % 3 !== 0 || corner - before < after - corner)) corners[corner] = before;
  }
  return corners;
}

import { type Bounds, distanceToBounds, emptyBounds, includePoint, isEmptyBounds } from '../scene/bounds.ts';
import { SceneGraph } from '../scene/graph.ts';
import type { Mat4 } from '../scene/math.ts';
import type { Mesh } from '../scene/mesh.ts';
import type { Scene } from '../scene/schema.ts';

/** What `shadowscope info --json` prints. */
export interface ContentSummary {
  /** Every instance counts. */
  triangles: number;
  lights: number;
  /** The world box about the vertices that triangles use. Both corners are the origin if there are none. */
  bounds: Bounds;
}

/** A file's own content, hidden entities included. `added` lists the entities and lights that an import made up. */
export function describeContent({ scene, added = [] }: { scene: Scene; added?: readonly string[] }): ContentSummary {
  const graph = new SceneGraph(scene);
  const bounds = emptyBounds();
  let triangles = 0;
  graph.meshes.forEach((mesh, index) => {
    if (!mesh || added.includes(scene.entities[index].id)) return;
    triangles += mesh.indices.length / 3;
    // The graph's box is loose about a turned mesh, so it can only show that the vertices need not be visited.
    const { min, max } = graph.worldBounds(index);
    if (distanceToBounds(bounds, min) > 0 || distanceToBounds(bounds, max) > 0) {
      includeVertices(bounds, mesh, graph.worldMatrix(index));
    }
  });
  return {
    triangles,
    lights: scene.lights.filter(({ id }) => !added.includes(id)).length,
    bounds: isEmptyBounds(bounds) ? { min: [0, 0, 0], max: [0, 0, 0] } : bounds,
  };
}

function includeVertices(bounds: Bounds, { positions, indices }: Mesh, m: Mat4): void {
  const point = new Float64Array(3);
  for (const index of indices) {
    const at = index * 3;
    for (let row = 0; row < 3; row++) {
      point[row] =
        m[row] * positions[at] + m[4 + row] * positions[at + 1] + m[8 + row] * positions[at + 2] + m[12 + row];
    }
    includePoint(bounds, point);
  }
}

import { type Bounds, distanceToBounds, emptyBounds, includeIndexed } from '../math/bounds.ts';
import { distance } from '../math/vectors.ts';
import { deforms } from '../scene/deform.ts';
import { SceneGraph } from '../scene/graph.ts';
import type { Mesh } from '../scene/mesh.ts';
import { resolveMesh } from '../scene/primitives.ts';
import type { Scene } from '../scene/schema.ts';
import { checkLimit } from './limits.ts';

/** What `shadowscope info --json` prints. */
export interface ContentSummary {
  /** Every instance counts. */
  triangles: number;
  lights: number;
  /** The world bounding box of the vertices that triangles use. Both corners are the origin if there are none. */
  bounds: Bounds;
}

/** A file's own content, hidden entities included. `added` lists the entities and lights that an import added. */
export function describeContent({ scene, added = [] }: { scene: Scene; added?: readonly string[] }): ContentSummary {
  const { triangles, bounds } = measureMeshes(new SceneGraph(scene), added);
  return { triangles, lights: scene.lights.filter(({ id }) => !added.includes(id)).length, bounds };
}

/** Throws an `InputError` past the limit. */
export function countTriangles(instances: readonly (Mesh | undefined)[]): number {
  const triangles = instances.reduce((sum, mesh) => sum + (mesh?.indices.length ?? 0) / 3, 0);
  checkLimit('drawnTriangles', triangles, 'The scene');
  return triangles;
}

/** Throws an `InputError` if posing the skinned and morphed meshes would be too much. */
export function checkPosedVertices({ entities, assets }: Pick<Scene, 'entities' | 'assets'>, subject: string): void {
  const numbers = entities.filter(deforms).map(({ mesh }) => resolveMesh(mesh, assets)?.positions.length ?? 0);
  checkLimit('posedVertices', numbers.reduce((sum, count) => sum + count, 0) / 3, subject);
}

/** Each entity's level, by index, with parents before their children. A root's is 1. */
export function hierarchyDepths(graph: SceneGraph): Map<number, number> {
  const roots = [...graph.entities.keys()].filter((index) => graph.parentOf(index) < 0);
  const depths = new Map<number, number>();
  for (const index of graph.withDescendants(roots)) depths.set(index, (depths.get(graph.parentOf(index)) ?? 0) + 1);
  return depths;
}

export function measureMeshes(graph: SceneGraph, skipped: readonly string[] = []): Omit<ContentSummary, 'lights'> {
  const drawn = graph.meshes.flatMap((mesh, index) =>
    mesh && !skipped.includes(graph.entities[index].id) ? [{ mesh, index }] : [],
  );
  if (drawn.length === 0) return { triangles: 0, bounds: { min: [0, 0, 0], max: [0, 0, 0] } };
  const triangles = countTriangles(drawn.map(({ mesh }) => mesh));

  // The graph's box of a rotated mesh is conservative, so it serves only to skip meshes that lie inside the bounds.
  // Taking the outermost meshes first lets nearly all the rest be skipped.
  const outermost = [0, 1, 2, 3, 4, 5].map((side) => {
    const reach = ({ index }: { index: number }): number => graph.boxes[index * 6 + side] * (side < 3 ? -1 : 1);
    return drawn.reduce((best, item) => (reach(item) > reach(best) ? item : best));
  });
  const bounds = emptyBounds();
  for (const { mesh, index } of new Set([...outermost, ...drawn])) {
    const { min, max } = graph.worldBounds(index);
    const tolerance = distance(min, max) * 1e-9;
    if (distanceToBounds(bounds, min) > tolerance || distanceToBounds(bounds, max) > tolerance) {
      includeIndexed(bounds, mesh.positions, mesh.indices, graph.worldMatrix(index));
    }
  }
  return { triangles, bounds };
}

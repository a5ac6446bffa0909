import { Box3, BufferAttribute, BufferGeometry, DoubleSide, type Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { type Mesh, partMaterial, type Scene } from '../../../engine/index.ts';
import { sceneGraph } from '../../editor/graph.ts';
import { worldMatrix } from '../../editor/transform.ts';

export interface Hit {
  /** Of the entity, in the scene. */
  index: number;
  point: Vector3;
  distance: number;
}

const trees = new WeakMap<Mesh, MeshBVH>();

/** Built the first time that a ray reaches the mesh's box. Indirect, because the renderer shares the indices. */
function treeOf(mesh: Mesh): MeshBVH {
  if (!trees.has(mesh)) {
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(mesh.positions, 3))
      .setIndex(new BufferAttribute(mesh.indices, 1));
    trees.set(mesh, new MeshBVH(geometry, { indirect: true }));
  }
  return trees.get(mesh) as MeshBVH;
}

/** The nearest surface that the picture shows along a ray: back faces count only on two-sided materials. */
export function pickEntity(scene: Scene, ray: Ray): Hit | null {
  let nearest: Hit | null = null;
  for (const { index, distance } of boxesAlong(scene, ray)) {
    if (nearest && nearest.distance < distance) break;
    const hit = hitEntity(scene, index, ray);
    if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
  }
  return nearest;
}

function boxesAlong(scene: Scene, ray: Ray): Omit<Hit, 'point'>[] {
  const { boxes, meshes, shown } = sceneGraph(scene);
  const box = new Box3();
  const entry = new Vector3();
  const found: Omit<Hit, 'point'>[] = [];
  for (let index = 0; index < meshes.length; index++) {
    if (!meshes[index] || !shown[index]) continue;
    box.min.fromArray(boxes, index * 6);
    box.max.fromArray(boxes, index * 6 + 3);
    if (box.containsPoint(ray.origin)) found.push({ index, distance: 0 });
    else if (ray.intersectBox(box, entry)) found.push({ index, distance: entry.distanceTo(ray.origin) });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

function hitEntity(scene: Scene, index: number, ray: Ray): Hit | undefined {
  const mesh = sceneGraph(scene).meshes[index] as Mesh;
  const worldFromLocal = worldMatrix(scene, index);
  const localRay = ray.clone().applyMatrix4(worldFromLocal.clone().invert());
  const first = treeOf(mesh)
    .raycast(localRay, DoubleSide)
    .sort((a, b) => a.distance - b.distance)
    .find(({ face, faceIndex }) => {
      const part = mesh.parts.findLastIndex(({ firstIndex }) => firstIndex <= (faceIndex ?? 0) * 3);
      return (face?.normal.dot(localRay.direction) ?? 0) < 0 || partMaterial(scene.entities[index], part).twoSided;
    });
  const point = first?.point.applyMatrix4(worldFromLocal);
  return point && { index, point, distance: point.distanceTo(ray.origin) };
}

import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Matrix3, Plane, type Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { type Mesh, partMaterial, type Scene } from '../../engine/index.ts';
import { getScene } from './document.ts';
import { sceneGraph } from './graph.ts';
import { worldMatrix } from './transform.ts';
import { cutawayPlane, useView } from './view.ts';

export interface Hit {
  /** Of the entity, in the scene. */
  index: number;
  point: Vector3;
  distance: number;
  /** Of the triangle, on the side that the ray came from. */
  normal: Vector3;
}

export interface PickOptions {
  /** How far the ray reaches. */
  far?: number;
  /** Counts every back face too, as a body that moves does. */
  solid?: boolean;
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
export function pickEntity(scene: Scene, ray: Ray, { far = Infinity, solid = false }: PickOptions = {}): Hit | null {
  let nearest: Hit | null = null;
  for (const { index, distance } of boxesAlong(scene, ray)) {
    const reach: number = nearest?.distance ?? far;
    if (reach < distance) break;
    const hit = hitEntity(scene, index, ray, solid);
    if (hit && hit.distance < reach) nearest = hit;
  }
  return nearest;
}

/** Like `pickEntity` in the open scene, but it passes through what the cutaway hides. */
export function pickVisible(ray: Ray): Hit | null {
  const cut = cutawayPlane(useView.getState().cutaway);
  if (!cut) return pickEntity(getScene(), ray);
  const plane = new Plane(new Vector3(...cut.normal), -cut.offset);
  const crossing = ray.distanceToPlane(plane);
  if (plane.distanceToPoint(ray.origin) <= 0) return pickEntity(getScene(), ray, { far: crossing || Infinity });
  if (crossing === null) return null;
  const hit = pickEntity(getScene(), ray.clone().recast(crossing));
  return hit && { ...hit, distance: hit.distance + crossing };
}

function boxesAlong(scene: Scene, ray: Ray): Pick<Hit, 'index' | 'distance'>[] {
  const { boxes, meshes, shown } = sceneGraph(scene);
  const box = new Box3();
  const entry = new Vector3();
  const found: Pick<Hit, 'index' | 'distance'>[] = [];
  for (let index = 0; index < meshes.length; index++) {
    if (!meshes[index] || !shown[index]) continue;
    box.min.fromArray(boxes, index * 6);
    box.max.fromArray(boxes, index * 6 + 3);
    if (box.containsPoint(ray.origin)) found.push({ index, distance: 0 });
    else if (ray.intersectBox(box, entry)) found.push({ index, distance: entry.distanceTo(ray.origin) });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

function hitEntity(scene: Scene, index: number, ray: Ray, solid: boolean): Hit | undefined {
  const mesh = sceneGraph(scene).meshes[index] as Mesh;
  const worldFromLocal = worldMatrix(scene, index);
  const localRay = ray.clone().applyMatrix4(worldFromLocal.clone().invert());
  const first = treeOf(mesh)
    .raycast(localRay, DoubleSide)
    .sort((a, b) => a.distance - b.distance)
    .find(({ face, faceIndex }) => {
      if (solid) return true;
      const part = mesh.parts.findLastIndex(({ firstIndex }) => firstIndex <= (faceIndex ?? 0) * 3);
      return (face?.normal.dot(localRay.direction) ?? 0) < 0 || partMaterial(scene.entities[index], part).twoSided;
    });
  if (!first?.face) return undefined;
  const point = first.point.applyMatrix4(worldFromLocal);
  const normal = first.face.normal.applyNormalMatrix(new Matrix3().getNormalMatrix(worldFromLocal));
  if (normal.dot(ray.direction) > 0) normal.negate();
  return { index, point, normal, distance: point.distanceTo(ray.origin) };
}

import { BufferAttribute, BufferGeometry, DoubleSide, Matrix3, Matrix4, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Vec3 } from '../math/vectors.ts';
import type { SceneGraph } from './graph.ts';
import type { Mesh } from './mesh.ts';

export interface RayHit {
  /** Of the entity, in the scene. */
  index: number;
  part: number;
  position: Vec3;
  /** Of the triangle, on the side that the ray came from. */
  normal: Vec3;
  isFront: boolean;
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

/** The shown meshes whose boxes a ray meets, the nearest first, by the slab test. */
function boxesAlong(
  { boxes, meshes, shown }: SceneGraph,
  origin: Vec3,
  direction: Vec3,
  far: number,
): [number, number][] {
  const found: [index: number, entry: number][] = [];
  const inverse = direction.map((part) => 1 / (part || 1e-30));
  for (let index = 0; index < meshes.length; index++) {
    if (!meshes[index] || !shown[index]) continue;
    let [entry, exit] = [0, far];
    for (let axis = 0; axis < 3 && entry <= exit; axis++) {
      const low = (boxes[index * 6 + axis] - origin[axis]) * inverse[axis];
      const high = (boxes[index * 6 + 3 + axis] - origin[axis]) * inverse[axis];
      entry = Math.max(entry, Math.min(low, high));
      exit = Math.min(exit, Math.max(low, high) * (1 + 1e-9));
    }
    if (entry <= exit) found.push([index, entry]);
  }
  return found.sort((a, b) => a[1] - b[1]);
}

function hitsOn(graph: SceneGraph, index: number, ray: Ray): RayHit[] {
  const mesh = graph.meshes[index] as Mesh;
  const worldFromLocal = new Matrix4().fromArray(graph.worldMatrix(index));
  const localRay = ray.clone().applyMatrix4(worldFromLocal.clone().invert());
  return treeOf(mesh)
    .raycast(localRay, DoubleSide)
    .map(({ point, face, faceIndex }) => {
      const normal = face?.normal ?? new Vector3();
      const isFront = normal.dot(localRay.direction) < 0;
      normal.applyNormalMatrix(new Matrix3().getNormalMatrix(worldFromLocal)).multiplyScalar(isFront ? 1 : -1);
      point.applyMatrix4(worldFromLocal);
      const part = mesh.parts.findLastIndex(({ firstIndex }) => firstIndex <= (faceIndex ?? 0) * 3);
      return {
        index,
        part,
        isFront,
        position: point.toArray(),
        normal: normal.toArray(),
        distance: point.distanceTo(ray.origin),
      };
    });
}

/** The nearest triangle that `accept` allows, on either side, on the CPU. `direction` has unit length. */
export function castRay(
  graph: SceneGraph,
  origin: Vec3,
  direction: Vec3,
  far: number,
  accept: (hit: RayHit) => boolean,
): RayHit | null {
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction));
  let nearest: RayHit | null = null;
  for (const [index, entry] of boxesAlong(graph, origin, direction, far)) {
    if (nearest && nearest.distance < entry) break;
    for (const hit of hitsOn(graph, index, ray))
      if (hit.distance <= (nearest?.distance ?? far) && accept(hit)) nearest = hit;
  }
  return nearest;
}

import { Plane, type Ray, Vector3 } from 'three';
import { castRay, partMaterial, type RayHit, type Scene } from '../../engine/index.ts';
import { getScene } from './document.ts';
import { sceneGraph } from './graph.ts';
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

/** The nearest surface that the picture shows along a ray: back faces count only on two-sided materials. */
export function pickEntity(scene: Scene, ray: Ray, { far = Infinity, solid = false }: PickOptions = {}): Hit | null {
  const counts = ({ index, part, isFront }: RayHit): boolean =>
    solid || isFront || partMaterial(scene.entities[index], part).twoSided;
  const hit = castRay(sceneGraph(scene), ray.origin.toArray(), ray.direction.toArray(), far, counts);
  return (
    hit && {
      index: hit.index,
      distance: hit.distance,
      point: new Vector3(...hit.position),
      normal: new Vector3(...hit.normal),
    }
  );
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

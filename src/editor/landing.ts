import { MathUtils, Ray, Vector3 } from 'three';
import { heightAtTarget } from '../../engine/index.ts';
import { getScene } from './document.ts';
import { pickEntity, pickVisible } from './picking.ts';
import { currentSight } from './travel.ts';
import { getViewCamera } from './view.ts';

/** Where new things go: the surface in the middle of the picture, or the camera's target if there is none. */
export interface Landing {
  point: Vector3;
  /** Toward the camera's side of the surface. */
  normal: Vector3;
  /** A round length of about a tenth of the picture's height there, whatever the scene's unit. */
  size: number;
  /** From the point to the camera. */
  back: Vector3;
}

/** A light keeps this share of the way to an obstacle. */
const CLEARANCE = 0.7;

export function findLanding(): Landing {
  const camera = getViewCamera();
  const { eye, sight } = currentSight();
  const hit = pickVisible(new Ray(eye, sight.clone().normalize()).recast(camera.near));
  const point = hit?.point ?? eye.clone().add(sight);
  const viewHeight = heightAtTarget({ ...camera, target: point.toArray() });
  const size = MathUtils.clamp(Number((viewHeight / 10).toPrecision(1)), 1e-4, 1e6);
  return { point, normal: hit?.normal ?? new Vector3(0, 1, 0), size, back: eye.sub(point) };
}

/** The centre of an upright box with these half sides, when it touches the surface from the front. */
export function restingCentre({ point, normal }: Landing, half: Vector3): Vector3 {
  const reach = Math.abs(normal.x) * half.x + Math.abs(normal.y) * half.y + Math.abs(normal.z) * half.z;
  return point.clone().addScaledVector(normal, reach);
}

/** A place above and in front of the surface, from which a light reaches it, and which the camera can see. */
export function lampPosition({ point, normal, size, back }: Landing): Vector3 {
  const start = point.clone().addScaledVector(normal, size / 100);
  const toCamera = back.clone().normalize();
  const aside = new Vector3(toCamera.z, 0, -toCamera.x).normalize();
  const clearAlong = (offset: Vector3): Vector3 => {
    const ray = new Ray(start, offset.clone().normalize());
    const obstacle = pickEntity(getScene(), ray, { solid: true, far: offset.length() / CLEARANCE });
    return ray.at(obstacle ? obstacle.distance * CLEARANCE : offset.length(), new Vector3());
  };
  const eye = point.clone().add(back);
  const isSeen = (place: Vector3): boolean => {
    const hit = pickVisible(new Ray(eye, place.clone().sub(eye).normalize()));
    return !hit || hit.distance > place.distanceTo(eye);
  };
  // Off to one side, so that the camera sees the shadows that it casts.
  const rise = normal
    .clone()
    .multiplyScalar(2)
    .add(toCamera)
    .addScaledVector(new Vector3(0, 1, 0), 1 - Math.abs(normal.y));
  const places = [1, -1].map((side) =>
    clearAlong(
      rise
        .clone()
        .addScaledVector(aside, 1.4 * side)
        .multiplyScalar(size),
    ),
  );
  const roomy = places.find((place) => isSeen(place) && place.distanceTo(point) > size);
  return roomy ?? clearAlong(toCamera.multiplyScalar(Math.min(3 * size, back.length() / 2)));
}

import type { Frustum } from '../../../math/frustum.ts';
import { add, distance, dot, normalized, RADIANS, scaled, subtract, type Vec3 } from '../../../math/vectors.ts';
import type { Light } from '../../../scene/schema.ts';
import { coneAngle } from './fitLocal.ts';

interface Sphere {
  centre: Vec3;
  radius: number;
}

/** The smallest sphere about a light's reach. For a narrow cone it passes through the apex and the rim. */
function boundingSphere(light: Light): Sphere {
  const { position, range } = light;
  if (light.type === 'point') return { centre: position, radius: range };
  const angle = coneAngle(light) * RADIANS;
  const wide = coneAngle(light) > 45;
  const radius = wide ? range * Math.sin(angle) : range / (2 * Math.cos(angle));
  const ahead = wide ? range * Math.cos(angle) : radius;
  return { centre: add(position, scaled(normalized(light.direction), ahead)), radius };
}

/** Tests one plane at a time, so a sphere just outside a corner counts as in view. */
function inView(camera: Frustum, { centre, radius }: Sphere): boolean {
  const offset = subtract(centre, camera.eye);
  const depth = dot(offset, camera.forward);
  const pastSide = (axis: Vec3, half: number): number => {
    const across = Math.abs(dot(offset, axis));
    return camera.perspective ? (across - half * depth) / Math.hypot(1, half) : across - half;
  };
  const sides = [pastSide(camera.right, camera.halfWidth), pastSide(camera.up, camera.halfHeight)];
  return Math.max(camera.near - depth, depth - camera.far, ...sides) < radius;
}

/** The share of the picture's height that a spot or omni light's reach spans, at most 1. Null if it is out of view. */
export function screenSize(camera: Frustum, light: Light): number | null {
  const sphere = boundingSphere(light);
  if (!inView(camera, sphere)) return null;
  if (!camera.perspective) return Math.min(sphere.radius / camera.halfHeight, 1);
  const sine = sphere.radius / distance(camera.eye, sphere.centre);
  return sine >= 1 ? 1 : Math.min(Math.tan(Math.asin(sine)) / camera.halfHeight, 1);
}

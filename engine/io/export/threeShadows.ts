import { type Bounds, boundsCentre, isEmptyBounds } from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { clamp, distance, RADIANS } from '../../math/vectors.ts';
import type { PosedScene } from '../../scene/pose.ts';
import type { Light } from '../../scene/schema.ts';
import type { LightVerdict } from '../../shadows/plan.ts';
import { MAX_SPOT_SHADOW_ANGLE } from '../../shadows/rules/blitz3d/fit.ts';

export interface Sphere {
  centre: Vec3;
  radius: number;
}

/** What a directional light's one map covers: the whole scene, or if that is larger, the shadow distance about the target. */
export function shadowedSphere({ settings, camera }: PosedScene, bounds: Bounds): Sphere {
  const radius = isEmptyBounds(bounds) ? Infinity : distance(bounds.min, bounds.max) / 2;
  return radius > 0 && radius <= settings.shadowDistance
    ? { centre: boundsCentre(bounds), radius }
    : { centre: camera.target, radius: settings.shadowDistance };
}

/** Where another engine's falloff or bias is made to agree with ours: about as far as the camera's target. */
export function typicalDistance({ camera }: PosedScene, light: Light): number {
  return clamp(distance(light.position, camera.target), light.range / 10, light.range / 2);
}

export interface ThreeShadow {
  near: number;
  far: number;
  /** In the map's depth, from 0 to 1. */
  bias: number;
  /** In metres. */
  normalBias: number;
}

/** Our biases are in texels and metres; three.js wants metres and depth. */
export function threeShadow(
  scene: PosedScene,
  light: Light,
  { resolution }: LightVerdict,
  sphere: Sphere,
): ThreeShadow {
  const { depthBias, normalBias } = light.shadows;
  if (light.type === 'directional') {
    // The light stands two radii from the centre, so that casters just outside the sphere still cast.
    const far = 3 * sphere.radius;
    return { near: 0, far, bias: -depthBias / far, normalBias: (normalBias * 2 * sphere.radius) / resolution };
  }
  const [near, far] = [light.range / 200, light.range];
  const at = typicalDistance(scene, light);
  const slope = light.type === 'spot' ? Math.tan(Math.min(light.outerAngle, MAX_SPOT_SHADOW_ANGLE) * RADIANS) : 1;
  // Perspective depth is far × (1 − near ÷ z) ÷ (far − near); this is its derivative.
  const depthPerMetre = (near * far) / ((far - near) * at * at);
  return { near, far, bias: -depthBias * depthPerMetre, normalBias: (normalBias * 2 * slope * at) / resolution };
}

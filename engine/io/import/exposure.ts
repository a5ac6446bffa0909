import type { Vec3 } from '../../math/vectors.ts';
import { clamp, distance, dot, normalized, RADIANS, subtract } from '../../math/vectors.ts';
import type { Posed } from '../../scene/pose.ts';
import type { Light } from '../../scene/schema.ts';
import type { Sample } from './samples.ts';

/** The percentile of illuminance that is exposed as white. Brighter samples lie close to a lamp. */
const WHITE_PERCENTILE = 0.75;

/**
 * The exposure at which a white surface of the model, facing the lights, is about white. Files give anything from a
 * thousandth of a lux to full daylight. It is 1 wherever that is near enough.
 */
export function fitExposure(
  model: { lights: Posed<Light>[]; unranged: Set<string> },
  samples: readonly Sample[],
  size: number,
): number {
  const lights = model.lights.filter(({ enabled }) => enabled);
  if (lights.length === 0) return 1;
  const luxAt = (point: Vec3): number =>
    lights.reduce((sum, light) => sum + illuminance(light, point, size / 100, model.unranged.has(light.id)), 0);
  const points: Vec3[] = samples.length > 0 ? samples.map(({ centre }) => centre) : [[0, 0, 0]];
  const lit = points
    .map(luxAt)
    .filter((lux) => lux > 0)
    .sort((a, b) => a - b);
  if (lit.length === 0) return 1;
  const exposure = Math.PI / lit[Math.floor(lit.length * WHITE_PERCENTILE)];
  return exposure > 0.5 && exposure < 2 ? 1 : clamp(Number(exposure.toPrecision(2)), 1e-18, 1e9);
}

function illuminance(light: Light, point: Vec3, nearest: number, endless: boolean): number {
  const brightest = light.intensity * Math.max(...light.color);
  if (light.type === 'directional') return brightest;
  const metres = distance(point, light.position);
  const alongAxis = dot(normalized(subtract(point, light.position)), normalized(light.direction));
  const outsideCone = light.type === 'spot' && alongAxis < Math.cos(light.outerAngle * RADIANS);
  return outsideCone || (!endless && metres > light.range) ? 0 : brightest / Math.max(metres, nearest) ** 2;
}

import { clamp, distance, dot, subtract } from '../math/vectors.ts';
import type { Camera, Light } from '../scene/schema.ts';
import type { ShadowView } from './plan.ts';
import type { MapScale } from './rules/presentation.ts';

/** The scale of a source's map at the point that the camera looks at. */
export function mapScale({ position, target }: Camera, light: Light, views: ShadowView[]): MapScale {
  if (light.type !== 'directional') {
    const depth = clamp(distance(light.position, target), light.range / 10, light.range);
    return { view: views[0], depth, texelSize: views[0].texelSize * depth };
  }
  const view = views.find(({ slice }) => slice && slice.to >= distance(position, target)) ?? views[views.length - 1];
  return { view, depth: dot(subtract(target, view.eye), view.forward), texelSize: view.texelSize };
}

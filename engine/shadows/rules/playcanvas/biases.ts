import type { Light } from '../../../scene/schema.ts';
import { type Casting, PLAIN_CASTING } from '../../casting.ts';

/** The polygon offset of a directional or spot light: both its constant and its slope factor. */
export const polygonOffset = ({ shadows }: Light): number => 10 * shadows.playcanvas.shadowBias;

/** The share of its range that an omni light takes off a receiver's distance. */
export const radialBias = ({ shadows }: Light): number => shadows.playcanvas.shadowBias / 100;

/** The share of its depth range that a directional light takes off a receiver's depth, whatever the settings. */
export const DIRECTIONAL_BIAS = 0.0001;

/** Faces are culled as in the picture. An omni light writes its own depth, which no polygon offset reaches. */
export function casting(light: Light): Casting {
  const offset = light.type === 'point' ? 0 : polygonOffset(light);
  return {
    ...PLAIN_CASTING,
    faces: 'front',
    blended: 'solid',
    rowsUpward: true,
    // WebGPU takes whole units. A unit is the last bit of a float.
    depthBias: Math.floor(offset),
    slopeBias: offset,
  };
}

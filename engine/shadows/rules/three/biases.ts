import { clamp, distance, RADIANS } from '../../../math/vectors.ts';
import type { Light, Settings } from '../../../scene/schema.ts';
import type { ShadowScene } from '../../plan.ts';
import type { Biases, LookupSettings, ShadowRules } from '../shadowRules.ts';
import { MAX_HALF_ANGLE } from './fit.ts';
import { changedLight, filterOf, isLegacy, lampFar, TYPE_NAMES } from './setup.ts';

/** In texels. Where back faces cast, a bias above zero closes the gap at a contact. */
const SWEPT_NORMAL_BIASES = [0, 0.5, 1, 1.5, 2, 3, 5];
const SWEPT_DEPTH_BIASES = [0, -0.5, -2, -6, 1];

/** As a person would write it. */
export const toFigures = (value: number, figures = 2): number => Number(value.toPrecision(figures)) + 0;

/** A spot or point light's texel at one metre along the axis. */
export function texelPerMetre({ type, outerAngle, shadows }: Light): number {
  const { mapSize, focus } = shadows.three;
  if (type === 'point') return 2 / mapSize[0];
  return (2 * Math.tan(Math.min(outerAngle * focus, MAX_HALF_ANGLE) * RADIANS)) / mapSize[1];
}

/** The metres that a `bias` of 1 stands for, at a depth from a spot or point light. */
export function metresPerBias(legacy: boolean, light: Light, depth: number): number {
  const { camera, cascades, csm } = light.shadows.three;
  const positive = (metres: number): number => (metres > 0 && Number.isFinite(metres) ? metres : 1);
  if (light.type === 'directional') {
    if (cascades === 'csm') return positive(csm.lightFar - csm.lightNear);
    // SunLight's depth range follows the view: its reach for casters, and about as much again for the slice.
    return positive(cascades === 'sun' && !legacy ? 2 * camera.far : camera.far - camera.near);
  }
  const far = lampFar(light);
  const span = far - camera.near;
  // Perspective depth is far × (1 − near ÷ z) ÷ (far − near), and this is one over its derivative.
  return positive(legacy && light.type === 'point' ? span : (depth * depth * span) / (far * camera.near));
}

/** How far from a spot or point light the camera looks. */
export const typicalDepth = ({ camera }: Pick<ShadowScene, 'camera'>, light: Light): number =>
  clamp(distance(light.position, camera.target), light.shadows.three.unlimited ? 0 : light.range / 10, lampFar(light));

/** How many texels from the lookup a filter's taps carry weight. */
export function filterReach(settings: Settings, light: Light): number {
  const filter = filterOf(settings, light);
  if (filter === 'basic') return 0.75;
  return filter === 'pcf-soft' && light.type !== 'point' ? 2 : light.shadows.three.radius + 0.75;
}

/** A normal offset as long as the filter's reach lifts every tap clear of a flat surface, at any slope. */
export const soundNormalBias = (settings: Settings, light: Light, texelSize: number): number =>
  toFigures(filterReach(settings, light) * texelSize);

export function lookupSettings({ settings }: ShadowScene, light: Light, texelSize: number): LookupSettings {
  const { bias, normalBias } = light.shadows.three;
  const depthMetres = 0 - bias * metresPerBias(isLegacy(settings), light, texelSize / texelPerMetre(light));
  return {
    bias: { normalTexels: normalBias / texelSize, normalMetres: normalBias, depthMetres },
    filter: TYPE_NAMES[filterOf(settings, light) ?? 'vsm'],
  };
}

export function biasSweep(legacy: boolean, light: Light, texelSize: number): ReturnType<ShadowRules['biasSweep']> {
  const { bias, normalBias } = light.shadows.three;
  const depthBias = texelSize / metresPerBias(legacy, light, texelSize / texelPerMetre(light));
  const others = SWEPT_NORMAL_BIASES.flatMap((normal) =>
    SWEPT_DEPTH_BIASES.map((depth) => ({
      normalBias: toFigures(normal * texelSize),
      depthBias: toFigures(depth * depthBias),
    })),
  );
  return {
    current: { normalBias, depthBias: bias },
    defaults: { normalBias: 0, depthBias: 0 },
    oneTexel: { normalBias: texelSize, depthBias },
    others,
  };
}

export const withBiases = (light: Light, { normalBias, depthBias }: Biases): Light =>
  changedLight(light, { normalBias, bias: depthBias });

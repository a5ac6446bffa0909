import { cameraFrustum } from '../../../scene/camera.ts';
import { withLight } from '../../../scene/lights.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import type { ShadowScene } from '../../plan.ts';
import { type BabylonShadows, EXPONENTIAL_FILTERS } from './settings.ts';

/** A filter at one quality. The number is PCF's width in texels, or PCSS's count of taps. */
export const TECHNIQUES = ['none', 'poisson', 'pcf1', 'pcf3', 'pcf5', 'pcss16', 'pcss32', 'pcss64'] as const;
export type Technique = (typeof TECHNIQUES)[number];
export type Filter = NonNullable<BabylonShadows['filter']>;

const BY_QUALITY = {
  FILTER_PCF: { QUALITY_LOW: 'pcf1', QUALITY_MEDIUM: 'pcf3', QUALITY_HIGH: 'pcf5' },
  FILTER_PCSS: { QUALITY_LOW: 'pcss16', QUALITY_MEDIUM: 'pcss32', QUALITY_HIGH: 'pcss64' },
} as const;

export const isCascaded = ({ type, shadows }: Light): boolean =>
  type === 'directional' && shadows.babylon.generator === 'CascadedShadowGenerator';

export const isExponential = (filter: Filter): boolean => EXPONENTIAL_FILTERS.some((each) => each === filter);

/** The filter that the generator keeps. Cubes turn PCF and PCSS into Poisson, and cascades take no other filter. */
export function activeFilter(light: Light): Filter {
  const { filter } = light.shadows.babylon;
  const compares = filter === 'FILTER_PCF' || filter === 'FILTER_PCSS';
  if (isCascaded(light)) return compares || filter === null ? (filter ?? 'FILTER_PCF') : 'FILTER_NONE';
  return light.type === 'point' && compares ? 'FILTER_POISSONSAMPLING' : (filter ?? 'FILTER_NONE');
}

/** An exponential filter is drawn as none, with a diagnostic. */
export function techniqueOf(light: Light): Technique {
  const filter = activeFilter(light);
  if (filter === 'FILTER_PCF' || filter === 'FILTER_PCSS')
    return BY_QUALITY[filter][light.shadows.babylon.filteringQuality];
  return filter === 'FILTER_POISSONSAMPLING' ? 'poisson' : 'none';
}

/** Whether the comparison reads half floats. PCF and PCSS compare with the 32-bit depth attachment. */
export const comparesHalfFloats = (light: Light): boolean =>
  !light.shadows.babylon.useFloat32TextureType && ['none', 'poisson'].includes(techniqueOf(light));

/** PCSS needs the true depth of each blocker, so it is never clamped. */
export const clampsDepth = (light: Light): boolean =>
  isCascaded(light) && light.shadows.babylon.cascaded.depthClamp && activeFilter(light) !== 'FILTER_PCSS';

export const usesRedFormat = (light: Light): boolean => light.shadows.babylon.useRedTextureFormat ?? isCascaded(light);

/** Every map has a colour texture and a 32-bit depth attachment, whichever its filter reads. */
export const texelBytes = (light: Light): number =>
  (usesRedFormat(light) ? 1 : 4) * (light.shadows.babylon.useFloat32TextureType ? 4 : 2) + 4;

export function viewCount(light: Light): number {
  if (isCascaded(light)) return light.shadows.babylon.cascaded.numCascades;
  return light.type === 'point' ? 6 : 1;
}

/** The planes that a plain generator is given, which need not be in order. */
export function askedPlanes({ camera }: ShadowScene, { shadows }: Light): { near: number; far: number } {
  const { near, far } = cameraFrustum(camera, 1);
  return { near: shadows.babylon.shadowMinZ ?? near, far: shadows.babylon.shadowMaxZ ?? far };
}

/** How far cascades reach. The generator ignores a `shadowMaxZ` outside the camera's range. */
export function cascadeReach({ camera }: ShadowScene, { shadows }: Light): number {
  const { near, far } = cameraFrustum(camera, 1);
  const { shadowMaxZ } = shadows.babylon.cascaded;
  return shadowMaxZ !== null && shadowMaxZ > near && shadowMaxZ < far ? shadowMaxZ : far;
}

/** Whether the planes come from the casters. Babylon.js finds them only while it fits the sides. */
export function fitsPlanes({ type, shadows: { babylon } }: Light): boolean {
  const sidesUnset = ORTHO_SIDES.every((side) => babylon[side] === null);
  const fitsSides = babylon.shadowFrustumSize === 0 && (babylon.autoUpdateExtends || sidesUnset);
  return type === 'directional' && babylon.autoCalcShadowZBounds && fitsSides;
}

export const ORTHO_SIDES = ['orthoLeft', 'orthoRight', 'orthoBottom', 'orthoTop'] as const;

export type Changes = Partial<Omit<BabylonShadows, 'cascaded'>> & { cascaded?: Partial<BabylonShadows['cascaded']> };

export function changedLight(light: Light, changes: Changes): Light {
  const { babylon } = light.shadows;
  const cascaded = { ...babylon.cascaded, ...changes.cascaded };
  return { ...light, shadows: { ...light.shadows, babylon: { ...babylon, ...changes, cascaded } } };
}

export const changedScene = (scene: Scene, id: string, changes: Changes): Scene =>
  withLight(scene, id, (light) => changedLight(light, changes));

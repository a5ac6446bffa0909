import { withLight } from '../../../scene/lights.ts';
import type { Light, Scene, Settings } from '../../../scene/schema.ts';
import type { ShadowType, ThreeSettings, ThreeShadow } from './settings.ts';

/** A directional light has one fixed `box`, or the cascades of an add-on. */
export type MapKind = 'box' | 'sun' | 'csm' | 'spot' | 'point';

export const TYPE_NAMES: Record<ShadowType, string> = {
  basic: 'BasicShadowMap',
  pcf: 'PCFShadowMap',
  'pcf-soft': 'PCFSoftShadowMap',
  vsm: 'VSMShadowMap',
};

export const SIDE_NAMES = { front: 'FrontSide', back: 'BackSide', both: 'DoubleSide' } as const;

export const isLegacy = (settings: Settings): boolean => settings.rules === 'three-legacy';

/** The older WebGPURenderer is not modelled. */
export const usesWebGpu = (settings: Settings): boolean => settings.three.renderer === 'webgpu' && !isLegacy(settings);

/** Release 0.182 made PCFSoft another name for PCF. */
export function shadowType(settings: Settings): ShadowType {
  const { type } = settings.three;
  return type === 'pcf-soft' && !isLegacy(settings) ? 'pcf' : type;
}

export function mapKind(settings: Settings, { type, shadows }: Light): MapKind {
  if (type !== 'directional') return type;
  const { cascades } = shadows.three;
  return cascades === 'none' || (cascades === 'sun' && isLegacy(settings)) ? 'box' : cascades;
}

/** Where a spot or point light's map ends. */
export const lampFar = ({ range, shadows: { three } }: Light): number => (three.unlimited ? three.camera.far : range);

/** The filter that a light really gets, or null if three.js gives it no shadow under the renderer's type. */
export function filterOf(settings: Settings, light: Light): ShadowType | null {
  const type = shadowType(settings);
  const kind = mapKind(settings, light);
  if (type !== 'vsm' || isLegacy(settings)) return type;
  if (usesWebGpu(settings)) return kind === 'point' || kind === 'sun' ? 'pcf' : type;
  return kind === 'point' ? null : type;
}

export type ShadowChanges = Partial<Omit<ThreeShadow, 'camera' | 'csm'>> & {
  camera?: Partial<ThreeShadow['camera']>;
  csm?: Partial<ThreeShadow['csm']>;
};

export function changedLight<Kind extends Light>(light: Kind, changes: ShadowChanges): Kind {
  const { three } = light.shadows;
  const nested = { camera: { ...three.camera, ...changes.camera }, csm: { ...three.csm, ...changes.csm } };
  return { ...light, shadows: { ...light.shadows, three: { ...three, ...changes, ...nested } } };
}

export const withShadow = (scene: Scene, id: string, changes: ShadowChanges): Scene =>
  withLight(scene, id, (light) => changedLight(light, changes));

export const withRenderer = (scene: Scene, changes: Partial<ThreeSettings>): Scene => ({
  ...scene,
  settings: { ...scene.settings, three: { ...scene.settings.three, ...changes } },
});

import { cached } from '../../../cache/cached.ts';
import { classicLayers, type Material } from '../../../scene/material.ts';
import type { Entity, Light, Scene, Settings } from '../../../scene/schema.ts';
import type { Diagnostic } from '../../diagnostics.ts';
import type { Allocation, ShadowScene } from '../../plan.ts';
import {
  budgetDiagnostics,
  diagnose,
  effectDiagnostics,
  MAX_TEXTURE_UNITS,
  materialsOf,
} from '../common/diagnostics.ts';
import { mapLayout } from './admit.ts';
import { approximations } from './approximations.ts';
import { frusta, holdsNothing, MAX_HALF_ANGLE } from './fit.ts';
import { isLegacy, mapKind, shadowType, usesWebGpu } from './setup.ts';

export function diagnostics(
  scene: ShadowScene & Pick<Scene, 'fog'>,
  entities: Entity[],
  allocation: Allocation,
): Diagnostic[] {
  const sources = scene.lights.filter((_, index) => !allocation.lights[index].reason);
  return [
    ...budgetDiagnostics(allocation),
    ...unitDiagnostics(scene, entities, sources),
    ...rendererDiagnostics(scene.settings),
    ...lightDiagnostics(scene, sources),
    ...approximations(scene.settings, entities, sources),
    ...effectDiagnostics('three.js', scene, entities),
  ];
}

/** A MeshStandardMaterial takes a unit for its DFG table, and two for one metallic-roughness texture. */
function materialUnits(material: Material): number {
  if (material.type !== 'standard') return 1 + Math.min(classicLayers(material).length, 1);
  return 1 + Object.values(material.maps).filter(Boolean).length + (material.maps.metallicRoughness ? 1 : 0);
}

const mostMaterialUnits = (entities: Entity[]): number =>
  entities.flatMap(materialsOf).reduce((most, material) => Math.max(most, materialUnits(material)), 1);
const cachedMaterialUnits = cached(mostMaterialUnits);

export const shadowUnits = (settings: Settings, light: Light): number =>
  mapKind(settings, light) === 'csm' ? light.shadows.three.csm.cascades : 1;

/** The texture units of the material that needs most. */
export function textureUnits({ settings, lights }: ShadowScene, entities: Entity[], sources: Light[]): number {
  const cookies = lights.filter(({ enabled, type, cookie }) => enabled && type === 'spot' && cookie).length;
  return sources.reduce((sum, light) => sum + shadowUnits(settings, light), cookies + cachedMaterialUnits(entities));
}

function unitDiagnostics(scene: ShadowScene, entities: Entity[], sources: Light[]): Diagnostic[] {
  const needed = textureUnits(scene, entities, sources);
  if (needed <= MAX_TEXTURE_UNITS || sources.length === 0) return [];
  const maps = sources.reduce((sum, light) => sum + shadowUnits(scene.settings, light), 0);
  const message = `three.js would run out of texture units: a material needs ${needed}, ${maps} of them for shadow maps, and most GPUs give it ${MAX_TEXTURE_UNITS}. Its meshes would not be drawn. Turn castShadow off until there are ${needed - MAX_TEXTURE_UNITS} fewer maps.`;
  return [
    {
      code: 'texture-units',
      cause: 'texture-units',
      message,
      ids: sources.map(({ id }) => id),
      needed,
      present: MAX_TEXTURE_UNITS,
    },
  ];
}

function rendererDiagnostics(settings: Settings): Diagnostic[] {
  const found: Diagnostic[] = [];
  const note = (code: string, message: string): number => found.push({ code, message, ids: [] });
  if (shadowType(settings) !== settings.three.type)
    note('pcf-soft-removed', 'Since 0.182, three.js draws PCFSoftShadowMap as PCFShadowMap, and so does this.');
  if (settings.three.renderer === 'webgpu' && !usesWebGpu(settings))
    note('renderer-not-modelled', 'The WebGPURenderer of 0.181 is not modelled. These are WebGLRenderer’s shadows.');
  return found;
}

function lightDiagnostics(scene: ShadowScene, sources: Light[]): Diagnostic[] {
  const { settings } = scene;
  const enabled = scene.lights.filter((light) => light.enabled);
  const suns = sources.filter((light) => ['box', 'csm'].includes(mapKind(settings, light)));
  const hasEmptyCamera = (light: Light): boolean =>
    frusta(scene, light, mapLayout(settings, light).views[0].viewport, 1).some(holdsNothing);
  return [
    ...diagnose(
      'empty-shadow-camera',
      sources.filter(hasEmptyCamera),
      (names) =>
        `The shadow camera of ${names} holds nothing. Its sides must be apart, and near must be less than far and, for a spot or point light, above 0.`,
    ),
    ...diagnose(
      'spot-too-wide',
      sources.filter(
        ({ type, outerAngle, shadows }) => type === 'spot' && outerAngle * shadows.three.focus > MAX_HALF_ANGLE,
      ),
      (names) => `The shadow camera of ${names} spans 180° or more, which no map can show. Lower shadow.focus.`,
    ),
    ...diagnose(
      'point-vsm',
      enabled.filter(
        ({ type, shadows }) =>
          type === 'point' && shadows.enabled && settings.three.type === 'vsm' && !isLegacy(settings),
      ),
      (names) =>
        `VSM is not for point lights, so three.js gives ${names} ${usesWebGpu(settings) ? 'PCF' : 'no shadow'}.`,
    ),
    ...diagnose(
      'no-sun-light',
      sources.filter((light) => mapKind(settings, light) === 'box' && light.shadows.three.cascades === 'sun'),
      (names) => `three.js 0.181 has no SunLight, so there is one fixed box for ${names}.`,
    ),
    ...diagnose(
      'csm-not-alone',
      suns.length > 1 && !usesWebGpu(settings) ? suns.filter((light) => mapKind(settings, light) === 'csm') : [],
      (names) =>
        `The CSM of ${names} takes every directional shadow for a cascade, so its shaders would not compile. Let no other directional light cast.`,
    ),
    ...diagnose(
      'tint-ignored',
      sources.filter(({ shadows }) => shadows.tint.some((channel) => channel > 0)),
      (names) => `three.js has no shadow tint, so that of ${names} is left out.`,
    ),
    ...diagnose(
      'cookies-not-modelled',
      enabled.filter(({ cookie }) => cookie),
      (names) =>
        `The cookie of ${names} is drawn as under the default rules. three.js has one only for spot lights, and projects it through the shadow camera.`,
    ),
  ];
}

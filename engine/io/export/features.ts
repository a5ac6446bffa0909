import { type Material, materialImages } from '../../scene/material.ts';
import type { Scene } from '../../scene/schema.ts';
import { cutsLists } from '../../shadows/lightLists.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';

/** A file for another program, and what of this scene it cannot carry, as sentences that hold none of the user's text. */
export interface Export<Content = string> {
  content: Content;
  omitted: string[];
}

type Feature =
  | 'originalMode'
  | 'lightLists'
  | 'fog'
  | 'cookies'
  | 'tints'
  | 'lightsOff'
  | 'hidden'
  | 'particles'
  | 'animation'
  | 'animatedLights'
  | 'textures'
  | 'layers'
  | 'classic'
  | 'standard'
  | 'emission'
  | 'mirrors'
  | 'shaders';

/** What a scene uses that some export has no place for. */
export function featuresInUse(scene: Scene): Record<Feature, boolean> {
  const { settings, fog, lights, entities, animation } = scene;
  const materials = [...new Set(entities.flatMap((entity) => [entity.material, ...entity.extraMaterials]))];
  const anyMaterial = (uses: (material: Material) => boolean): boolean => materials.some(uses);
  return {
    originalMode: rulesOf(scene).lightsPerVertex(settings),
    lightLists: cutsLists(scene),
    fog: fog.enabled,
    cookies: lights.some(({ cookie }) => cookie !== null),
    tints: lights.some(({ shadows }) => shadows.tint.some((channel) => channel > 0)),
    lightsOff: lights.some(({ enabled }) => !enabled),
    hidden: entities.some(({ visible }) => !visible),
    particles: entities.some(({ particles }) => particles !== null),
    animation: animation.clips.length > 0 || animation.day.hour !== null,
    animatedLights:
      animation.day.hour !== null ||
      animation.clips.some(({ tracks }) => tracks.some(({ kind }) => kind === 'light')) ||
      (animation.clips.length > 0 && lights.some(({ parent }) => parent !== null)),
    textures: anyMaterial((material) => materialImages(material).length > 0),
    layers: anyMaterial(
      ({ layers }) => layers.length > 1 || layers.some(({ blend, gain }) => blend !== 'multiply' || gain !== 1),
    ),
    classic: anyMaterial(({ type }) => type === 'classic'),
    standard: anyMaterial(({ type }) => type === 'standard'),
    emission: anyMaterial(({ emission }) => emission.some((channel) => channel > 0)),
    mirrors: anyMaterial(({ mirror }) => mirror > 0),
    shaders: anyMaterial(({ type }) => type === 'custom'),
  };
}

export const sentences = (...candidates: (string | false)[]): string[] => candidates.filter((text) => text !== false);

import { displayName } from '../scene/fields.ts';
import type { Material, MaterialType } from '../scene/material.ts';
import type { Entity, Scene } from '../scene/schema.ts';
import { listNames } from '../text/format.ts';

/** How many sampled textures each pipeline layout declares. */
export const TEXTURES_NEEDED = { classic: 16, cookies: 17, standard: 30 } as const;

export interface AdapterTier {
  /** The adapter's `maxSampledTexturesPerShaderStage`. */
  textureLimit: number;
  cookies: boolean;
  standard: boolean;
}

export interface Diagnostic {
  code: 'cookies-omitted' | 'standard-fallback';
  message: string;
  /** The lights, or the entities, that lose something. */
  ids: string[];
  needed: number;
  present: number;
}

export function adapterTier(textureLimit: number): AdapterTier {
  return {
    textureLimit,
    cookies: textureLimit >= TEXTURES_NEEDED.cookies,
    standard: textureLimit >= TEXTURES_NEEDED.standard,
  };
}

/** The type that a material is drawn as, after any fallback. */
export function drawnMaterialType(
  material: Material,
  scene: Pick<Scene, 'settings' | 'shaders'>,
  tier: AdapterTier,
): MaterialType {
  if (scene.settings.mode === 'original') return 'classic';
  if (material.type === 'standard') return tier.standard ? 'standard' : 'classic';
  const hasShader =
    material.type === 'custom' && scene.shaders.some(({ id, enabled }) => enabled && id === material.shader);
  return hasShader ? 'custom' : 'classic';
}

/** What the scene loses on this tier, sorted by code. */
export function tierDiagnostics(scene: Scene, tier: AdapterTier): Diagnostic[] {
  if (scene.settings.mode !== 'extended') return [];
  const present = tier.textureLimit;
  const shortfall = (needed: number): string =>
    `${needed} sampled textures a shader stage, and the limit is ${present}`;
  const diagnostics: Diagnostic[] = [];

  const lights = tier.cookies ? [] : scene.lights.filter((light) => light.enabled && light.cookie !== null);
  if (lights.length > 0) {
    const needed = TEXTURES_NEEDED.cookies;
    const message = `Cookies are omitted on ${listNames(lights.map(displayName), 8)}: they need ${shortfall(needed)}.`;
    diagnostics.push({ code: 'cookies-omitted', message, ids: lights.map(({ id }) => id), needed, present });
  }

  const entities = tier.standard ? [] : scene.entities.filter((entity) => standardMaterials(entity).length > 0);
  if (entities.length > 0) {
    const needed = TEXTURES_NEEDED.standard;
    const names = new Set(
      entities.flatMap((entity) => standardMaterials(entity).map(({ name }) => name || displayName(entity))),
    );
    const message = `Standard is drawn as Classic on ${listNames([...names], 8)}: it needs ${shortfall(needed)}.`;
    diagnostics.push({ code: 'standard-fallback', message, ids: entities.map(({ id }) => id), needed, present });
  }
  return diagnostics;
}

function standardMaterials(entity: Entity): Material[] {
  return entity.mesh === null
    ? []
    : [entity.material, ...entity.extraMaterials].filter(({ type }) => type === 'standard');
}

import { cached } from '../cache/cached.ts';
import { displayName } from '../scene/fields.ts';
import type { Material, MaterialType } from '../scene/material.ts';
import type { Entity, Light, Scene } from '../scene/schema.ts';
import { listNames } from '../text/format.ts';
import type { Diagnostic } from './diagnostics.ts';
import { ignoringMoves } from './diagnostics.ts';
import { rulesOf } from './rules/registry.ts';

/** How many sampled textures each pipeline layout declares. */
export const TEXTURES_NEEDED = { classic: 16, cookies: 17, standard: 30 } as const;

export interface AdapterTier {
  /** The adapter's `maxSampledTexturesPerShaderStage`. */
  textureLimit: number;
  cookies: boolean;
  standard: boolean;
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
  const hasShader = scene.shaders.some(({ id, enabled }) => enabled && id === material.shader);
  return fallbackType(material, tier, rulesOf(scene).lightsPerVertex(scene.settings), hasShader);
}

export function fallbackType(
  { type }: Material,
  tier: AdapterTier,
  perVertex: boolean,
  hasShader: boolean,
): MaterialType {
  const drawable = !perVertex && (type === 'standard' ? tier.standard : hasShader);
  return drawable ? type : 'classic';
}

/** What the scene loses on this tier, sorted by code. */
export function tierDiagnostics(
  scene: Pick<Scene, 'settings' | 'lights' | 'entities'>,
  tier: AdapterTier,
): Diagnostic[] {
  if (rulesOf(scene).lightsPerVertex(scene.settings)) return [];
  return [
    ...(tier.cookies ? [] : omittedCookies(scene.lights, tier.textureLimit)),
    ...(tier.standard ? [] : cachedFallbacks(ignoringMoves(scene.entities), tier.textureLimit)),
  ];
}

const cachedFallbacks = cached(standardFallbacks);
const shortfall = (needed: number, present: number): string =>
  `${needed} sampled textures a shader stage, and the limit is ${present}`;

function omittedCookies(all: Light[], present: number): Diagnostic[] {
  const lights = all.filter((light) => light.enabled && light.cookie !== null);
  if (lights.length === 0) return [];
  const needed = TEXTURES_NEEDED.cookies;
  const message = `Cookies are omitted on ${listNames(lights.map(displayName), 8)}: they need ${shortfall(needed, present)}.`;
  return [{ code: 'cookies-omitted', message, ids: lights.map(({ id }) => id), needed, present }];
}

function standardFallbacks(all: Entity[], present: number): Diagnostic[] {
  const entities = all.filter((entity) => standardMaterials(entity).length > 0);
  if (entities.length === 0) return [];
  const needed = TEXTURES_NEEDED.standard;
  const names = new Set(
    entities.flatMap((entity) => standardMaterials(entity).map(({ name }) => name || displayName(entity))),
  );
  const message = `Standard is drawn as Classic on ${listNames([...names], 8)}: it needs ${shortfall(needed, present)}.`;
  return [{ code: 'standard-fallback', message, ids: entities.map(({ id }) => id), needed, present }];
}

function standardMaterials(entity: Entity): Material[] {
  return entity.mesh === null
    ? []
    : [entity.material, ...entity.extraMaterials].filter(({ type }) => type === 'standard');
}

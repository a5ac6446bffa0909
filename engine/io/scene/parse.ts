import type { Assets } from '../../scene/assets.ts';
import type { Material } from '../../scene/material.ts';
import type { LightInput, Scene } from '../../scene/schema.ts';
import { conform } from '../json/conform.ts';
import { readJson } from '../json/read.ts';
import { toCurrentVersion } from '../json/versions.ts';
import { truncateMessages } from '../json/wording.ts';
import { checkLimit } from '../limits.ts';
import { repairAnimation } from './animation.ts';
import { attachAssets } from './assets.ts';
import { SCENE_FILE, sceneFileSchema } from './format.ts';
import { repairScene } from './repair.ts';

export interface ParsedScene {
  scene: Scene;
  /** What was ignored or repaired, as sentences. */
  warnings: string[];
}

export const MAX_WARNINGS = 100;

/** Reads a scene file, as text or as UTF-8. Throws an `InputError` that says what is wrong and where. */
export function parseScene(source: string | Uint8Array): ParsedScene {
  const warnings: string[] = [];
  return readScene(readJson(source, warnings), {}, warnings);
}

/** `held` are assets that were kept apart from the text, and checked when they first came in. */
export function readScene(json: unknown, held: Assets, warnings: string[]): ParsedScene {
  const document = toCurrentVersion(json, SCENE_FILE);
  if (Array.isArray(document.lights)) checkLimit('lights', document.lights.length, 'The scene');

  const { assets, ...content } = conform(sceneFileSchema, document, warnings);
  const scene: Scene = { ...content, assets: { ...held } };
  attachAssets(scene, assets, warnings);
  repairScene(scene, document.lights as LightInput[], warnings);
  shareMaterials(scene);
  const animated = repairAnimation(scene, warnings);
  return { scene: animated, warnings: truncateMessages(warnings, MAX_WARNINGS) };
}

/** A file repeats the material for each entity. This makes equal ones share one object. */
function shareMaterials({ entities }: Scene): void {
  const known = new Map<string, Material>();
  const share = (material: Material): Material => {
    const key = JSON.stringify(material);
    if (!known.has(key)) known.set(key, material);
    return known.get(key) ?? material;
  };
  for (const entity of entities) {
    entity.material = share(entity.material);
    entity.extraMaterials = entity.extraMaterials.map(share);
  }
}

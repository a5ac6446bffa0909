import { toUint8Array } from 'js-base64';
import * as z from 'zod';
import {
  ASSET_TYPES,
  type Asset,
  type Assets,
  assetReference,
  findAsset,
  isImage,
  readImageHeader,
} from '../../scene/assets.ts';
import { InputError } from '../../scene/inputError.ts';
import { materialImages } from '../../scene/material.ts';
import { BUILTIN_IMAGES } from '../../scene/patterns.ts';
import { PRIMITIVES, resolveMesh } from '../../scene/primitives.ts';
import type { Scene } from '../../scene/schema.ts';
import { matchIgnoringCase } from '../json/conform.ts';
import { listChoices, quote } from '../json/wording.ts';
import { checkImage, checkLimit } from '../limits.ts';
import { replaceReferences } from './references.ts';

export const storedAssetsSchema = z
  .record(z.string(), z.object({ type: z.enum(ASSET_TYPES), name: z.string().default(''), data: z.string() }))
  .default({});

type StoredAssets = z.output<typeof storedAssetsSchema>;

/** The assets that the scene's lights, entities and clips refer to. */
export function usedAssets({ lights, entities, animation, assets }: Scene): Assets {
  if (Object.keys(assets).length === 0) return assets;
  const materials = new Set(entities.flatMap((entity) => [entity.material, ...entity.extraMaterials]));
  const used = new Set([
    ...lights.map(({ cookie }) => cookie),
    ...entities.map(({ mesh }) => mesh),
    ...animation.clips.map(({ keyframes }) => keyframes),
    ...[...materials].flatMap(materialImages),
  ]);
  return Object.fromEntries(Object.entries(assets).filter(([reference]) => used.has(reference)));
}

/** Decodes a file's assets into `scene`, which is still being read, and checks every reference to a mesh or image. */
export function attachAssets(scene: Scene, stored: StoredAssets, warnings: string[]): void {
  /** By the file's own key. Null for an asset that has been warned of already. */
  const references = new Map<string, string | null>(Object.keys(scene.assets).map((key) => [key, key]));
  let triangles = 0;
  for (const [key, { type, name, data }] of Object.entries(stored)) {
    const subject = `The asset ${quote(name || key)}`;
    try {
      const asset: Asset = { type, name, bytes: toUint8Array(data) };
      const reference = assetReference(asset.bytes);
      if (type === 'mesh') triangles += (resolveMesh(reference, { [reference]: asset })?.indices.length ?? 0) / 3;
      else if (isImage(asset)) asset.type = imageType(asset);
      if (asset.type !== type) warnings.push(`${subject} is ${asset.type}, not ${type}, and was read as that.`);
      if (reference !== key)
        warnings.push(`${subject} does not match the hash that names it, so it is now ${reference}.`);
      scene.assets[reference] = asset;
      references.set(key, reference);
    } catch (error) {
      const cause = error instanceof InputError ? error.message : 'Its data is not base64.';
      warnings.push(`${subject} was left out. ${cause}`);
      references.set(key, null);
    }
    checkLimit('triangles', triangles, 'The scene');
  }

  for (const clip of scene.animation.clips) clip.keyframes &&= references.get(clip.keyframes) ?? null;
  replaceReferences(scene, (written, kind, path) => {
    const builtins: readonly string[] = kind === 'mesh' ? PRIMITIVES : BUILTIN_IMAGES;
    const builtin = builtins.includes(written) ? written : matchIgnoringCase(written, builtins);
    if (builtin) return builtin;
    const reference = references.get(written);
    if (reference === null) return null;
    if (reference === undefined && !written.startsWith('asset:')) {
      const allowed = `${listChoices(builtins)}, or the key of one of the file’s assets`;
      throw new InputError(`${path()} is ${quote(written)}, but must be ${allowed}.`);
    }
    const asset = reference && findAsset(scene.assets, reference);
    if (asset && (kind === 'mesh' ? asset.type === 'mesh' : isImage(asset))) return reference;
    warnings.push(`${path()} is ${quote(written)}, but the file carries no such ${kind}, so it was left out.`);
    return null;
  });
}

function imageType({ bytes, name }: Asset): Asset['type'] {
  if (!readImageHeader(bytes)) throw new InputError('It is not a PNG, JPEG or WebP image.');
  return checkImage(bytes, name).type;
}

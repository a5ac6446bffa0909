import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

export const ASSET_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'mesh'] as const;

export interface Asset {
  type: (typeof ASSET_TYPES)[number];
  name: string;
  bytes: Uint8Array;
}

/** Assets by reference: `asset:` and a hash of the bytes, which is how meshes, textures and cookies name them. */
export type Assets = Record<string, Asset>;

/** Pixels from the top left, four bytes each, in sRGB with straight alpha. */
export interface RgbaImage {
  width: number;
  height: number;
  data: Uint8Array;
}

export function assetReference(bytes: Uint8Array): string {
  return `asset:${bytesToHex(sha256(bytes)).slice(0, 32)}`;
}

export function findAsset(assets: Assets, reference: string): Asset | undefined {
  return Object.hasOwn(assets, reference) ? assets[reference] : undefined;
}

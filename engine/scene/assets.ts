import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { imageDimensionsFromData } from 'image-dimensions';

export const ASSET_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'mesh', 'keyframes'] as const;

export interface Asset {
  type: (typeof ASSET_TYPES)[number];
  name: string;
  bytes: Uint8Array;
}

/** Assets by reference: `asset:` and a hash of the bytes, which is how meshes, textures, cookies and clips name them. */
export type Assets = Record<string, Asset>;

export interface ImageSize {
  width: number;
  height: number;
}

/** Pixels from the top left, four bytes each, in sRGB with straight alpha. */
export interface RgbaImage {
  width: number;
  height: number;
  data: Uint8Array;
}

/** From the SHA-256 of an asset's bytes, in hexadecimal. */
export const referenceFromHash = (hash: string): string => `asset:${hash.slice(0, 32)}`;

export function assetReference(bytes: Uint8Array): string {
  return referenceFromHash(bytesToHex(sha256(bytes)));
}

export function findAsset(assets: Assets, reference: string): Asset | undefined {
  return Object.hasOwn(assets, reference) ? assets[reference] : undefined;
}

export const isImage = ({ type }: Pick<Asset, 'type'>): boolean => type.startsWith('image/');

export interface ImageHeader extends ImageSize {
  type: Extract<Asset['type'], `image/${string}`>;
}

/** The type and size of a PNG, JPEG or WebP image, without decoding it. Null for anything else. */
export function readImageHeader(bytes: Uint8Array): ImageHeader | null {
  const { type, width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  const isWebImage = type === 'png' || type === 'jpeg' || type === 'webp';
  return isWebImage && width > 0 && height > 0 ? { type: `image/${type}`, width, height } : null;
}

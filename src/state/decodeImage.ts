import type { Asset } from '../../engine/index.ts';

export function imageBlob({ bytes, type }: Asset): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}

export function decodeImage(asset: Asset): Promise<ImageBitmap> {
  return createImageBitmap(imageBlob(asset), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
}

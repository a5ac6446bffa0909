import type { Asset, ImageSize } from '../../engine/index.ts';

export function imageBlob({ bytes, type }: Asset): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}

export function decodeImage(asset: Asset, size?: ImageSize): Promise<ImageBitmap> {
  return createImageBitmap(imageBlob(asset), {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
    ...(size && { resizeWidth: size.width, resizeHeight: size.height, resizeQuality: 'medium' }),
  });
}

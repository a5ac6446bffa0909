import type { Asset, ImageSize, RgbaImage } from '../../engine/index.ts';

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

/** The pixels of a PNG, scaled to a size. */
export async function readPixels(bytes: Uint8Array, { width, height }: ImageSize): Promise<RgbaImage> {
  const bitmap = await decodeImage({ type: 'image/png', name: '', bytes }, { width, height });
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

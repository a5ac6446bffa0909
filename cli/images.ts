import sharp from 'sharp';
import { LIMITS } from '../engine/io/limits.ts';
import type { Asset, RgbaImage } from '../engine/scene/assets.ts';

/** Decodes as the editor does: embedded colour profiles are ignored, and alpha stays straight. */
export async function decodeImage({ bytes }: Pick<Asset, 'bytes'>): Promise<RgbaImage> {
  const { data, info } = await sharp(bytes, {
    autoOrient: true,
    ignoreIcc: true,
    failOn: 'error',
    limitInputPixels: LIMITS.imageSide ** 2,
  })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
}

export function encodePng({ width, height, data }: RgbaImage): Promise<Uint8Array> {
  return sharp(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
}

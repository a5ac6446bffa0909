import sharp from 'sharp';
import { LIMITS } from '../engine/io/limits.ts';
import type { Asset, ImageSize, RgbaImage } from '../engine/scene/assets.ts';

// libvips would otherwise keep its last operations, and their pixels, for reuse.
sharp.cache(false);

/** Decodes as the editor does: embedded colour profiles are ignored, and alpha stays straight. */
export async function decodeImage({ bytes }: Pick<Asset, 'bytes'>, size?: ImageSize): Promise<RgbaImage> {
  const { data, info } = await sharp(bytes, {
    autoOrient: true,
    ignoreIcc: true,
    failOn: 'error',
    limitInputPixels: LIMITS.imageSide ** 2,
  })
    .resize({ ...size, fit: 'fill', kernel: 'linear' })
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

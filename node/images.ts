import sharp from 'sharp';
import { LIMITS } from '../engine/io/limits.ts';
import type { Asset, ImageSize, RgbaImage } from '../engine/scene/assets.ts';
import { formatBytes } from '../engine/text/format.ts';

// libvips would otherwise keep its last operations, and their pixels, for reuse.
sharp.cache(false);

/** Other images are scaled row by row, but an interlaced PNG or a progressive JPEG is held whole while it is decoded. */
const MAX_INTERLACED_BYTES = 1.5 * 2 ** 30;

async function checkInterlacing(bytes: Uint8Array): Promise<void> {
  const { isProgressive, width, height, channels, depth, format } = await sharp(bytes, {
    limitInputPixels: false,
  }).metadata();
  const sampleBytes = depth === 'ushort' || format === 'jpeg' ? 2 : 1;
  if (isProgressive && width * height * channels * sampleBytes > MAX_INTERLACED_BYTES)
    throw new Error(
      `it is interlaced, and past the limit of ${formatBytes(MAX_INTERLACED_BYTES)} to decode. Save it without interlacing.`,
    );
}

/** Decodes as the editor does: embedded colour profiles are ignored, and alpha stays straight. */
export async function decodeImage({ bytes }: Pick<Asset, 'bytes'>, size?: ImageSize): Promise<RgbaImage> {
  if (size) await checkInterlacing(bytes);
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

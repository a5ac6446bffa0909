import decodeBmp from 'decode-bmp';
// @ts-expect-error The package has no types.
import decodeDxt from 'decode-dxt';
import { convertIndexedToRgb, decode as decodePng, encode as encodePng } from 'fast-png';
import { strFromU8 } from 'fflate';
import { decode as decodeJpeg } from 'jpeg-js';
import { RGB_S3TC_DXT1_Format, RGBA_S3TC_DXT3_Format, RGBA_S3TC_DXT5_Format, RGBAFormat } from 'three';
import { DDSLoader } from 'three/addons/loaders/DDSLoader.js';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { type RgbaImage, readImageHeader } from '../../scene/assets.ts';
import { InputError } from '../../scene/inputError.ts';
import { extensionOf } from '../folder.ts';
import { checkLimit, type Tally } from '../limits.ts';

/**
 * How a texture gets its alpha. `black-is-clear` and `brightness` are Blitz3D's masked and alpha textures; `stencil`
 * is an MTL dissolve map, which has no colour of its own. The last two leave an image's own alpha alone.
 */
export type AlphaRule = 'black-is-clear' | 'brightness' | 'stencil';

/** Turns an image into a PNG, and adds its pixels to `decoded`. Throws an `InputError` whose message is the reason. */
export async function transcodeToPng(
  bytes: Uint8Array,
  name: string,
  decoded: Tally,
  rule?: AlphaRule,
): Promise<Uint8Array> {
  const image = await readPixels(bytes, name, decoded);
  if (rule) applyAlphaRule(image.data, rule);
  return toPng(image);
}

export const toPng = (image: RgbaImage): Uint8Array => encodePng({ ...image, channels: 4 });

/** Decodes an image, and adds its pixels to `decoded`. Throws an `InputError` whose message is the reason. */
export async function readPixels(bytes: Uint8Array, name: string, decoded: Tally): Promise<RgbaImage> {
  let image: RgbaImage | undefined;
  try {
    image = await decodePixels(bytes, name, decoded);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(UNDECODABLE);
  }
  if (!image || image.data.length === 0 || image.data.length !== image.width * image.height * 4)
    throw new InputError(UNDECODABLE);
  return image;
}

const UNDECODABLE = 'it is damaged, or of a kind that cannot be decoded';

/** The highest compression ratio of BMP, TGA and DDS is run-length TGA's: 128 pixels in two bytes. */
const MAX_PIXELS_PER_BYTE = 64;

async function decodePixels(bytes: Uint8Array, name: string, decoded: Tally): Promise<RgbaImage | undefined> {
  const header = readImageHeader(bytes);
  const signature = strFromU8(bytes.subarray(0, 12), true);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isKtx2 = signature.startsWith('«KTX 20»');
  // The decoders allocate whatever size a header claims, so it is checked first.
  const checkSides = (width: number, height: number): void => {
    checkLimit('imageSide', Math.max(width, height), 'it');
    if (!header && !isKtx2 && width * height > bytes.length * MAX_PIXELS_PER_BYTE) throw new InputError(UNDECODABLE);
    checkLimit('convertedPixels', width * height, 'it');
    decoded.add('unpackedBytes', width * height * 4);
  };
  if (header) checkSides(header.width, header.height);
  if (header?.type === 'image/png') return fromPng(bytes);
  if (header?.type === 'image/jpeg') return decodeJpeg(bytes, { useTArray: true });
  if (header) throw new InputError('the pixels of a WebP image cannot be converted');
  if (isKtx2) return (await import('./ktx2/decodeKtx2.ts')).decodeKtx2(bytes, checkSides);
  if (signature.startsWith('BM')) {
    checkSides(view.getUint32(18, true), Math.abs(view.getInt32(22, true)));
    return fromBmp(bytes);
  }
  if (signature.startsWith('DDS ')) {
    checkSides(view.getUint32(12, true), view.getUint32(16, true));
    return fromDds(bytes);
  }
  if (extensionOf(name) === 'tga') {
    checkSides(view.getUint16(12, true), view.getUint16(14, true));
    const { width = 0, height = 0, data } = new TGALoader().parse(new Uint8Array(bytes).buffer);
    return { width, height, data: data as Uint8Array };
  }
  throw new InputError(
    signature.includes('KTX')
      ? 'it is KTX 1, and only KTX2 can be decoded'
      : 'it is not a PNG, JPEG, WebP, BMP, TGA, DDS or KTX2 image',
  );
}

function fromPng(bytes: Uint8Array): RgbaImage {
  const png = decodePng(bytes);
  const { width, height, palette, depth } = png;
  const values = palette ? convertIndexedToRgb(png) : png.data;
  const channels = values.length / (width * height);
  if (!Number.isInteger(channels)) throw new InputError(UNDECODABLE);
  const data = new Uint8Array(width * height * 4).map((_, i) => {
    const channel = i % 4;
    if (channel === 3 && channels % 2 === 1) return 255;
    const offset = channel === 3 ? channels - 1 : channels < 3 ? 0 : channel;
    return values[(i >> 2) * channels + offset] >> (depth === 16 ? 8 : 0);
  });
  return { width, height, data };
}

const BMP_PLAIN = 0;
const BMP_BIT_FIELDS = 3;

/**
 * decode-bmp reads only bottom-up rows that directly follow the header, so it is given a copy with an adjusted header.
 * The libraries that need none lose more: bmpimagejs and bmp-ts drop the alpha of a plain 32-bit image, which would make
 * its cut-outs cast as solid, and fast-bmp fails on this module's own 24-bit test images.
 */
function fromBmp(source: Uint8Array): RgbaImage {
  const bytes = new Uint8Array(source);
  const header = new DataView(bytes.buffer);
  if (![BMP_PLAIN, BMP_BIT_FIELDS].includes(header.getUint32(30, true))) {
    throw new InputError('run-length BMP images cannot be decoded');
  }
  const topDown = header.getInt32(22, true) < 0;
  header.setInt32(22, Math.abs(header.getInt32(22, true)), true);
  if (header.getUint16(28, true) > 8) {
    header.setUint32(14, header.getUint32(10, true) - 14, true);
    header.setUint32(46, 0, true);
  }
  const { width, height, data: rows } = decodeBmp(bytes);
  const data = new Uint8Array(rows);
  const stride = width * 4;
  for (let y = 0; topDown && y < height; y++)
    data.set(rows.subarray(y * stride, (y + 1) * stride), (height - 1 - y) * stride);
  // Most programs write the fourth byte of a 32-bit pixel as zero padding, not as alpha.
  if (hasUniformAlpha(data, 0)) for (let i = 3; i < data.length; i += 4) data[i] = 255;
  return { width, height, data };
}

const DXT_FORMATS = new Map<unknown, string>([
  [RGB_S3TC_DXT1_Format, 'dxt1'],
  [RGBA_S3TC_DXT3_Format, 'dxt3'],
  [RGBA_S3TC_DXT5_Format, 'dxt5'],
]);

function fromDds(bytes: Uint8Array): RgbaImage {
  const { format, mipmaps } = new DDSLoader().parse(new Uint8Array(bytes).buffer, false);
  const { width, height, data } = mipmaps[0] as RgbaImage;
  if (format === RGBAFormat) return { width, height, data };
  if (!DXT_FORMATS.has(format)) throw new InputError(UNDECODABLE);
  const blocks = new DataView(data.buffer, data.byteOffset, data.length);
  return { width, height, data: decodeDxt(blocks, width, height, DXT_FORMATS.get(format)) };
}

function hasUniformAlpha(data: Uint8Array, alpha: number): boolean {
  return data.every((value, i) => i % 4 !== 3 || value === alpha);
}

function applyAlphaRule(data: Uint8Array, rule: AlphaRule): void {
  const opaque = hasUniformAlpha(data, 255);
  for (let i = 0; i < data.length; i += 4) {
    const sum = data[i] + data[i + 1] + data[i + 2];
    if (rule === 'black-is-clear') data[i + 3] = sum === 0 ? 0 : data[i + 3];
    else if (opaque) data[i + 3] = sum / 3;
    if (rule === 'stencil') data.fill(255, i, i + 3);
  }
}

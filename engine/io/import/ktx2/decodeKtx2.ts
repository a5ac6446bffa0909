// @ts-expect-error The package has no types.
import decodeDxt from 'decode-dxt';
import { unzlibSync } from 'fflate';
import { decompress as unzstd } from 'fzstd';
import * as ktx from 'ktx-parse';
import type { RgbaImage } from '../../../scene/assets.ts';
import { InputError } from '../../../scene/inputError.ts';
import { transcodeBasis } from './basis.ts';

/** By Vulkan format, the place of red, green, blue and alpha among a pixel's bytes. */
const PLAIN = new Map<number, number[]>([
  [ktx.VK_FORMAT_R8_UNORM, [0, 0, 0]],
  [ktx.VK_FORMAT_R8_SRGB, [0, 0, 0]],
  [ktx.VK_FORMAT_R8G8B8_UNORM, [0, 1, 2]],
  [ktx.VK_FORMAT_R8G8B8_SRGB, [0, 1, 2]],
  [ktx.VK_FORMAT_R8G8B8A8_UNORM, [0, 1, 2, 3]],
  [ktx.VK_FORMAT_R8G8B8A8_SRGB, [0, 1, 2, 3]],
  [ktx.VK_FORMAT_B8G8R8A8_UNORM, [2, 1, 0, 3]],
  [ktx.VK_FORMAT_B8G8R8A8_SRGB, [2, 1, 0, 3]],
]);
const BLOCKS = new Map<number, string>([
  [ktx.VK_FORMAT_BC1_RGB_UNORM_BLOCK, 'dxt1'],
  [ktx.VK_FORMAT_BC1_RGB_SRGB_BLOCK, 'dxt1'],
  [ktx.VK_FORMAT_BC1_RGBA_UNORM_BLOCK, 'dxt1'],
  [ktx.VK_FORMAT_BC1_RGBA_SRGB_BLOCK, 'dxt1'],
  [ktx.VK_FORMAT_BC2_UNORM_BLOCK, 'dxt3'],
  [ktx.VK_FORMAT_BC2_SRGB_BLOCK, 'dxt3'],
  [ktx.VK_FORMAT_BC3_UNORM_BLOCK, 'dxt5'],
  [ktx.VK_FORMAT_BC3_SRGB_BLOCK, 'dxt5'],
]);
const BASIS_MODELS: number[] = [ktx.KHR_DF_MODEL_ETC1S, ktx.KHR_DF_MODEL_UASTC];

/** The largest level of a KTX2 texture. `checkSides` is called before anything is allocated. Undefined if it is damaged. */
export async function decodeKtx2(
  bytes: Uint8Array,
  checkSides: (width: number, height: number) => void,
): Promise<RgbaImage | undefined> {
  const file = ktx.read(bytes);
  const { vkFormat, pixelWidth: width, levels } = file;
  const height = Math.max(file.pixelHeight, 1);
  if (file.pixelDepth > 1 || file.layerCount > 1 || file.faceCount > 1)
    throw new InputError('it is a KTX2 cube map, array or volume, not a single image');
  const isBasis =
    vkFormat === ktx.VK_FORMAT_UNDEFINED && BASIS_MODELS.includes(file.dataFormatDescriptor[0].colorModel);
  if (!isBasis && !PLAIN.has(vkFormat) && !BLOCKS.has(vkFormat))
    throw new InputError(
      `it is KTX2 in Vulkan format ${vkFormat}, not in ETC1S, UASTC, BC1 to BC3 or 8 bits a channel`,
    );
  checkSides(width, height);
  // No format here takes more than 4 bytes a pixel, or 16 a block.
  if (levels[0].uncompressedByteLength > (width + 3) * (height + 3) * 4) return undefined;

  const image = isBasis ? await transcodeBasis(bytes, width, height) : decodeLevel(file, width, height);
  return image && String(file.keyValue.KTXorientation).startsWith('ru') ? upsideDown(image) : image;
}

function decodeLevel(
  { vkFormat, levels, supercompressionScheme }: ktx.KTX2Container,
  width: number,
  height: number,
): RgbaImage | undefined {
  const [{ levelData, uncompressedByteLength }] = levels;
  const out = new Uint8Array(uncompressedByteLength);
  const level =
    supercompressionScheme === ktx.KHR_SUPERCOMPRESSION_ZSTD
      ? unzstd(levelData, out)
      : supercompressionScheme === ktx.KHR_SUPERCOMPRESSION_ZLIB
        ? unzlibSync(levelData, { out })
        : levelData;
  const places = PLAIN.get(vkFormat);
  if (!places) {
    const blocks = new DataView(level.buffer, level.byteOffset, level.length);
    return { width, height, data: decodeDxt(blocks, width, height, BLOCKS.get(vkFormat)) };
  }
  const stride = Math.max(...places) + 1;
  if (level.length < width * height * stride) return undefined;
  const data = new Uint8Array(width * height * 4).map((_, i) =>
    i % 4 < places.length ? level[(i >> 2) * stride + places[i % 4]] : 255,
  );
  return { width, height, data };
}

function upsideDown({ width, height, data: rows }: RgbaImage): RgbaImage {
  const data = new Uint8Array(rows.length);
  for (let y = 0; y < height; y++)
    data.set(rows.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  return { width, height, data };
}

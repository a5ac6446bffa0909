import { zlibSync } from 'fflate';
import * as ktx from 'ktx-parse';
import { expect, test } from 'vitest';
import { entityNamed, open, pixelsOf, texturedObj } from '../testing/files.ts';
import { ktx2, solidUastc } from '../testing/ktx2.ts';
import { hasModels, NO_MODELS, openShared } from '../testing/sharedModels.ts';

async function decoded(bytes) {
  const opened = await open({ ...texturedObj('map_Kd a.ktx2'), 'a.ktx2': bytes });
  const [layer] = entityNamed(opened, 'Wall').material.layers;
  return layer ? pixelsOf(opened, layer) : opened.warnings[0];
}

test('a UASTC image keeps its colour and its alpha', async () => {
  expect(await decoded(solidUastc([200, 100, 50, 25]))).toEqual(Array(16).fill([200, 100, 50, 25]).flat());
});

const TWO_ROWS = [1, 2, 3, 4, 5, 6];
const rgb = { vkFormat: ktx.VK_FORMAT_R8G8B8_SRGB, pixelWidth: 1, pixelHeight: 2 };
// One frame of Zstandard: its magic number, a header that gives the size, and one raw block.
const zstd = [0x28, 0xb5, 0x2f, 0xfd, 0x20, 6, (6 << 3) | 1, 0, 0, ...TWO_ROWS];

test.each([
  ['plain', ktx2(rgb, TWO_ROWS)],
  ['zlib', ktx2({ ...rgb, supercompressionScheme: 3 }, zlibSync(Uint8Array.from(TWO_ROWS)), 6)],
  ['Zstandard', ktx2({ ...rgb, supercompressionScheme: 2 }, zstd, 6)],
  ['bottom-up', ktx2({ ...rgb, keyValue: { KTXorientation: 'ru' } }, [4, 5, 6, 1, 2, 3])],
])('%s RGB rows are read from the top', async (_, bytes) => {
  expect(await decoded(bytes)).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
});

test('a BC1 block is decoded', async () => {
  const red = ktx2({ vkFormat: ktx.VK_FORMAT_BC1_RGB_SRGB_BLOCK }, [0, 0xf8, 0, 0, 0, 0, 0, 0]);
  expect(await decoded(red)).toEqual(Array(16).fill([255, 0, 0, 255]).flat());
});

function claimingWidth(width) {
  const bytes = ktx2(rgb, TWO_ROWS);
  new DataView(bytes.buffer, bytes.byteOffset).setUint32(20, width, true);
  return bytes;
}

test.each([
  [ktx2({ vkFormat: ktx.VK_FORMAT_BC7_SRGB_BLOCK }, Array(16).fill(0)), /Vulkan format 146, not in ETC1S/],
  [ktx2({ ...rgb, faceCount: 6 }, TWO_ROWS), /cube map/],
  [claimingWidth(20_000), /16,384 pixels a side/],
  [ktx2({ ...rgb, supercompressionScheme: 2 }, zstd, 2 ** 31), /damaged/],
  [claimingWidth(2), /damaged/],
  [solidUastc([0, 0, 0, 0]).subarray(0, 100), /damaged/],
])('one that cannot be read is left out with the reason (%#)', async (bytes, reason) => {
  expect(await decoded(bytes)).toMatch(reason);
});

test('a real model’s ETC1S textures open', async ({ skip }) => {
  skip(!hasModels, NO_MODELS);
  const { scene, warnings } = await openShared('balloon-ktx2/CesiumBalloonKTX2.glb');
  expect(warnings).toEqual([]);
  expect(Object.values(scene.assets).filter(({ type }) => type === 'image/png')).toHaveLength(3);
});

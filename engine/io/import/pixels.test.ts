import { expect, test } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { Tally } from '../limits.ts';
import { transcodeToPng } from './pixels.ts';
import { concat, entityNamed, image, int32, open, texturedObj, uint16 } from './testing/files.ts';

const bytes = (...values) => Uint8Array.from(values);
const transcoded = async (source, name, rule?) => [
  ...(await decodeImage({ bytes: await transcodeToPng(source, name, new Tally(), rule) })).data,
];

/** One pixel wide. `extra` is the palette or the bit masks. */
function bmp({ height = 2, bits, compression = 0, colors = 0, extra = bytes() }, rows) {
  const header = concat(int32(40, 1, height), uint16(1, bits), int32(compression, 0, 0, 0, colors, 0), extra);
  return concat('BM', int32(0, 0, 14 + header.length), header, rows);
}
const tga = (descriptor, pixels, width = 1) =>
  concat(bytes(0, 0, 2, 0, 0, 0, 0, 0), uint16(0, 0, width, 2), bytes(24, descriptor), pixels);

const RED_OVER_BLUE = [255, 0, 0, 255, 0, 0, 255, 255];
const BLUE_THEN_RED = bytes(255, 0, 0, 0, 0, 0, 255, 0);

test.each([
  ['a.bmp', 'of 24 bits', bmp({ bits: 24 }, BLUE_THEN_RED)],
  ['a.bmp', 'of 32 bits with no alpha', bmp({ bits: 32 }, BLUE_THEN_RED)],
  ['a.bmp', 'with bit masks', bmp({ bits: 32, compression: 3, extra: int32(0xff0000, 0xff00, 0xff) }, BLUE_THEN_RED)],
  ['a.bmp', 'from the top down', bmp({ bits: 24, height: -2 }, bytes(0, 0, 255, 0, 255, 0, 0, 0))],
  ['a.bmp', 'with a palette', bmp({ bits: 8, colors: 2, extra: BLUE_THEN_RED }, int32(0, 1))],
  ['a.TGA', 'from the bottom up', tga(0, bytes(255, 0, 0, 0, 0, 255))],
  ['a.tga', 'from the top down', tga(32, bytes(0, 0, 255, 255, 0, 0))],
])('%s %s keeps its pixels', async (name, _, source) => {
  expect(await transcoded(source, name)).toEqual(RED_OVER_BLUE);
});

test('a plain 32-bit BMP keeps its alpha', async () => {
  const source = bmp({ bits: 32 }, bytes(255, 0, 0, 7, 0, 0, 255, 200));
  expect(await transcoded(source, 'a.bmp')).toEqual([255, 0, 0, 200, 0, 0, 255, 7]);
});

test('a DXT1 DDS keeps its pixels', async () => {
  const header = concat('DDS ', int32(124, 0, 4, 4), new Uint8Array(56), int32(32, 4), 'DXT1', new Uint8Array(40));
  const redRowOverBlue = concat(uint16(0xf800, 0x001f), bytes(0, 0x55, 0x55, 0x55));
  const pixels = await transcoded(concat(header, redRowOverBlue), 'a.dds');
  expect(pixels.slice(12, 20)).toEqual(RED_OVER_BLUE);
});

test.each([
  ['png', { palette: true }],
  ['jpeg', { quality: 100 }],
])('a %s %j can be a stencil', async (format, options) => {
  expect(await transcoded(await image([[128, 128, 128]], format, options), 'a', 'stencil')).toEqual([
    255, 255, 255, 128,
  ]);
});

test('an image’s own alpha outranks its brightness', async () => {
  expect(await transcoded(await image([[200, 200, 200, 7]]), 'a.png', 'brightness')).toEqual([200, 200, 200, 7]);
});

test.each([
  ['a.png', 'not an image', /not a PNG, JPEG/],
  ['a.bmp', bmp({ bits: 24 }, bytes(1)), /damaged/],
  ['a.bmp', bmp({ bits: 8, compression: 1 }, bytes()), /run-length/],
  ['a.bmp', bmp({ bits: 24, height: 100_000 }, bytes()), /16,384 pixels a side/],
  ['a.tga', concat(bytes(0, 0, 10, 0, 0, 0, 0, 0), uint16(0, 0, 9000, 9000), new Uint8Array(2e6)), /needs converting/],
  ['a.tga', tga(0, bytes(1, 2, 3), 16_000), /damaged/],
  ['a.tga', tga(0, bytes(1, 2, 3), 60_000), /16,384 pixels a side/],
])('a bad %s is left out, and the model loads', async (name, content, reason) => {
  const opened = await open({ ...texturedObj(`map_Kd ${name}`), [name]: content });
  expect(entityNamed(opened, 'Wall').material.layers).toEqual([]);
  expect(opened.warnings).toEqual([expect.stringMatching(reason)]);
});

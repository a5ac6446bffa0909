import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { image } from '../engine/io/import/testing/files.ts';
import { decodeImage } from './images.ts';

test('an image is scaled to the size asked for', async () => {
  const bytes = await image(Array(4).fill([10, 20, 30]));
  expect(await decodeImage({ bytes }, { width: 1, height: 1 })).toEqual({
    width: 1,
    height: 1,
    data: Uint8Array.of(10, 20, 30, 255),
  });
});

test('an interlaced image that would take 2 GiB is refused from its header', async () => {
  const bytes = Buffer.from(await image([[1, 2, 3, 4]], 'png', { progressive: true }));
  // IHDR: width, height and bit depth, then the chunk's checksum.
  for (const at of [16, 20]) bytes.writeUInt32BE(16_384, at);
  bytes[24] = 16;
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  await expect(decodeImage({ bytes }, { width: 8192, height: 8192 })).rejects.toThrow('without interlacing');
});

import { expect, test } from 'vitest';
import { image } from './import/testing/files.ts';
import { checkImage, checkLimit } from './limits.ts';

test('a limit admits its own value, and nothing above it', () => {
  expect(() => checkLimit('entities', 250_000, 'The scene')).not.toThrow();
  expect(() => checkLimit('entities', 250_001, 'The scene')).toThrow(
    'The scene is past the limit of 250,000 entities.',
  );
});

test.each(['png', 'jpeg', 'webp'])('a %s is known by its content, whatever its name', async (format) => {
  const bytes = await image(Array(3).fill([1, 2, 3]), format);
  expect(checkImage(bytes, 'cookie.txt')).toEqual({ type: `image/${format}`, width: 3, height: 1 });
});

test('an image is refused from its header', async () => {
  const header = Buffer.from((await image([[1, 2, 3]])).subarray(0, 33));
  header.writeUInt32BE(16_385, 16);
  expect(() => checkImage(header, 'wide.png')).toThrow(
    '"wide.png", at 16385 × 1, is past the limit of 16,384 pixels a side.',
  );
  const gif = await image([[1, 2, 3]], 'gif');
  expect(() => checkImage(gif, 'a.gif')).toThrow('"a.gif" is not a PNG, JPEG or WebP image.');
});

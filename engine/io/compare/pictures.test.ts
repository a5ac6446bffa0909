import { expect, test } from 'vitest';
import { diffPictures } from './pictures.ts';

const picture = (...greys) => ({
  width: 2,
  height: 2,
  data: Uint8Array.from(greys.flatMap((grey) => [grey, grey, grey, 255])),
});

test('rounding is no difference; brighter is orange and darker is blue', () => {
  const { share, largest, image } = diffPictures(picture(100, 100, 100, 100), picture(100, 102, 130, 60));
  const redOverBlue = [0, 1, 2, 3].map((pixel) => Math.sign(image.data[pixel * 4] - image.data[pixel * 4 + 2]));
  expect({ share, largest, redOverBlue }).toEqual({ share: 0.5, largest: 40, redOverBlue: [0, 0, 1, -1] });
});

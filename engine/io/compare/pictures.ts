import type { RgbaImage } from '../../scene/assets.ts';

/** Two adapters round differently by up to this many of 255 levels, where nobody would see a difference. */
const TOLERANCE = 2;
/** Makes a faint difference visible. */
const GAIN = 4;

export interface PictureDifference {
  /** The share of pixels, from 0 to 1, that differ by more than rounding. */
  share: number;
  /** The largest difference in any channel, from 0 to 255. */
  largest: number;
  /** A dim copy of the second picture: orange where it is brighter than the first, blue where it is darker. */
  image: RgbaImage;
}

/** Compares two pictures of one size. */
export function diffPictures(a: RgbaImage, b: RgbaImage): PictureDifference {
  const data = new Uint8Array(b.data.length).fill(255);
  let differing = 0;
  let largest = 0;
  for (let at = 0; at < data.length; at += 4) {
    let change = 0;
    for (let channel = at; channel < at + 3; channel++) {
      const step = b.data[channel] - a.data[channel];
      if (Math.abs(step) > Math.abs(change)) change = step;
    }
    largest = Math.max(largest, Math.abs(change));
    if (Math.abs(change) > TOLERANCE) {
      differing++;
      const level = Math.min(255, 96 + Math.abs(change) * GAIN);
      data[at] = change > 0 ? level : level / 4;
      data[at + 1] = level * 0.6;
      data[at + 2] = change > 0 ? level / 4 : level;
    } else data.fill((b.data[at] + b.data[at + 1] + b.data[at + 2]) / 12, at, at + 3);
  }
  return { share: differing / (b.width * b.height), largest, image: { width: b.width, height: b.height, data } };
}

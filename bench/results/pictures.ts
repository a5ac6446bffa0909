import type { RgbaImage } from '../../engine/scene/assets.ts';

const THUMBNAIL_WIDTH = 320;
const GAP = 4;

/** Shrinks by a whole factor, averaging each block, which also evens out the engines' different filter noise. */
export function thumbnail(picture: RgbaImage): RgbaImage {
  const factor = Math.min(Math.ceil(picture.width / THUMBNAIL_WIDTH), picture.height);
  const [width, height] = [Math.floor(picture.width / factor), Math.floor(picture.height / factor)];
  const data = new Uint8Array(width * height * 4).map((_, i) => {
    const pixel = i >> 2;
    const corner = (Math.floor(pixel / width) * picture.width + (pixel % width)) * factor * 4 + (i % 4);
    let sum = 0;
    for (let y = 0; y < factor; y++)
      for (let x = 0; x < factor; x++) sum += picture.data[corner + (y * picture.width + x) * 4];
    return Math.round(sum / factor ** 2);
  });
  return { width, height, data };
}

/** The mean absolute difference in red, green and blue between two pictures of one size. */
export function difference(a: RgbaImage, b: RgbaImage): number {
  const sum = a.data.reduce((total, value, i) => (i % 4 === 3 ? total : total + Math.abs(value - b.data[i])), 0);
  return sum / (a.width * a.height * 3);
}

/** Lays out rows of pictures of one size. A missing one leaves a transparent cell. */
export function contactSheet(rows: (RgbaImage | undefined)[][]): RgbaImage {
  const cell = rows.flat().find((picture) => picture) ?? { width: 1, height: 1 };
  const width = rows[0].length * (cell.width + GAP) - GAP;
  const height = rows.length * (cell.height + GAP) - GAP;
  const data = new Uint8Array(width * height * 4);
  for (const [row, pictures] of rows.entries()) {
    for (const [column, picture] of pictures.entries()) {
      for (let y = 0; picture && y < picture.height; y++) {
        const line = picture.data.subarray(y * picture.width * 4, (y + 1) * picture.width * 4);
        data.set(line, ((row * (cell.height + GAP) + y) * width + column * (cell.width + GAP)) * 4);
      }
    }
  }
  return { width, height, data };
}

import type { ImageSize } from '../../scene/assets.ts';

/** What the images of one scene may take on the GPU, mip levels included. */
export const MAX_IMAGE_BYTES = 2 ** 30;

/** Four bytes a texel, and a third more for the mip levels. */
export const textureBytes = ({ width, height }: ImageSize): number => (width * height * 4 * 4) / 3;

/** Halves a size until neither side is above `maxSide`. */
export function halvedToFit({ width, height }: ImageSize, maxSide: number): ImageSize {
  const halvings = Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / maxSide)));
  return { width: Math.max(1, width >> halvings), height: Math.max(1, height >> halvings) };
}

/** The longest side that images may keep if together they are to fit `MAX_IMAGE_BYTES`. The largest shrink first. */
export function affordableSide(sizes: readonly ImageSize[], adapterSide: number): number {
  const total = (side: number): number => sizes.reduce((sum, size) => sum + textureBytes(halvedToFit(size, side)), 0);
  let side = adapterSide;
  while (side > 1 && total(side) > MAX_IMAGE_BYTES) side >>= 1;
  return side;
}

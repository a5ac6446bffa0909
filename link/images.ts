export interface ImageReading {
  /** Something that a canvas can draw, RGBA bytes, or a file that is sent as it is. */
  source: CanvasImageSource | ImageData | Uint8Array;
  width: number;
  height: number;
  /** Sends the last row first. */
  flipY?: boolean;
  /** The channel that cuts the shadow. The image is sent as white with that alpha, unless it is the alpha itself. */
  mask?: 'red' | 'green' | 'alpha';
  /** It shapes a shadow or a light, so it is sent at full size. Any other image is only for the look. */
  exact?: boolean;
}

const MAX_EXACT_SIDE = 4096;
const MAX_LOOK_SIDE = 512;
const CHANNELS = { red: 0, green: 1 };

export function blankContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  return canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
}

export async function encodeCanvas({ canvas }: OffscreenCanvasRenderingContext2D): Promise<Uint8Array> {
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** A PNG. It rejects if the browser lets no script read the image, as with one from another origin. */
export async function encodeImage({ source, width, height, flipY, mask, exact }: ImageReading): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source;
  const scale = Math.min(1, (exact ? MAX_EXACT_SIDE : MAX_LOOK_SIDE) / Math.max(width, height));
  const context = blankContext(width * scale, height * scale);
  const { canvas } = context;
  if (flipY) context.setTransform(1, 0, 0, -1, 0, canvas.height);
  const drawable = source instanceof ImageData ? await createImageBitmap(source) : source;
  context.drawImage(drawable, 0, 0, canvas.width, canvas.height);
  if (mask && mask !== 'alpha') {
    const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < pixels.data.length; at += 4) {
      pixels.data[at + 3] = pixels.data[at + CHANNELS[mask]];
      pixels.data.fill(255, at, at + 3);
    }
    context.putImageData(pixels, 0, 0);
  }
  return encodeCanvas(context);
}

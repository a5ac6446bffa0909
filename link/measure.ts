import { blankContext, encodeCanvas } from './images.ts';
import { type Handle, type Measurement, UNMEASURED } from './protocol.ts';
import type { Rig, Stage } from './stage.ts';

/** Below this much light, or half of what lies under it, one step of an sRGB byte is too large a share. */
const MIN_LIGHT = 0.012;
const MAX_PICTURE_WIDTH = 1280;

const LINEAR = Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** Each pixel's light with shadows over its light without, once the picture with no light is taken from both. */
export function visibilityOf(
  on: ArrayLike<number>,
  off: ArrayLike<number>,
  dark: ArrayLike<number>,
  gamma?: number,
): Uint8Array {
  const linear = gamma ? LINEAR.map((_, byte) => (byte / 255) ** gamma) : LINEAR;
  const visibility = new Uint8Array(on.length / 4);
  for (let pixel = 0; pixel < visibility.length; pixel++) {
    let [shadowed, full, floor] = [0, 0, 0];
    for (let at = 4 * pixel; at < 4 * pixel + 3; at++) {
      if (off[at] === 255) continue;
      shadowed += linear[on[at]] - linear[dark[at]];
      full += linear[off[at]] - linear[dark[at]];
      floor += linear[dark[at]];
    }
    const isLit = full > Math.max(3 * MIN_LIGHT, floor / 2);
    visibility[pixel] = isLit ? Math.round((UNMEASURED - 1) * Math.min(Math.max(shadowed / full, 0), 1)) : UNMEASURED;
  }
  return visibility;
}

/** It draws and reads without yielding, so nothing in the page moves meanwhile. */
export function measureLights(
  { canvas }: Stage,
  rig: Rig,
  { width, height }: Pick<Measurement, 'width' | 'height'>,
  lights: { handle: Handle; owner: object }[],
): Measurement['lights'] {
  const context = blankContext(width, height);
  // Averaging sRGB bytes would bias the ratio, so each pixel is one of the page's.
  context.imageSmoothingEnabled = false;
  const draw = (light: object | undefined, shadows: boolean): Uint8ClampedArray => {
    rig.draw(light, shadows);
    context.fillRect(0, 0, width, height);
    context.drawImage(canvas, 0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  };
  const dark = lights.length > 0 ? draw(undefined, true) : [];
  return lights.map(({ handle, owner }) => ({
    handle,
    visibility: visibilityOf(draw(owner, true), draw(owner, false), dark, rig.gamma),
  }));
}

/** What the page shows, as a PNG. */
export async function takePicture(stage: Stage): Promise<Uint8Array> {
  const { canvas } = stage;
  const scale = Math.min(1, MAX_PICTURE_WIDTH / canvas.width);
  const context = blankContext(canvas.width * scale, canvas.height * scale);
  await stage.redraw();
  context.drawImage(canvas, 0, 0, context.canvas.width, context.canvas.height);
  return encodeCanvas(context);
}

import { add, distance, scaled } from '../math/vectors.ts';
import type { Renderer } from '../render/renderer.ts';
import { cameraFrustum } from '../scene/camera.ts';
import type { Camera } from '../scene/schema.ts';
import { Inspection, type WorkOptions } from './inspection.ts';
import type { PixelProgram } from './pixelProgram.ts';

export interface ShimmerOptions extends WorkOptions {
  /** Makes the renderer draw the same scene with this camera, which is in world space. Its maps are enough: the picture is not read. */
  show(camera: Camera): Promise<unknown>;
}

export interface Shimmer {
  lightId: string;
  /** The percentage of the pixels on a shadow's edge that flicker. */
  score: number;
  edgePixels: number;
  flickeringPixels: number;
  /** How far the camera moved, in metres. */
  travel: number;
}

/** Scores up to this come from moving cascade boundaries, which no remedy prevents. */
export const STEADY_SCORE = 1;

/** Shares of the travel. They are uneven, so that no texel size fits a whole number of times into each. */
const STOPS = [0.13, 0.37, 0.71, 1];
/** The camera slides this share of its distance from its target, or of its height if it is orthographic. */
const TRAVEL = 0.01;
/** Visibility runs from 1 to FULL, since zero marks a pixel that takes no shadow. */
const FULL = 255;
const NOTICEABLE = 0.1 * FULL;

const VISIBILITY_PROGRAM: PixelProgram = {
  name: 'visibility',
  entries: [],
  wgsl: () => /* wgsl */ `
fn pixelWord(receiver: Receiver, earlier: u32) -> u32 {
  return u32(mix(1.5, ${FULL}.5, shadowOn(receiver).visibility));
}
`,
};

/**
 * Slides the camera a little across its view, and follows the visibility of the points that the latest frame shows.
 * Neither they nor the light move, so any change is shimmer. The renderer is left at the last stop.
 */
export function measureShimmer(renderer: Renderer, lightId: string, options: ShimmerOptions): Promise<Shimmer> {
  return Inspection.of(renderer, { signal: options.signal }, async (inspection) => {
    inspection.source(lightId);
    const { camera } = inspection.drawn.scene;
    const { right, up, perspective } = cameraFrustum(camera, 1);
    const travel = TRAVEL * (perspective ? distance(camera.position, camera.target) : camera.height);
    const slide = add(scaled(right, 0.8 * travel), scaled(up, 0.6 * travel));

    const run = inspection.runner(VISIBILITY_PROGRAM);
    const pixels = inspection.columns * inspection.rows;
    const buffer = inspection.wordBuffer(pixels);
    const visibility = (): Promise<Uint32Array> =>
      run({ lightId, words: buffer }).then(() => inspection.read(buffer, pixels));
    const first = Uint8Array.from(await visibility());
    const [least, greatest] = [first.slice(), first.slice()];
    for (const [index, share] of STOPS.entries()) {
      options.onProgress?.((index + 1) / (STOPS.length + 1));
      const offset = scaled(slide, share);
      await options.show({ ...camera, position: add(camera.position, offset), target: add(camera.target, offset) });
      inspection.follow();
      const words = await visibility();
      for (let i = 0; i < words.length; i++) {
        if (words[i] === 0 || first[i] === 0) continue;
        least[i] = Math.min(least[i], words[i]);
        greatest[i] = Math.max(greatest[i], words[i]);
      }
    }
    options.onProgress?.(1);
    return { lightId, travel, ...scoreFlicker(first, least, greatest, inspection.columns) };
  });
}

function scoreFlicker(
  first: Uint8Array,
  least: Uint8Array,
  greatest: Uint8Array,
  columns: number,
): Omit<Shimmer, 'lightId' | 'travel'> {
  const differs = (a: number, b: number): boolean => first[b] > 0 && Math.abs(first[a] - first[b]) > NOTICEABLE;
  let edgePixels = 0;
  let flickeringPixels = 0;
  for (let i = 0; i < first.length; i++) {
    if (first[i] === 0) continue;
    const flickers = greatest[i] - least[i] > NOTICEABLE;
    const partlyLit = first[i] > NOTICEABLE && first[i] < FULL - NOTICEABLE;
    if (flickers) flickeringPixels++;
    if (flickers || partlyLit || differs(i, i + columns) || ((i + 1) % columns > 0 && differs(i, i + 1))) edgePixels++;
  }
  return { score: edgePixels === 0 ? 0 : (100 * flickeringPixels) / edgePixels, edgePixels, flickeringPixels };
}

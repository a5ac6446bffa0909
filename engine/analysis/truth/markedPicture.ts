import type { RgbaImage } from '../../scene/assets.ts';
import { TRUTH_CAUSES, type TruthCause } from '../../shadows/problems.ts';
import { TRUTH_MARKS } from './marks.ts';

/** The colours differ in lightness as well as hue, and none is common in a lit scene. */
export const CAUSE_COLORS: Record<TruthCause, string> = {
  acne: '#ff3df2',
  detached: '#ff7a1a',
  leak: '#fff23d',
  texels: '#2ee6e6',
  range: '#6d7dff',
  'no-map': '#ff4747',
  near: '#3dff6e',
  side: '#a64dff',
  'cut-out': '#b6e61e',
  transparent: '#b3ecff',
  normals: '#ffa8c5',
  step: '#00a383',
};

/** Darkens every pixel that is not wrong, so that a few marks stand out. */
const DIMMED = [0, 0, 0, 90];
/** Shapes still show through a picture that is nearly all wrong. */
const MARK_ALPHA = 170;

/** The RGBA bytes that are laid over a pixel, for each of `TRUTH_MARKS` in turn. */
export const MARK_PALETTE = Uint8Array.from(
  TRUTH_MARKS.flatMap((mark) => {
    const cause = TRUTH_CAUSES.find((name) => name === mark);
    if (!cause) return DIMMED;
    return [...[1, 3, 5].map((at) => Number.parseInt(CAUSE_COLORS[cause].slice(at, at + 2), 16)), MARK_ALPHA];
  }),
);

/** The picture with each wrong pixel in its cause's colour, as the editor shows it. */
export function markPicture({ width, height, data }: RgbaImage, marks: Uint8Array): RgbaImage {
  const marked = new Uint8Array(data);
  for (let pixel = 0; pixel < marks.length; pixel++) {
    const color = marks[pixel] * 4;
    const alpha = MARK_PALETTE[color + 3] / 255;
    for (let channel = 0; channel < 3; channel++) {
      const at = pixel * 4 + channel;
      marked[at] = Math.round(data[at] + (MARK_PALETTE[color + channel] - data[at]) * alpha);
    }
  }
  return { width, height, data: marked };
}

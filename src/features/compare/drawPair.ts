import { diffPictures, type RenderOptions, type Variant } from '../../../engine/index.ts';
import { drawStill, type Still } from '../../session/stills.ts';
import type { Pictures } from './PicturePair.tsx';

export interface ScoredPictures extends Pictures {
  /** For each side. */
  wrong: Still['wrong'][];
}

export const differInRules = ([a, b]: Variant[]): boolean => a.scene.settings.rules !== b.scene.settings.rules;

/** Draws two variants, and finds where their pictures differ. */
export async function drawPair(
  sides: Variant[],
  options: RenderOptions,
  work: Parameters<typeof drawStill>[2],
): Promise<ScoredPictures> {
  const [a, b] = await Promise.all(sides.map((side) => drawStill(side, options, work)));
  return { a: a.picture, b: b.picture, difference: diffPictures(a.picture, b.picture), wrong: [a.wrong, b.wrong] };
}

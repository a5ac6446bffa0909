import { dequal } from 'dequal';
import type { Renderer } from '../render/renderer.ts';
import { displayName } from '../scene/fields.ts';
import { InputError } from '../scene/inputError.ts';
import { withLight } from '../scene/lights.ts';
import type { PosedScene } from '../scene/pose.ts';
import { poseScene } from '../scene/pose.ts';
import type { Scene } from '../scene/schema.ts';
import type { Casting } from '../shadows/casting.ts';
import { rulesOf } from '../shadows/rules/registry.ts';
import type { Biases } from '../shadows/rules/shadowRules.ts';
import { mapScale } from '../shadows/scale.ts';
import { Inspection, type WorkOptions } from './inspection.ts';
import { prepareJudge } from './truth/judge.ts';
import { countMarks, percentOf } from './truth/marks.ts';

/** One pair of biases, and the percentages of the tested pixels that it gets wrong. */
export interface Trial extends Biases {
  acne: number;
  /** Detached contacts and leaks: what too much bias brings. */
  detachment: number;
  /** Both of those, and edges that are a coarse texel out of place. */
  wrong: number;
}

export interface Tuning {
  lightId: string;
  trials: Trial[];
  /** Each is one of `trials`. */
  current: Trial;
  defaults: Trial;
  best: Trial;
}

/** The trials only need to be ranked, and an even sample of the pixels does that. */
const MAX_PIXELS = { hardware: 260_000, software: 16_000 };
/** A trial ties with the best if it is within this factor, and this many percentage points. */
const TIE = { factor: 1.1, points: 0.05 };

/**
 * Tries a source's biases against the truth, in the renderer's latest frame. Each pixel's ray is traced once. Where
 * the rules bias the casters, the maps are redrawn for each trial, so nothing else may use the renderer meanwhile.
 */
export function tuneBiases(renderer: Renderer, lightId: string, options: WorkOptions = {}): Promise<Tuning> {
  const maxPixels = MAX_PIXELS[renderer.context.adapter.software ? 'software' : 'hardware'];
  return Inspection.of(renderer, { signal: options.signal, maxPixels }, async (inspection) => {
    const { scene } = inspection.drawn;
    const { light, views } = inspection.source(lightId);
    const texel = mapScale(scene.camera, light, views).texelSize;
    const rules = rulesOf(scene);
    const { current, defaults, others, oneTexel = { normalBias: 1, depthBias: texel } } = rules.biasSweep(light, texel);
    const pairs = [current, defaults, ...others].filter(
      (pair, i, all) => all.findIndex((other) => sameBiases(other, pair)) === i,
    );
    const judge = await prepareJudge(inspection);

    const { width, height } = inspection.drawn.view;
    const castingIn = (variant: PosedScene): Casting =>
      rules.casting(variant, variant.lights[scene.lights.findIndex(({ id }) => id === lightId)]);
    const drawMapsOf = async (variant: PosedScene): Promise<void> => {
      if (dequal(castingIn(variant), castingIn(inspection.drawn.scene))) return;
      await renderer.settle(variant, { width, height, mapsOnly: true });
      inspection.follow();
    };

    const trials: Trial[] = [];
    for (const { normalBias, depthBias } of pairs) {
      const variant = poseScene(withBiases(scene, lightId, { normalBias, depthBias }));
      await drawMapsOf(variant);
      const counts = countMarks(await judge.picture({ lightId, variant, again: trials.length > 0 }));
      if (counts.tested === 0)
        throw new InputError(
          `${displayName(light)} lights nothing that takes shadows in this view. Look at what it lights.`,
        );
      const { detached, leak, texels, normals } = counts.causes;
      const acne = counts.causes.acne + normals;
      const percents = [acne, detached + leak, acne + detached + leak + texels].map((n) => percentOf(n, counts));
      trials.push({ normalBias, depthBias, acne: percents[0], detachment: percents[1], wrong: percents[2] });
      options.onProgress?.(trials.length / pairs.length);
    }
    await drawMapsOf(scene);
    const usual = trials.find((trial) => sameBiases(trial, defaults)) as Trial;
    return { lightId, trials, current: trials[0], defaults: usual, best: pickBest(trials, usual, oneTexel, trials[0]) };
  });
}

export function sameBiases(a: Biases, b: Biases): boolean {
  return a.normalBias === b.normalBias && a.depthBias === b.depthBias;
}

/**
 * Of the trials that are no worse than the defaults or the current biases, and that tie for the least acne and
 * detachment, the nearest to the defaults. A bias that is only just enough in this view may fail in the next.
 */
export function pickBest(trials: Trial[], defaults: Trial, oneTexel: Biases, current = defaults): Trial {
  const eligible = trials.filter(({ wrong }) => wrong <= Math.min(defaults.wrong, current.wrong));
  const least = Math.min(...eligible.map(({ acne, detachment }) => acne + detachment));
  const departure = ({ normalBias, depthBias }: Biases): number =>
    Math.abs(normalBias - defaults.normalBias) / oneTexel.normalBias +
    Math.abs(depthBias - defaults.depthBias) / oneTexel.depthBias;
  return eligible
    .filter(({ acne, detachment }) => acne + detachment <= least * TIE.factor + TIE.points)
    .reduce((best, trial) => (departure(trial) < departure(best) ? trial : best));
}

export function withBiases(scene: Scene, lightId: string, biases: Biases): Scene {
  return withLight(scene, lightId, (light) => rulesOf(scene).withBiases(light, biases));
}

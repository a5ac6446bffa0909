import { expect, test } from 'vitest';
import { pickBest } from './tune.ts';

const TEXEL = { normalBias: 1, depthBias: 0.02 };
const trial = (normalBias, depthBias, acne, detachment, texels = 0) => ({
  ...{ normalBias, depthBias, acne, detachment },
  wrong: acne + detachment + texels,
});

test('the defaults stand against a bias that is barely better in this view', () => {
  const defaults = trial(1.5, 0.001, 0, 0.03);
  expect(pickBest([trial(0.5, 0, 0, 0), defaults], defaults, TEXEL)).toBe(defaults);
});

test('of the biases that are clearly better, the nearest to the defaults wins', () => {
  const defaults = trial(1.5, 0.001, 4, 0);
  const near = trial(2, 0.001, 0.02, 0.02);
  expect(pickBest([trial(1.5, 0.16, 0, 0.01), trial(3, 0.001, 0, 0), near, defaults], defaults, TEXEL)).toBe(near);
});

test('a cure for acne that displaces more pixels than it saves is passed over', () => {
  const defaults = trial(1.5, 0.001, 0.5, 0, 1);
  expect(pickBest([trial(3, 0.001, 0, 0, 2), defaults], defaults, TEXEL)).toBe(defaults);
});

test('the best is never worse than the biases that the light has now', () => {
  const [current, defaults] = [trial(0.5, 0, 0, 0), trial(1.5, 0.001, 0, 0.03)];
  expect(pickBest([current, defaults], defaults, TEXEL, current)).toBe(current);
});

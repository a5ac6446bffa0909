import { expect, test } from 'vitest';
import { applyOffer } from './trials.ts';

const trial = (normalBias, wrong) => ({ normalBias, depthBias: 0, acne: wrong, detachment: 0, wrong });
const [before, best, better] = [trial(0, 5), trial(1.5, 0.04), trial(3, 0.01)];
const tuning = { lightId: 'sun', trials: [before, best, better], current: before, defaults: best, best };

test('Apply is offered only where it lowers the share of wrong pixels', () => {
  expect(applyOffer(tuning, before)).toEqual({ state: 'offered', from: before });
  expect(applyOffer(tuning, best)).toEqual({ state: 'applied', from: before });
  expect(applyOffer(tuning, better).state).toBe('none');
  expect(applyOffer({ ...tuning, current: best }, best).state).toBe('none');
});

test('a sweep says nothing of biases that it did not try', () => {
  expect(applyOffer(tuning, { normalBias: 0.7, depthBias: 0 })).toBeNull();
});

import { expect, test } from 'vitest';
import { createClip, timeAt } from './clip.ts';
import { createCrowd } from './crowd.ts';

const { characters, skeleton, body, clip } = createCrowd([]);
const near = (values) => values.map((value) => expect.closeTo(value, 9));

test('there are 100 characters of 22 joints, with a capsule of 8 × 10 quads on each', () => {
  expect([characters.length, skeleton.length, body.indices.length / 3]).toEqual([100, 22, 22 * 160]);
});

test('every vertex has four different joints, whose weights are above zero and add up to one', () => {
  expect(body.weights).toHaveLength((body.positions.length / 3) * 4);
  for (let at = 0; at < body.weights.length; at += 4) {
    const weights = body.weights.subarray(at, at + 4);
    expect(new Set(body.joints.subarray(at, at + 4)).size).toBe(4);
    expect(Math.min(...weights)).toBeGreaterThan(0);
    expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 6);
  }
});

test('the clip loops, and one that starts at a character’s phase has the same keys from there on', () => {
  const { phase } = characters.find((character) => character.phase > 0);
  const shifted = createClip(skeleton, phase);
  for (const [joint, keys] of clip.rotations.entries()) {
    expect(keys.slice(-4)).toEqual(near(keys.slice(0, 4)));
    const rest = keys.slice(Math.round(phase * 30) * 4);
    expect(shifted.rotations[joint].slice(0, rest.length)).toEqual(near(rest));
  }
  expect([-12, 30, 75].map(timeAt)).toEqual(near([0.8, 0.5, 0.25]));
});

import { expect, test } from 'vitest';
import { formatBytes, listNames } from '../../../text/format.ts';
import { explainVerdict, planShadows } from '../../planner.ts';
import { limitsOf, sceneWith } from '../../testing/scenes.ts';

function lastVerdict(scene, limits) {
  const plan = planShadows(scene, limits);
  return explainVerdict(scene, plan, plan.lights.at(-1));
}

const sun = { type: 'directional', name: 'Sun' };

test.each([
  ['No shadow: the limit is 1 and Sun outranks it.', [sun, 'spot']],
  ['the limit is 2 and Sun and a outrank it', ['spot', sun, 'spot'], { shadowLightLimit: 2 }],
  ['full size: rank 2, within the limit of 3', [sun, 'spot'], { shadowLightLimit: 3 }],
  ['no light and no shadow', [{ enabled: false }]],
  ['eight enabled lights come before it', Array(9).fill('spot')],
  ['Original mode', ['spot'], { mode: 'original' }],
  ['the camera’s shadows are off', ['spot'], {}, { camera: { shadows: false } }],
  ['the quality is Off', ['spot'], { quality: 'off' }],
  ['this light’s shadows are off', [{ shadows: { enabled: false } }]],
  ['needs High or Ultra', ['point'], { quality: 'medium' }],
  ['even 6 × 256² needs 1.5 MiB and 1 MiB of', [sun, 'point'], { shadowLightLimit: 2, budgetMiB: 65 }],
  ['Reduced to 4 × 512²: 4 × 2048² needs 64 MiB and 10 MiB of', [sun], { budgetMiB: 10 }],
  ['Reduced to 1024²: 2048² needs 16 MiB and just under 16 MiB of', ['spot'], { budgetMiB: 15.999 }],
])('a verdict says: %s', (words, ...scene) => {
  expect(lastVerdict(sceneWith(...scene))).toContain(words);
});

test('a reduced map blames the adapter only where more bytes would not help', () => {
  const small = limitsOf(48, 2048);
  expect(lastVerdict(sceneWith(['spot'], { quality: 'ultra' }), small)).toContain('stop at 2048 texels');
  expect(lastVerdict(sceneWith(['spot'], { quality: 'ultra', budgetMiB: 5 }), small)).toContain('5 MiB of the budget');
});

test('bytes are given in binary units', () => {
  const sizes = [0, 1023, 1024, 256 * 256 * 4, 6 * 256 * 256 * 4, 1e7, 2 ** 29];
  expect(sizes.map(formatBytes)).toEqual(['0 MiB', '1023 B', '1 KiB', '256 KiB', '1.5 MiB', '9.54 MiB', '512 MiB']);
});

test('a long list of names is cut, but never to say "1 more"', () => {
  const lists = ['A', 'AB', 'ABC', 'ABCD'].map((names) => listNames([...names], 2));
  expect(lists).toEqual(['A', 'A and B', 'A, B and C', 'A, B and 2 more']);
});

import { expect, test } from 'vitest';
import { runCli, sceneFile, scratchFolder } from '../testing/run.ts';

// From 10 m up with a field of view of 90°, the picture spans 20 m. An unseen awning shades the quarter from x = 5 on.
const awning = (shadowDistance) =>
  sceneFile({
    settings: { quality: 'low', shadowDistance },
    camera: { position: [0, 10, 0], fov: 90 },
    lights: [
      { id: 'sun', name: 'Sun', type: 'directional' },
      { id: 'lamp', type: 'spot' },
    ],
    entities: [
      { id: 'floor', mesh: 'plane', scale: [50, 1, 50] },
      { id: 'awning', mesh: 'plane', position: [15, 12, 0], scale: [20, 1, 50] },
    ],
  });

test('exits with 1 and prints the figures when too many pixels are wrong', async () => {
  const path = scratchFolder({ 'a.json': awning(5) });
  const { status, stdout, stderr } = await runCli(
    'check',
    path('a.json'),
    '--size',
    '40x40',
    '--max-wrong',
    '24.9%',
    '--json',
  );
  const figures = {
    ...{ testedPixels: 1600, wrongPixels: 400, wrongPercent: 25, falselyDarkPercent: 0, falselyLitPercent: 25 },
    causes: { acne: 0, detached: 0, leak: 0, texels: 0, range: 25 },
  };
  expect(JSON.parse(stdout)).toEqual({
    ...{ width: 40, height: 40, maxWrongPercent: 24.9, passed: false, ...figures },
    lights: [{ id: 'sun', ...figures }],
  });
  expect(stderr).toContain('Not checked, for want of a shadow map: lamp (over-limit).');
  expect(status).toBe(1);
});

test('passes a sound scene, even with a limit of zero', async () => {
  const path = scratchFolder({ 'a.json': awning(15) });
  const { status, stdout } = await runCli('check', path('a.json'), '--size', '40x40', '--max-wrong', '0');
  expect(stdout).toMatch(/^Sun( +0%){8}$/m);
  expect(stdout).toContain('0% of 1600 tested pixels are wrong, within the limit of 0%.');
  expect(status).toBe(0);
});

test('names each cause’s cure, and reports shimmer when asked', async () => {
  const path = scratchFolder({
    'a.json': sceneFile({
      settings: { quality: 'low', shadowDistance: 9, cascadeSnapping: false },
      camera: { position: [0, 5, 6] },
      lights: [{ id: 'sun', name: 'Sun', type: 'directional', direction: [1, -1, 0.3] }],
      entities: [
        { id: 'floor', mesh: 'plane', scale: [50, 1, 50] },
        { id: 'beam', mesh: 'box', position: [-1, 1, 0], rotation: [0, 20, 0], scale: [0.5, 0.5, 20] },
      ],
    }),
  });
  const { status, stdout } = await runCli('check', path('a.json'), '--size', '160x100', '--max-shimmer', '5');
  expect(stdout).toMatch(/^Sun, out of range: .*shadow distance of 9 m\. Cure: Extend the shadow distance/m);
  expect(stdout).toMatch(
    /^Sun, shimmer: \d\d\.\d% of \d+ edge pixels .* over the limit of 5%\. Cure: Turn on snapping\.$/m,
  );
  expect(status).toBe(1);
});

const SUN = { id: 'sun', type: 'directional' };
const FLOOR = { id: 'floor', mesh: 'plane', scale: [50, 1, 50] };

test.each([
  ['quality off', { settings: { quality: 'off' } }, 1, /sun \(shadows-off\).*nothing was checked/s],
  ['a lamp over the limit', { lights: [SUN, { id: 'lamp', type: 'spot' }] }, 1, /lamp \(over-limit\)/],
  ['no receiver', { entities: [{ ...FLOOR, receiveShadows: false }] }, 1, /nothing was checked/],
  [
    'no caster, and a lamp that is not meant to cast',
    {
      lights: [SUN, { id: 'lamp', type: 'spot', shadows: { enabled: false } }],
      entities: [{ ...FLOOR, castShadows: false }],
    },
    0,
    /^warning: [^\n]*Nothing casts a shadow[^\n]*\n$/,
  ],
])('--strict with %s', async (_, fields, wanted, warning) => {
  const path = scratchFolder({
    'a.json': sceneFile({ settings: { quality: 'low' }, lights: [SUN], entities: [FLOOR], ...fields }),
  });
  const { status, stdout, stderr } = await runCli(
    'check',
    path('a.json'),
    '--size',
    '16x9',
    '--max-wrong',
    '0.1',
    '--strict',
  );
  expect(stderr).toMatch(warning);
  expect(stdout).toContain('This score is for 16 × 9.');
  expect([status, stdout.includes('Fails --strict')]).toEqual([wanted, wanted === 1]);
});

test.each(['101', 'a few'])('refuses a limit of %s', async (limit) => {
  const { status, stderr } = await runCli('check', 'a.json', '--max-wrong', limit);
  expect(stderr).toContain('a percentage from 0 to 100');
  expect(status).toBe(2);
});

import { expect, test } from 'vitest';
import { runCli, sceneFile, scratchFolder } from '../testing/run.ts';

/** The middle of the picture is the floor under a crate, which hangs under a lamp. */
const scene = sceneFile({
  settings: { quality: 'low', antialias: false },
  lights: [
    { id: 'lamp', type: 'spot', position: [0, 6, 0], intensity: 30 },
    { id: 'bulb', type: 'point', position: [2, 1, 0] },
  ],
  entities: [
    { id: 'floor', mesh: 'plane', scale: [10, 1, 10] },
    { id: 'crate', name: 'Crate\u001b[31m', mesh: 'box', position: [0, 3, 0] },
  ],
});

test('explains a pixel in words and as JSON', async () => {
  const args = ['probe', scratchFolder({ 'a.json': scene })('a.json'), '--pixel', '32,32', '--size', '65x65'];
  const [text, json] = await Promise.all([runCli(...args), runCli(...args, '--json')]);
  expect([text.status, json.status]).toEqual([0, 0]);
  expect(text.stdout).toContain('lamp: In shadow. In the shadow of Crate\\u001b[31m.');
  expect(text.stdout).toContain('bulb: No map. No shadow: a point light needs High or Ultra quality.');
  const { surface, lights } = JSON.parse(json.stdout);
  expect(surface.entity.id).toBe('floor');
  expect(lights).toMatchObject([
    { id: 'lamp', finding: 'shadowed', visibility: 0, caster: { id: 'crate' }, contribution: [0, 0, 0] },
    { id: 'bulb', finding: 'no-map', reason: 'needs-high-quality', visibility: 1 },
  ]);
  expect(lights[0].lookups[0].stored.metres).toBeCloseTo(2.5, 3);
});

test.each([
  ['1280,0', 'There is no pixel 1280,0'],
  ['3.5,2', 'It must be a column and a row'],
])('refuses the pixel %s as bad input', async (pixel, message) => {
  const result = await runCli('probe', scratchFolder({ 'a.json': scene })('a.json'), '--pixel', pixel);
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { ground, isInRoom, litRoom } from '../../engine/analysis/audit/testing/levels.ts';
import { runCli, sceneFile, scratchFolder } from '../testing/run.ts';

const { entities, lamp } = litRoom('cellar', 0);
const cellar = (depthBias) =>
  sceneFile({
    settings: { antialias: false },
    cameras: [{ name: 'Inside', position: [1.8, 1.65, 1.5], target: [0.8, 0, 0.6] }],
    entities: [ground(4.4), ...entities],
    lights: [{ ...lamp, shadows: { resolution: 512, depthBias } }],
  });
const SMALL = ['--size', '64x36'];

test('audit fails on a fault in a closed room, and prints where it is', async () => {
  const path = scratchFolder({ 'bad.json': { ...cellar(0.9), cameras: [] } });
  const { status, stdout } = await runCli('audit', path('bad.json'), ...SMALL, '--max-wrong', '0.5', '--json');
  const { views, findings } = JSON.parse(stdout);
  expect([status, views > 4]).toEqual([1, true]);
  expect(findings).toMatchObject([{ cause: 'detached', light: 'cellar' }]);
  expect([findings[0].position, findings[0].camera.position].map((point) => isInRoom(point, [0, 0, 0]))).toEqual([
    true,
    true,
  ]);
  expect(findings[0].wrongPercent).toBeGreaterThan(0.5);
});

test('check goes through several files, marks each picture, and fails only on what is worse than the baseline', async () => {
  const path = scratchFolder({ 'known.json': cellar(0.9), 'new.json': cellar(0.9) });
  const earlier = (name, percent) =>
    JSON.stringify({
      file: path(name),
      width: 64,
      height: 36,
      testedPixels: 9,
      wrongPercent: percent,
      causes: { detached: percent },
      lights: [],
    });
  writeFileSync(path('base'), `${earlier('known.json', 50)}\n${earlier('new.json', 0)}\n`);
  const flags = [...SMALL, '--camera', 'Inside', '--baseline', path('base'), '--out', path('pictures'), '--json'];
  const { status, stdout } = await runCli(
    'check',
    path('known.json'),
    path('missing.json'),
    path('new.json'),
    ...flags,
  );
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(results).toMatchObject([
    { file: path('known.json'), passed: true },
    { file: path('new.json'), passed: false },
  ]);
  expect(status).toBe(2);

  // The scene is grey, and a detached contact is marked in orange.
  const { data } = decode(readFileSync(path('pictures/new.truth.png')));
  expect([...data].filter((red, i) => i % 4 === 0 && red - data[i + 2] > 100)).toHaveLength(results[1].wrongPixels);
});

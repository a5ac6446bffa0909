import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { writeBundle } from '../engine/io/bundle/write.ts';
import { bytesByPath, texturedObj } from '../engine/io/import/testing/files.ts';
import { fullReport } from '../engine/io/testing/reports.ts';
import { fullScene } from '../engine/io/testing/scenes.ts';
import { runCli, sceneFile, scratchFolder } from './testing/run.ts';

const jsonLines = (stdout) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

const mixedFiles = () =>
  scratchFolder({
    'yard.json': sceneFile({ lights: [{ id: 'lamp', type: 'spot' }], entities: [{ id: 'crate', mesh: 'box' }] }),
    'bug.zip': writeBundle(fullScene(), fullReport(fullScene())),
    'wall.zip': zipSync(bytesByPath(texturedObj('map_Kd gone.png'))),
    'five.json': sceneFile({ settings: { shadowLightLimit: 5 } }),
  });

test('plan --json prints a line for a scene, a bundle under its own limits, and a zipped model', async () => {
  const at = mixedFiles();
  const { status, stdout, stderr } = await runCli('plan', at('yard.json'), at('bug.zip'), at('wall.zip'), '--json');
  const [scene, bundle, model] = jsonLines(stdout);
  const bytes = 2048 * 2048 * 4;
  expect(scene).toMatchObject({
    budgetBytes: 512 * 2 ** 20,
    allocatedBytes: bytes,
    lights: [
      { id: 'lamp', illuminates: true, status: 'admitted', rank: 1, reason: null, resolution: 2048, layers: 1, bytes },
    ],
    entities: [{ id: 'crate', material: 'classic', lights: ['lamp'] }],
    diagnostics: [],
  });
  expect(codes(bundle)).toEqual(['cookies-omitted', 'standard-fallback']);
  expect(model.lights).toMatchObject([{ id: 'sun', layers: 4 }]);
  expect(stderr).toMatch(/^warning: .*wall\.zip: Left out the texture "gone\.png".*\n$/);
  expect(status).toBe(0);
});

test('plan’s flag outranks a bundle, and a bad file does not stop the others', async () => {
  const at = mixedFiles();
  const files = [at('five.json'), at('missing.json'), at('bug.zip')];
  const { status, stdout, stderr } = await runCli('plan', ...files, '--texture-limit', '17', '--json');
  expect(jsonLines(stdout).map(codes)).toEqual([['standard-fallback']]);
  expect(stderr).toMatch(/^error: .*five\.json: .*shadowLightLimit.*\nerror: .*missing\.json: .*no such file.*\n$/s);
  expect(status).toBe(2);
});

test('plan’s table explains each verdict, lines up in any script, and passes no control character on', async () => {
  const lights = [
    { id: 'a', name: '太陽', type: 'directional' },
    { id: 'b', name: '\x1b[2J\n\x9b', type: 'spot', '\x1b]0;title\x07': 1 },
  ];
  const { stdout, stderr } = await runCli('plan', scratchFolder({ 'a.json': sceneFile({ lights }) })('a.json'));
  expect(stdout.split('\n').slice(3, 6)).toEqual([
    'Rank  Light                  Type              Maps   Bytes  Verdict',
    '   1  太陽                   directional  4 × 2048²  64 MiB  Casts shadows at full size: rank 1, within the limit of 1.',
    '   2  \\u001b[2J\\u000a\\u009b  spot                 -       -  No shadow: the limit is 1 and 太陽 outranks it.',
  ]);
  expect(stderr).toContain('title');
  expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('info describes a model’s own content, given its folder', async () => {
  const { status, stdout } = await runCli('info', scratchFolder(texturedObj(''))(), '--json');
  expect(jsonLines(stdout)).toEqual([{ triangles: 1, lights: 0, bounds: { min: [0, 0, 0], max: [1, 1, 0] } }]);
  expect(status).toBe(0);
});

test.each([
  [['plna'], /unknown command 'plna'.*Did you mean plan/s],
  [['plan', 'a.json', '--texture-limit', '15'], /16 or more/],
  [['render', 'a.json', '--out', 'a.json'], /ends in \.png/],
  [['--port', '70000'], /from 0 to 65535/],
])('%j is bad usage', async (args, message) => {
  expect(await runCli(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

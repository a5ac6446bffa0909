import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeBundle } from '../../engine/io/bundle/write.ts';
import { parseScene } from '../../engine/io/scene/parse.ts';
import { fullReport } from '../../engine/io/testing/reports.ts';
import { expectLinear, rgbOf } from '../../engine/testing/pixels.ts';
import { decodeImage } from '../../node/images.ts';
import { CLI, run, runCli, sceneFile, scratchFolder } from '../testing/run.ts';

// Two suns at 45°, from opposite sides, throw the shadows of a slab 2 m up to x = 2 and x = -2.
const sun = (id, x) => ({ id, type: 'directional', direction: [x, -1, 0], intensity: Math.PI * Math.SQRT2 * 0.25 });
const YARD = sceneFile({
  settings: { quality: 'low', shadowLightLimit: 2, shadowDistance: 20, ambient: [0, 0, 0], toneMapping: 'none' },
  camera: { position: [0, 10, 1], target: [0, 0, 0] },
  lights: [sun('west', 1), { ...sun('east', -1), name: 'Morning' }],
  entities: [
    { id: 'floor', mesh: 'plane', scale: [20, 1, 20], material: { type: 'standard', color: [1, 1, 1] } },
    { id: 'slab', mesh: 'box', position: [0, 2, 0], scale: [1.5, 0.1, 1.5] },
  ],
});
const { scene } = parseScene(JSON.stringify(YARD));
const pictureAt = (path) => decodeImage({ bytes: readFileSync(path) });

test('a scene is drawn at the size and under the limit asked for, with its fallback named', async () => {
  const at = scratchFolder({ 'yard.json': YARD });
  const flags = ['--out', at('a.png'), '--size', '70x50', '--texture-limit', '16'];
  expect(await runCli('render', at('yard.json'), ...flags)).toEqual({
    status: 0,
    stdout: '',
    stderr: expect.stringMatching(
      /^warning: .*yard\.json: Standard is drawn as Classic on floor.* the limit is 16\.\n$/,
    ),
  });
  const picture = await pictureAt(at('a.png'));
  expect(picture).toMatchObject({ width: 70, height: 50 });
  expectLinear(rgbOf(picture, scene, [0, 0, 3]), 0.5);
  expectLinear(rgbOf(picture, scene, [2, 0, 0]), 0.25);
  expectLinear(rgbOf(picture, scene, [-2, 0, 0]), 0.25);
});

test('a bundle brings its own size, camera and limits, and the flags pick a view and its light', async () => {
  const camera = { ...scene.camera, position: [0, 10, -1] };
  const report = { ...fullReport(scene), size: { width: 60, height: 40 }, view: { camera } };
  const at = scratchFolder({ 'bug.zip': writeBundle(scene, report) });
  const flags = ['--out', at('a.png'), '--view', 'visibility', '--light', 'Morning'];
  expect(await runCli('render', at('bug.zip'), ...flags)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('the limit is 16'),
  });
  const picture = await pictureAt(at('a.png'));
  expect(picture).toMatchObject({ width: 60, height: 40 });
  expectLinear(rgbOf(picture, { camera }, [-2, 0, 0]), 0);
  expectLinear(rgbOf(picture, { camera }, [2, 0, 0]), 1);
});

test.for([
  [['--texture-limit', '1000'], 3, /1000 sampled textures can be planned but not drawn/],
  [['--light', 'moon'], 2, /no light "moon".*"west" and "east"/],
  [['--out', 'no/such/folder/a.png'], 2, /a\.png cannot be written: no such file/],
])('%j writes nothing, and exits with %d', async ([flags, status, message]) => {
  const at = scratchFolder({ 'yard.json': YARD });
  const result = await runCli('render', at('yard.json'), '--out', at('a.png'), ...flags);
  expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(existsSync(at('a.png'))).toBe(false);
});

test('with no adapter it says how to get one', async ({ skip }) => {
  skip(process.platform !== 'linux', 'only Vulkan’s drivers can be hidden');
  const at = scratchFolder({ 'yard.json': YARD });
  const env = { PLAYWRIGHT_BROWSERS_PATH: at(), VK_ICD_FILENAMES: at('none.json') };
  expect(await run(process.execPath, [...CLI, 'render', at('yard.json'), '--out', at('a.png')], { env })).toEqual({
    status: 3,
    stdout: '',
    stderr: expect.stringMatching(/error: No usable graphics adapter.*apt install chromium libvulkan1/),
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { createScene } from '../../engine/scene/schema.ts';
import { worseFindings } from '../auditVerdict.ts';
import { readBaseline } from '../baseline.ts';
import { withCamera } from '../camera.ts';
import { checkResultSchema, worseShares } from '../checkVerdict.ts';
import { maxBytesOption } from '../options.ts';
import { runCli, sceneFile, scratchFolder } from '../testing/run.ts';

const SUN = { id: 'sun', type: 'directional' };
const CRATE = { id: 'crate', name: 'Crate', mesh: 'box' };

test('--max-bytes reads binary and decimal units', () => {
  const parse = (text) => maxBytesOption().parseArg(text, undefined);
  expect(['0', '1048576', '64MiB', '1.5 GiB', '64M', '64MB'].map(parse)).toEqual([
    0,
    2 ** 20,
    2 ** 26,
    1.5 * 2 ** 30,
    2 ** 26,
    64e6,
  ]);
  for (const bad of ['', '-1', 'lots', '1.2.3']) expect(() => parse(bad)).toThrow('number of bytes');
});

test('--camera takes a name, a number or JSON, and lists the cameras otherwise', () => {
  const scene = createScene({ camera: { name: 'Overview', far: 70 }, cameras: [{ name: 'Hall' }, { name: '1' }] });
  expect(['Hall', '0', '1', '2'].map((wanted) => withCamera(scene, wanted).camera.name)).toEqual([
    'Hall',
    'Overview',
    '1',
    '1',
  ]);
  expect(withCamera(scene, '{"position":[1,2,3],"target":[0,0,0]}').camera).toMatchObject({
    position: [1, 2, 3],
    far: 70,
  });
  expect(() => withCamera(scene, 'Cellar')).toThrow('Give "Overview", "Hall" or "1"');
  expect(() => withCamera(scene, '{"position":[1,2],"target":[0,0,0]}')).toThrow('position');
  expect(() => withCamera(scene, '{"fow":40}')).toThrow('no field "fow"');
});

const RESULT = { width: 8, height: 8, testedPixels: 64, wrongPercent: 5, causes: { acne: 5, leak: 0 }, lights: [] };

test('a baseline reads as it was printed, indented, or saved by PowerShell', async () => {
  const results = ['levels\\a.json', './b.json'].map((file, i) => ({ ...RESULT, file, wrongPercent: i }));
  const lines = results.map((each) => `${JSON.stringify(each)}\r\n`).join('');
  const path = scratchFolder({
    lines,
    indented: results.map((each) => JSON.stringify(each, null, 2)).join('\n'),
    other: '{"views":3}',
  });
  writeFileSync(path('wide'), Buffer.from(`\uFEFF${lines}`, 'utf16le'));
  const files = ['b.json', 'levels/a.json'];
  for (const name of ['lines', 'indented', 'wide']) {
    const baseline = await readBaseline(path(name), 'check', checkResultSchema, files);
    expect(files.map((file) => baseline(file).wrongPercent)).toEqual([1, 0]);
  }
  await expect(readBaseline(path('other'), 'check', checkResultSchema, files)).rejects.toThrow('is no baseline');
});

test('a new cause is worse even where the total is the same, and noise is not', () => {
  expect(worseShares({ ...RESULT, causes: { acne: 2, leak: 3 } }, RESULT)).toEqual(['Leak: 3.00%, up from 0%.']);
  expect(worseShares({ ...RESULT, wrongPercent: 5.1, causes: { acne: 5.1 } }, RESULT)).toEqual([]);
});

test('an audit’s finding is known by its light, its cause and its place', () => {
  const at = (x) => ({ min: [x, 0, 0], max: [x + 1, 0, 1] });
  const before = {
    wrongPercent: 9,
    testedViews: 1,
    findings: [{ cause: 'acne', light: 'sun', wrongPercent: 9, bounds: at(0) }],
  };
  const worse = (cause, x, wrongPercent, limit?) => {
    const findings = [{ cause, problem: { cause, lightId: 'sun' }, wrongPercent, bounds: at(x), position: [x, 0, 0] }];
    return worseFindings(
      { scene: createScene(), findings, wrongPercent, views: [{ tested: 1 }] } as never,
      before as never,
      limit,
    );
  };
  expect([worse('acne', 0.5, 9), worse('acne', 20, 2, 3)]).toEqual([[], []]);
  expect(worse('acne', 0, 12)).toEqual(['Acne of sun at 0, 0, 0: 12.0%, up from 9.00%.']);
  expect([...worse('acne', 20, 2), ...worse('leak', 0, 2)]).toEqual([
    expect.stringContaining('new'),
    expect.stringContaining('new'),
  ]);
});

test('plan holds the bytes to a limit, and the maps to a baseline', async () => {
  const path = scratchFolder({ 'a.json': sceneFile({ lights: [SUN] }) });
  const low = await runCli('plan', path('a.json'), '--quality', 'low', '--max-bytes', '1MiB', '--json');
  expect([low.status, JSON.parse(low.stdout).allocatedBytes]).toEqual([1, 2 * 512 ** 2 * 4]);
  writeFileSync(path('base'), low.stdout);
  const against = (...flags) => runCli('plan', path('a.json'), '--baseline', path('base'), ...flags);
  const [same, off] = await Promise.all([
    against('--quality', 'low', '--max-bytes', '1MiB'),
    against('--quality', 'off'),
  ]);
  expect([same.status, off.status]).toEqual([0, 1]);
  expect(off.stdout).toContain('sun has lost its shadow map');
});

test('export writes glTF and an engine’s code with no adapter, and never over a scene', async () => {
  const path = scratchFolder({ 'a.json': sceneFile({ lights: [SUN], entities: [CRATE] }) });
  const to = (format, name) => runCli('export', path('a.json'), '--to', format, '--out', path(name));
  const runs = await Promise.all([to('gltf', 'a.glb'), to('three', 'a.js'), to('three', 'a.json')]);
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 2]);
  const { json } = await new NodeIO().readAsJSON(path('a.glb'));
  expect(json.nodes.map(({ name }) => name)).toContain('Crate');
  expect(readFileSync(path('a.js'), 'utf8')).toContain('new THREE.DirectionalLight');
  expect(runs[1].stderr).toContain('converted from the blitz3d rules');
});

import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { writeBundle } from './bundle/write.ts';
import { bytesByPath, entityNamed, image, open, refusal, TRIANGLE_OBJ, texturedObj } from './import/testing/files.ts';
import { CORNERS, glb, gltf } from './import/testing/gltf.ts';
import { openFiles } from './open.ts';
import { fullReport } from './testing/reports.ts';
import { fullScene } from './testing/scenes.ts';
import { unzip } from './zip.ts';

const zip = (files) => zipSync(bytesByPath(files));
const SCENE = { format: 'shadowscope-scene', version: 1, name: 'Yard' };
const GLB = glb(gltf({ buffers: [{ byteLength: 36 }] }), new Uint8Array(CORNERS.array.buffer));

test.each([
  ['YARD.JSON', SCENE, 'scene'],
  ['yard.txt', `\uFEFF // typed by hand\n${JSON.stringify(SCENE)}`, 'scene'],
  ['yard.zip', zip({ 'yard.json': SCENE }), 'scene'],
  ['A.GLB', GLB, 'model'],
  ['download', GLB, 'model'],
  ['A.GlTF', `\uFEFF${JSON.stringify(gltf())}`, 'model'],
  ['padded.glb', glb(`${JSON.stringify(gltf())}\0\0\0`, new Uint8Array()), 'model'],
  ['edited.gltf', `// by hand\r\n${JSON.stringify(gltf()).slice(0, -1)},}`, 'model'],
  ['A.OBJ', TRIANGLE_OBJ, 'model'],
  ['A.ZIP', zip({ 'source/inner.zip': zip({ 'a.obj': TRIANGLE_OBJ }), 'license.txt': '' }), 'model'],
])('%s opens', async (name, content, kind) => {
  expect(await open({ [name]: content })).toMatchObject({ kind, warnings: [], report: null });
});

test('a bundle opens as a zip or as a folder, with its report', async () => {
  const scene = fullScene();
  const bundle = writeBundle(scene, fullReport(scene));
  const folder = Object.fromEntries([...unzip(bundle, '')].map(([path, bytes]) => [`bug/${path}`, bytes]));
  for (const files of [{ 'bug.zip': bundle }, folder]) {
    const opened = await open(files);
    expect(opened).toMatchObject({ kind: 'bundle', scene, warnings: [] });
    expect(opened.report.limits.maxSampledTexturesPerShaderStage).toBe(16);
  }
});

test('a zipped model finds its textures, and macOS’s copy of its name is not taken for it', async () => {
  const files = { '__MACOSX/._wall.obj': 'x', '._wall.obj': 'x', ...texturedObj('map_Kd Tex\\A.png', 'pack/') };
  const opened = await open({ 'pack.zip': zip({ ...files, 'pack/tex/a.PNG': await image([[1, 2, 3]]) }) });
  expect(opened).toMatchObject({ name: 'wall.obj', warnings: [] });
  expect(entityNamed(opened, 'Wall').material.layers).toHaveLength(1);
});

test('of several files the likeliest opens, and the other models are listed', async () => {
  const files = { 'info.json': {}, 'a.obj': TRIANGLE_OBJ, 'lod/a.gltf': gltf(), 'b.gltf': gltf() };
  expect((await open(files)).warnings).toEqual(['Opened b.gltf, and left out lod/a.gltf and a.obj.']);
  expect((await open({ ...files, 'yard.shadowscope.json': SCENE })).kind).toBe('scene');
  expect(await open(files, { entry: 'a.obj' })).toMatchObject({ name: 'a.obj', warnings: [] });
});

test('a Blob is read only if it is needed, and never past the size limit', async () => {
  const huge = { size: 2 ** 30, arrayBuffer: () => expect.unreachable() };
  const files = new Map([
    ['a.obj', new Blob([TRIANGLE_OBJ])],
    ['film.mp4', huge],
  ]);
  expect((await openFiles(files)).kind).toBe('model');
  await expect(openFiles(new Map([['a.glb', huge]]))).rejects.toThrow('"a.glb" is past the limit of 500 MiB');
});

test('progress only moves forward', async () => {
  const fractions = [];
  await open({ 'a.obj': TRIANGLE_OBJ.repeat(60_000) }, { onProgress: ({ fraction }) => fractions.push(fraction) });
  expect(new Set(fractions).size).toBeGreaterThan(3);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBeLessThanOrEqual(1);
});

test.each([
  [{}, /no files to open/],
  [{ 'a.dae': '<COLLADA>' }, /"a\.dae" cannot be opened\. Shadowscope opens/],
  [{ 'a.png': 'x', 'b.mtl': 'x' }, /None of a\.png and b\.mtl can be opened/],
  [{ 'a.glb': '' }, /"a\.glb" is empty/],
  [{ 'a.glb': '<!doctype html>' }, /does not start as a \.glb/],
  [{ 'a.glb': 'version https://git-lfs.github.com/spec/v1' }, /Git LFS pointer/],
  [{ 'a.zip': 'not a zip' }, /cannot be unpacked/],
  [{ 'a.zip': zip({ 'b.zip': zip({ 'c.zip': zip({ 'a.obj': TRIANGLE_OBJ }) }) }) }, /too many zips deep/],
])('bad input %# is refused, with the cause', async (files, message) => {
  expect(await refusal(files)).toMatch(message);
});

import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeContent } from '../../content.ts';
import {
  entityNamed,
  facing,
  image,
  meshNamed,
  open,
  pixelsOf,
  refusal,
  rounded,
  TRIANGLE_OBJ,
  texturedObj,
  worldTriangles,
} from '../testing/files.ts';
import { expectSceneOrRefusal } from '../testing/fuzz.ts';

const openObj = (text) => open({ 'thing.obj': text });
const GREY = await image([[90, 90, 90]]);

test('each imported asset is named by the SHA-256 of its bytes', async () => {
  const { scene } = await openObj(`${TRIANGLE_OBJ}\no other\nv 0 0 5\nf 1 2 4\n`);
  const named = Object.entries(scene.assets);
  expect(named).toHaveLength(2);
  for (const [reference, { bytes }] of named)
    expect(reference).toBe(`asset:${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}`);
});

describe('faces', () => {
  const clean = 'v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n';
  test.each([
    ['a byte-order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['old Mac line ends', clean.replaceAll('\n', '\r')],
    [
      'tabs, comments and no last line end',
      '# C:\\a\\\n\tv\t0  0 0 # origin\nv +15e-1 0 0 1\n\nv 0 1 0\nf 1 2 3 # done',
    ],
    ['decimal commas', clean.replace('1.5', '1,5')],
    ['a continued line', clean.replace('f 1 ', 'f 1 \\\n')],
    ['indices from the end', clean.replace('1 2 3', '-3 -2 -1')],
    ['UVs and normals that are not there', clean.replace('1 2 3', '1/1/1 2//7 3/')],
  ])('read the same with %s', async (_, text) => {
    const opened = await openObj(text);
    expect(worldTriangles(opened, 'thing').flat(2)).toEqual([0, 0, 0, 1.5, 0, 0, 0, 1, 0]);
    expect(opened.warnings).toEqual([]);
  });

  test('that are concave cover their own area and no more', async () => {
    const outline = ['2 1', '1 1', '1 2', '0 2', '0 0', '2 0'].map((point) => `v ${point} 5\n`).join('');
    const faces = worldTriangles(await openObj(`${outline}f 1 2 3 4 5 6`), 'thing').map(facing);
    expect(faces).toHaveLength(4);
    expect(faces.reduce((area, [, , z]) => area + Math.abs(z) / 2, 0)).toBe(3);
    expect(faces.every(([, , z]) => z >= 0)).toBe(true);
  });

  test('are flat outside a smoothing group, and smooth inside one, across a UV seam too', async () => {
    const fold = (group) =>
      `v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 1\ns ${group}\nf 1/1 2/1 3/1\nf 1/2 4/2 2/2`;
    const firstNormal = async (group) => rounded(meshNamed(await openObj(fold(group)), 'thing').normals.subarray(0, 3));
    expect(await firstNormal('off')).toEqual([0, 0, 1]);
    expect(await firstNormal('1')).toEqual(rounded([0, Math.SQRT1_2, Math.SQRT1_2]));
  });

  test('keep normals, vertex colours and UVs, with v counted from the top', async () => {
    const text = 'v 0 0 0 1 0 0\nv 1 0 0 0 255 0\nv 0 1 0\nvt 0.25 0.125\nvn 0 2 0\nf 1/1/1 2/1/1 3/1/1';
    const { uv0, normals, colors } = meshNamed(await openObj(text), 'thing');
    expect([uv0[0], uv0[1], ...normals.subarray(0, 3)]).toEqual([0.25, 0.875, 0, 1, 0]);
    expect([...colors]).toEqual([255, 0, 0, 255, 0, 255, 0, 255, 255, 255, 255, 255]);
  });

  test('that are bad are listed by line, and the rest load', async () => {
    const opened = await openObj(`${TRIANGLE_OBJ}f 1 2 9\nl 1 2\nv 1 one 0\nf 1 2 4\nv 2 2 2\nf 1 2 5`);
    expect(describeContent(opened)).toMatchObject({ triangles: 2, bounds: { max: [2, 2, 2] } });
    expect(opened.warnings.join('\n')).toMatch(
      /1 triangle.*\n.*line 5: "f 1 2 9".*\n.*line 6.*\n.*line 7: "v 1 one 0"/,
    );
  });

  test('are needed', async () => {
    expect(await refusal({ 'cloud.obj': 'v 0 0 0\nv 1 1 1\n' })).toBe('"cloud.obj" has no triangles and no lights.');
  });
});

test('objects and groups become entities, with a part for each material', async () => {
  const face = 'f 1 2 3\n';
  const opened = await open({
    'a.obj': `mtllib My Paints.mtl other.MTL\no Car\ng Body\nusemtl red\n${TRIANGLE_OBJ}usemtl Blue\n${face}usemtl red\n${face}g Wheel\n${face}o Road\nusemtl Tar\n${face}`,
    'My Paints.mtl': 'newmtl Red\nKd 1 0 0',
    'other.mtl': 'newmtl Blue\nKd 0 0 1',
  });
  const tree = opened.scene.entities.map(({ name, parent }) => `${parent}/${name}`);
  expect(tree).toEqual(['null/Car', 'car/Body', 'car/Wheel', 'null/Road', 'null/Floor']);
  expect(entityNamed(opened, 'Body')).toMatchObject({
    material: { color: [1, 0, 0] },
    extraMaterials: [{ color: [0, 0, 1] }],
  });
  expect(meshNamed(opened, 'Body').parts.map(({ indexCount }) => indexCount)).toEqual([6, 3]);
  expect(opened.warnings).toEqual(['Left out the material "Tar": no MTL file defines it.']);
});

describe('materials', () => {
  const openMtl = async (mtl, files = {}) => {
    const opened = await open({ ...texturedObj(mtl), ...files });
    return { ...opened, material: entityNamed(opened, 'Wall').material };
  };

  test.each([
    ['Kd 0.5', { color: [0.5, 0.5, 0.5], alphaMode: 'opaque' }],
    ['Ks 0.25 0.25 0.25\nNs 64\nKe 0 1 0', { specular: 0.25, shininess: 64, emission: [0, 1, 0] }],
    ['Ks 1 1 1\nNs 64\nillum 1', { specular: 0 }],
    ['d 0.25', { opacity: 0.25, alphaMode: 'blend' }],
    ['Tr 0.25', { opacity: 0.75, alphaMode: 'blend' }],
    ['d 1\nTr 1', { opacity: 1, alphaMode: 'opaque' }],
  ])('read %j', async (mtl, expected) => {
    expect((await openMtl(mtl)).material).toMatchObject(expected);
  });

  test('tell a map’s options from a name with digits and spaces', async () => {
    const { material } = await openMtl('Kd 0 0 0\nmap_Kd -s 2 4 1 -o 0.5 0.25 0 -clamp on 2 old bricks.png', {
      '2 old bricks.png': GREY,
    });
    // v = 0 in the file is our 1, and must land on the file's 0.25, which is our 0.75.
    expect(material).toMatchObject({
      color: [1, 1, 1],
      layers: [{ scale: [2, 4], offset: [0.5, 0.75 - 4], wrap: 'clamp' }],
    });
  });

  test('cut out by a dissolve map', async () => {
    const own = await openMtl('map_Kd a.png\nmap_d a.png', { 'a.png': GREY });
    expect(own.material).toMatchObject({ alphaMode: 'mask', layers: [{ blend: 'multiply' }] });
    const apart = await openMtl('map_d a.png', { 'a.png': GREY });
    expect(apart.material.alphaMode).toBe('mask');
    expect(await pixelsOf(apart, apart.material.layers[0])).toEqual([255, 255, 255, 90]);
  });

  test('may be missing', async () => {
    const { warnings } = await openObj(`mtllib gone.mtl\nusemtl Paint\n${TRIANGLE_OBJ}`);
    expect(warnings).toEqual(['Left out the materials in "gone.mtl": it is not among the model’s files.']);
  });
});

test('any text gives a scene or a clear error', async () => {
  const odd = [
    '1e308',
    '-1e9',
    '1e-40',
    'nan',
    '1/2/3',
    '-1//-1',
    '/',
    '#',
    '\\',
    '-s',
    '-o',
    'a.png',
    '__proto__',
    'Paint',
  ];
  const word = fc.oneof(
    fc.integer({ min: -4, max: 5 }).map(String),
    fc.constantFrom(...odd),
    fc.string({ unit: 'binary' }),
  );
  const lines = (...keywords) =>
    fc
      .array(fc.tuple(fc.constantFrom(...keywords), fc.array(word, { maxLength: 7 })), { maxLength: 12 })
      .map((all) => all.map(([keyword, words]) => `${keyword} ${words.join(' ')}\n`).join(''));
  const obj = lines('v', 'v', 'vt', 'vn', 'f', 'f', 's', 'o', 'g', 'usemtl', 'mtllib');
  const mtl = lines('Kd', 'Ks', 'Ke', 'Ns', 'd', 'Tr', 'map_Kd', 'map_d', 'newmtl');
  await expectSceneOrRefusal(
    fc.tuple(obj, fc.constantFrom('', TRIANGLE_OBJ), obj, mtl).map(([before, sound, after, material]) => ({
      ...texturedObj(material),
      'wall.obj': `mtllib wall.mtl\nusemtl Paint\n${before}${sound}${after}`,
      'a.png': GREY,
    })),
  );
});

test('a model that was renamed along with its MTL file keeps its materials', async () => {
  const { 'wall.obj': obj, 'wall.mtl': mtl } = texturedObj('Kd 1 0 0');
  const opened = await open({ 'new.obj': obj, 'new.mtl': mtl });
  expect(entityNamed(opened, 'Wall').material.color).toEqual([1, 0, 0]);
  expect(opened.warnings).toEqual([]);
});

test.each(['d 0', 'Tr 1'])('a material with %s is not made invisible', async (line) => {
  const opened = await open(texturedObj(line));
  expect(entityNamed(opened, 'Wall').material).toMatchObject({ opacity: 1, alphaMode: 'opaque' });
  expect(opened.warnings).toEqual([expect.stringContaining('invisible')]);
});

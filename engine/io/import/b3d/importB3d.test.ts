import fc from 'fast-check';
import { expect, test } from 'vitest';
import { b3d, brush, chunk, node, paintedB3d, texture, triangleMesh } from '../testing/b3d.ts';
import {
  entityNamed,
  facing,
  float32,
  image,
  int32,
  meshNamed,
  open,
  pixelsOf,
  refusal,
  rounded,
  worldTriangles,
} from '../testing/files.ts';
import { expectSceneOrRefusal } from '../testing/fuzz.ts';

const PICTURE = await image([
  [0, 0, 0],
  [30, 60, 90],
]);

async function openPainted(textures, brushOptions = {}) {
  const opened = await open({ 'wall.b3d': paintedB3d(textures, brushOptions), 'a.png': PICTURE });
  return { ...opened, material: entityNamed(opened, 'Wall').material };
}

test('z is negated, and a triangle that faced the origin still does', async () => {
  const opened = await open({ 'a.b3d': b3d(node('Wall', { position: [0, 0, 1] }, triangleMesh())) });
  const [triangle] = worldTriangles(opened, 'Wall');
  expect(triangle.flat()).toEqual([0, 0, -3, 1, 0, -3, 0, 1, -3]);
  expect(facing(triangle)).toEqual([0, 0, 1]);
  expect(rounded(meshNamed(opened, 'Wall').normals)).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1]);
});

// The axes are the columns of the matrix that Blitz3D makes of each quaternion, in its own space.
test.each([
  ['x', [1, 1, 0, 0], { i: [1, 0, 0], j: [0, 0, -1], k: [0, 1, 0] }],
  ['y', [1, 0, 1, 0], { i: [0, 0, 1], j: [0, 1, 0], k: [-1, 0, 0] }],
  ['z', [1, 0, 0, 1], { i: [0, -1, 0], j: [1, 0, 0], k: [0, 0, 1] }],
])('a parent’s quarter turn about %s moves its child as in Blitz3D', async (_, quaternion, { i, j, k }) => {
  const rotation = quaternion.map((value) => value * Math.SQRT1_2);
  const opened = await open({ 'a.b3d': b3d(node('Pivot', { rotation }, node('Wall', {}, triangleMesh()))) });
  const placed = (x, y) =>
    rounded([0, 1, 2].map((axis) => (x * i[axis] + y * j[axis] + 2 * k[axis]) * (axis === 2 ? -1 : 1)));
  expect(worldTriangles(opened, 'Wall')).toEqual([[placed(0, 0), placed(1, 0), placed(0, 1)]]);
});

test('textures become layers, a lightmap on the second UV set', async () => {
  const opened = await openPainted([
    texture('C:\\Levels\\A.PNG', { scale: [2, 4], position: [0.5, 0] }),
    texture('a.png', { flags: 65536 | 48, blend: 5 }),
    texture('a.png', { blend: 3 }),
    texture('a.png', { blend: 0 }),
    texture('sky.png', { flags: 64 }),
  ]);
  expect(opened.material.layers).toMatchObject([
    { uvSet: 0, blend: 'multiply', gain: 1, scale: [2, 4], offset: [0.5, 0], wrap: 'repeat' },
    { uvSet: 1, blend: 'multiply', gain: expect.closeTo(2 ** 2.2, 1), wrap: 'clamp' },
    { blend: 'add' },
  ]);
  expect(rounded(meshNamed(opened, 'Wall').uv1)).toEqual([0, 0, 0.5, 0, 0, 0.5]);
  expect(opened.warnings).toEqual([expect.stringContaining('"sky.png"')]);
});

test('U and V clamp apart, and a texture rotates before it scales', async () => {
  const { material } = await openPainted([
    texture('a.png', { flags: 16, scale: [2, 4], rotation: Math.PI / 2 }),
    texture('a.png', { flags: 32 }),
  ]);
  expect(material.layers).toMatchObject([
    { wrap: 'clamp', wrapV: 'repeat', scale: [2, 4], rotation: expect.closeTo(90), rotateFirst: true },
    { wrap: 'repeat', wrapV: 'clamp', rotateFirst: false },
  ]);
});

test('a full-bright brush’s lightmap adds to a grey, under its other layers', async () => {
  const { material, warnings } = await openPainted([texture('a.png'), texture('a.png', { flags: 65536 })], { fx: 1 });
  expect(material.layers).toMatchObject([
    { uvSet: 1, blend: 'add' },
    { uvSet: 0, blend: 'multiply' },
  ]);
  expect(material.color).toEqual([0.25, 0.25, 0.25]);
  expect(warnings).toContainEqual(expect.stringContaining('Lightmaps'));
});

test.each([
  ['masked', 4, 'mask', 255],
  ['alpha', 2, 'blend', 60],
])('a %s texture gets its alpha as in Blitz3D', async (_, flags, alphaMode, alpha) => {
  const opened = await openPainted([texture('a.png', { flags })]);
  expect(opened.material.alphaMode).toBe(alphaMode);
  expect(await pixelsOf(opened, opened.material.layers[0])).toEqual([0, 0, 0, 0, 30, 60, 90, alpha]);
});

test('vertex colours count only where the brush asks for them', async () => {
  expect(meshNamed(await openPainted([]), 'Wall').colors).toBeUndefined();
  expect([...meshNamed(await openPainted([], { fx: 2 }), 'Wall').colors.subarray(0, 4)]).toEqual([255, 0, 0, 255]);
});

test('a mesh’s brush combines with that of each surface', async () => {
  const brushes = chunk(
    'BRUS',
    int32(0),
    brush('Tint', [], { rgba: [1, 0.5, 1, 0.5], fx: 16 }),
    brush('Paint', [], { rgba: [0, 1, 1, 1] }),
  );
  const opened = await open({
    'a.b3d': b3d(brushes, node('Wall', {}, triangleMesh({ meshBrush: 0, surfaceBrush: 1 }))),
  });
  const color = [0, expect.closeTo(0.214, 3), 1];
  expect(entityNamed(opened, 'Wall').material).toMatchObject({
    name: 'Paint',
    color,
    opacity: 0.5,
    alphaMode: 'blend',
    twoSided: true,
  });
});

test('bones with no keys, and unknown chunks, are passed over', async () => {
  const bone = node('Arm', {}, chunk('BONE'), chunk('KEYS', int32(1)));
  const opened = await open({ 'a.b3d': b3d(chunk('ACME', 'notes'), node('Wall', {}, triangleMesh(), bone)) });
  expect(opened.scene.entities.map(({ name }) => name)).toEqual(['Wall', 'Floor']);
  expect(opened.warnings).toEqual([]);
});

test.each([
  ['another format', 'solid cube', /does not start with "BB3D"/],
  ['cut short', paintedB3d([]).subarray(0, 100), /cut short/],
  ['a later version', chunk('BB3D', int32(200)), /version is 2/],
  ['nine layers', b3d(chunk('BRUS', int32(9))), /9 as the number of textures/],
  [
    'half a vertex',
    b3d(node('', {}, chunk('MESH', int32(-1), chunk('VRTS', int32(0, 0, 0), float32(1))))),
    /VRTS chunk ends/,
  ],
  ['only a broken triangle', b3d(node('', {}, triangleMesh({ corners: [0, 1, -1] }))), /no triangles.*1 triangle with/],
  [
    'too deep',
    b3d(
      Array(257)
        .fill(0)
        .reduce((inner) => node('', {}, inner), []),
    ),
    /256 levels/,
  ],
])('%s is refused, with the cause', async (_, bytes, message) => {
  expect(await refusal({ 'a.b3d': bytes })).toMatch(message);
});

test('any damage gives a scene or a clear error', async () => {
  const sound = paintedB3d([texture('a.png'), texture('a.png', { flags: 4 })], { fx: 2 });
  const word = fc.oneof(fc.integer().map(int32), fc.integer({ min: -2, max: 9 }).map(int32), fc.float().map(float32));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(sound.length - 4)), word), { minLength: 1, maxLength: 4 });
  await expectSceneOrRefusal(
    edits.map((list) => {
      const bytes = sound.slice();
      for (const [at, value] of list) bytes.set(value, at);
      return { 'a.b3d': bytes, 'a.png': PICTURE };
    }),
  );
});

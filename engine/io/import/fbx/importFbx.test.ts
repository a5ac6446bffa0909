import fc from 'fast-check';
import { Matrix4 } from 'three';
import { describe, expect, test } from 'vitest';
import { sceneAtTime } from '../../../scene/animation/index.ts';
import { poseCamera, poseScene } from '../../../scene/pose.ts';
import { describeContent } from '../../content.ts';
import { doubles, FbxFile, ints, TICKS } from '../testing/fbx.ts';
import {
  concat,
  entityNamed,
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

const opened = (file) => open({ 'a.fbx': file.binary() });
const boundsAt = (model, time) => {
  const { min, max } = describeContent({ ...model, scene: sceneAtTime(model.scene, time) }).bounds;
  return [...min, ...max].map((value) => Number(value.toFixed(3)) + 0);
};
const layer = (name, mapping, array, values, more = []) => [
  `LayerElement${name}`,
  [0],
  [['MappingInformationType', [mapping]], [array, [values]], ...more],
];

const PNG = await image([[255, 0, 0, 0]]);

/** A quad and a triangle with a material each, under a turned parent, in centimetres with Z up. */
function wall() {
  const file = new FbxFile();
  file.settings = { UnitScaleFactor: 1, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };
  const node = file.node(
    'Wall: 壁',
    { 'Lcl Translation': [10, 0, 0] },
    file.node('Room', { 'Lcl Rotation': [0, 0, 90] }),
  );
  const uvs = layer('UV', 'ByPolygonVertex', 'UV', doubles(0, 0.25, 1, 1), [
    ['ReferenceInformationType', ['IndexToDirect']],
    ['UVIndex', [ints(0, 1, 1, 1, 1, 1, 1)]],
  ]);
  const layers = [uvs, layer('Material', 'ByPolygon', 'Materials', ints(1, 0))];
  file.geometry(node, layers, { 'Casts Shadows': 0 }, [0, 0, 0, 2, 0, 0, 2, 0, 3, 0, 0, 3], [0, 1, 2, ~3, 0, 1, ~2]);
  file.add('Material', 'Glass', '', { DiffuseColor: [0, 0.5, 1], DiffuseFactor: 0.5, Opacity: 0.25 }, [], node);
  const leaves = file.add('Material', 'Leaves', '', {}, [], node);
  const path = ['RelativeFilename', ['maps\\leaf.png']];
  const texture = file.add('Texture', '', '', {}, [path], leaves, 'DiffuseColor');
  file.connect(texture, leaves, 'TransparentColor');
  file.add('Video', '', 'Clip', {}, [path, ['Content', [Buffer.from(PNG)]]], texture);
  return file;
}

test.each([
  ['text', wall().text()],
  [
    'text with comments in its arrays',
    wall()
      .text()
      .replace(/a: ?([^,\n]*),/g, '; }\na: $1, ; 7, }\n'),
  ],
  ['binary', wall().binary()],
  ['binary with wide sizes', wall().binary(7700)],
])('%s keeps its names, unit, axes, polygons, materials, texture and shadow flags', async (_, content) => {
  const model = await open({ 'a.fbx': content });
  expect(model.warnings).toEqual([]);
  expect(model.scene.settings.metresPerUnit).toBe(0.01);
  // The file's (x, y, z) is our (x, z, -y), and the room turns the file's x to its y.
  const triangles = worldTriangles(model, 'Wall: 壁');
  expect(triangles).toHaveLength(3);
  expect(triangles[0].flat()).toEqual([0, 0, -10, 0, 0, -12, 0, 3, -12]);
  expect(rounded(meshNamed(model, 'Wall: 壁').uv0.subarray(0, 2))).toEqual([0, 0.75]);
  const { material, extraMaterials, castShadows, receiveShadows } = entityNamed(model, 'Wall: 壁');
  expect([castShadows, receiveShadows]).toEqual([false, true]);
  expect(material).toMatchObject({ name: 'Leaves', alphaMode: 'mask', color: [1, 1, 1] });
  expect(await pixelsOf(model, material.layers[0])).toEqual([255, 0, 0, 0]);
  expect(extraMaterials).toMatchObject([{ name: 'Glass', color: [0, 0.25, 0.5], opacity: 0.25, alphaMode: 'blend' }]);
});

test('a spot shines along its node’s -Y with half the cone’s angle, and a camera looks along +X', async () => {
  const file = new FbxFile();
  const place = { 'Lcl Translation': [1, 2, 3], 'Lcl Rotation': [0, 0, 90] };
  file.geometry(file.node('Floor'));
  const spot = { LightType: 2, OuterAngle: 60, InnerAngle: 20, Intensity: 250, CastShadows: 0 };
  file.add('NodeAttribute', '', 'Light', spot, [], file.node('Lamp', place));
  const lens = { ApertureMode: 3, FilmHeight: 1, FocalLength: 12.7, NearPlane: 0.5 };
  file.add('NodeAttribute', '', 'Camera', lens, [], file.node('Shot', { 'Lcl Rotation': [0, 90, 0] }));
  const { scene } = await opened(file);
  const [light] = poseScene(scene).lights;
  expect(light).toMatchObject({
    id: 'lamp',
    outerAngle: 30,
    innerAngle: 10,
    intensity: 2.5,
    shadows: { enabled: false },
  });
  expect(rounded([...light.position, ...light.direction])).toEqual([1, 2, 3, 1, 0, 0]);
  const camera = poseCamera(scene, scene.cameras[0]);
  expect(camera).toMatchObject({ name: 'Shot', fov: 90, near: 0.5 });
  expect(rounded(camera.target).map(Math.sign)).toEqual([0, 0, -1]);
});

test('instances share a mesh, and a geometric transform moves one of them but not its child', async () => {
  const file = new FbxFile();
  const first = file.node('First', { GeometricTranslation: [0, 0, 5] });
  file.connect(file.geometry(first), file.node('Second', {}, first));
  const model = await opened(file);
  expect([worldTriangles(model, 'First mesh')[0][0], worldTriangles(model, 'Second')[0][0]].flat()).toEqual([
    0, 0, 5, 0, 0, 0,
  ]);
  expect(entityNamed(model, 'First mesh').mesh).toBe(entityNamed(model, 'Second').mesh);
});

describe('animation', () => {
  test('a door turns about its pivot through a whole circle, from the start of its take', async () => {
    const file = new FbxFile();
    const door = file.node('Door', { RotationPivot: [1, 0, 0] });
    file.geometry(door);
    const take = file.take('Spin', { LocalStart: TICKS, LocalStop: 5 * TICKS });
    file.animate(take, door, 'Lcl Rotation', 'Y', [
      [1, 0],
      [5, 360],
    ]);
    const model = await opened(file);
    expect(model.scene.animation.clips).toMatchObject([{ name: 'Spin' }]);
    expect(boundsAt(model, 1)).toEqual([1, 0, 0, 1, 1, 1]);
    expect(boundsAt(model, 2)).toEqual([1, 0, 0, 2, 1, 0]);
  });

  test.each([
    ['a straight line', 4, 4],
    // 3t² - 2t³ at a quarter.
    ['a spline', 8, 2.5],
    ['a step', 2, 0],
  ])('keys are joined by %s', async (_, flags, height) => {
    const file = new FbxFile();
    const lift = file.node('Lift', { 'Lcl Translation': [7, 0, 0] });
    file.geometry(lift);
    file.animate(
      file.take(''),
      lift,
      'Lcl Translation',
      'Y',
      [
        [0, 0],
        [4, 16],
      ],
      flags,
    );
    expect(boundsAt(await opened(file), 1).slice(0, 2)).toEqual([7, height]);
  });

  test('a bone carries its vertices, and those with no weight stay with the mesh', async () => {
    const file = new FbxFile();
    const body = file.node('Body');
    const skin = file.add('Deformer', '', 'Skin', {}, [], file.geometry(body));
    const bone = file.node('Bone', { 'Lcl Translation': [0, 1, 0] });
    const bind = ['Transform', [doubles(...new Matrix4().makeTranslation(0, -1, 0).elements)]];
    file.connect(
      bone,
      file.add('Deformer', '', 'Cluster', {}, [['Indexes', [ints(2)]], ['Weights', [doubles(1)]], bind], skin),
    );
    file.animate(file.take('Grow'), bone, 'Lcl Translation', 'Y', [
      [0, 1],
      [1, 3],
    ]);
    const model = await opened(file);
    expect([boundsAt(model, null), boundsAt(model, 0.5)].flat()).toEqual([0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 2, 0]);
    expect(model.warnings).toEqual([]);

    file.animate(file.take('Slide'), body, 'Lcl Translation', 'X', [[1, 5]]);
    expect(String((await opened(file)).warnings)).toContain('follows its joints alone');
  });

  test('a blend shape has its default weight at rest, and passes through its in-between', async () => {
    const file = new FbxFile();
    const blend = file.add('Deformer', '', 'BlendShape', {}, [], file.geometry(file.node('Face')));
    const stops = [
      ['DeformPercent', [25]],
      ['FullWeights', [doubles(50, 100)]],
    ];
    const channel = file.add('Deformer', '', 'BlendShapeChannel', {}, stops, blend);
    for (const depth of [8, 10])
      file.add(
        'Geometry',
        '',
        'Shape',
        {},
        [
          ['Indexes', [ints(1)]],
          ['Vertices', [doubles(0, 0, depth)]],
        ],
        channel,
      );
    file.animate(file.take('Smile'), channel, 'DeformPercent', 'DeformPercent', [
      [0, 0],
      [4, 100],
    ]);
    const model = await opened(file);
    expect([null, 2, 3, 4].map((time) => boundsAt(model, time)[5])).toEqual([4, 8, 9, 10]);
  });
});

function endless() {
  const file = new FbxFile();
  const node = file.node('Slow');
  file.geometry(node);
  file.animate(file.take(''), node, 'Lcl Translation', 'X', [
    [0, 0],
    [1e8, 1],
  ]);
  return file.text();
}
const hugeArray = concat(wall().binary().subarray(0, 27), int32(99, 1, 13), '\x01Ad', int32(2 ** 30, 1, 0));

test.each([
  [
    wall().binary(6100),
    /"a\.fbx" is FBX 6\.1 \(version 6100\), which is too old.*Export it again as FBX 2013 or later/,
  ],
  [wall().text(5800), /FBX 5\.8 \(version 5800\)/],
  ['Kaydara', /does not start as an FBX file does/],
  [wall().binary().subarray(0, 900), /damaged or cut short/],
  [wall().text().slice(0, 900), /damaged or cut short/],
  [`FBXVersion: 7400 ${'A: {'.repeat(300)}`, /256 levels of nesting/],
  [hugeArray, /1024 MiB once unpacked/],
  [endless(), /numbers in its keyframes/],
])('a bad file is refused with the reason (%#)', async (content, reason) => {
  expect(await refusal({ 'a.fbx': content })).toMatch(reason);
});

test('a file with any number changed gives a scene or a refusal', async () => {
  const pieces = wall()
    .text()
    .split(/(-?\d+(?:\.\d+)?)/);
  const change = fc.tuple(
    fc.nat((pieces.length - 3) / 2),
    fc.constantFrom('-1', '0', '3', '0.5', '1e30', '"x"', '', '}'),
  );
  const changed = (changes) => changes.reduce((now, [at, text]) => now.with(2 * at + 1, text), pieces).join('');
  await expectSceneOrRefusal(
    fc.array(change, { minLength: 1, maxLength: 4 }).map((changes) => ({ 'a.fbx': changed(changes) })),
    150,
  );
});

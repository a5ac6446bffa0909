import { MeshoptEncoder } from 'meshoptimizer';
import { describe, expect, test } from 'vitest';
import { describeContent } from '../../content.ts';
import { entityNamed, facing, meshNamed, open, refusal, rounded, worldTriangles } from '../testing/files.ts';
import { CORNERS, data, dataUri, glb, gltf, litGltf } from '../testing/gltf.ts';

const openGltf = (json) => open({ 'model.gltf': json });
const refuseGltf = (json) => refusal({ 'model.gltf': json });
const primitive = (fields) => ({ meshes: [{ primitives: [fields] }] });
const QUARTER_TURN_Y = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const CORNER_BYTES = new Uint8Array(CORNERS.array.buffer);

describe('nodes', () => {
  test('keep their names, parents and transforms, and share a mesh', async () => {
    const nodes = [
      { name: 'Стол', translation: [10, 0, 0], rotation: QUARTER_TURN_Y, children: [1, 2] },
      { name: 'Leg', mesh: 0, translation: [1, 0, 0], scale: [-2, 1, 1] },
      { name: 'Leg', mesh: 0, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1] },
    ];
    const opened = await openGltf(gltf({ nodes }));
    const [table, first, second] = opened.scene.entities;
    expect(table).toMatchObject({ id: 'стол', name: 'Стол', mesh: null, rotation: [0, 90, 0] });
    expect(first).toMatchObject({ id: 'leg', parent: 'стол', scale: [-2, 1, 1] });
    expect(second).toMatchObject({ id: 'leg_2', name: 'Leg', position: [0, 5, 0], mesh: first.mesh });
    expect(worldTriangles(opened, 'Leg').flat(2)).toEqual([10, 0, -1, 10, 0, 1, 10, 1, -1]);
  });

  test('with no scene to list them, or a matrix of no size, still open', async () => {
    const matrix = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1];
    const opened = await openGltf(gltf({ scenes: undefined, nodes: [{ name: 'Thing', mesh: 0, matrix }] }));
    expect(entityNamed(opened, 'Thing')).toMatchObject({ position: [1, 2, 3], rotation: [0, 0, 0], scale: [0, 0, 0] });
  });

  test('become an entity for each GPU instance', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } };
    const nodes = [{ name: 'Tree', mesh: 0, scale: [2, 2, 2], extensions }];
    const accessors = [CORNERS, data('VEC3', [0, 0, 0, 0, 0, 3])];
    const opened = await openGltf(gltf({ nodes, extensionsUsed: Object.keys(extensions) }, accessors));
    expect(describeContent(opened).triangles).toBe(2);
    expect(worldTriangles(opened, 'Tree 2').flat(2)).toEqual([0, 0, 6, 2, 0, 6, 0, 2, 6]);
  });

  test('with a skin are posed by their joints, whatever their own transform, and the joints are dropped', async () => {
    const down = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1];
    const accessors = [
      CORNERS,
      data('VEC4', Uint8Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0)),
      data('VEC4', [1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0]),
      data('MAT4', [...down, ...down]),
    ];
    const fields = {
      ...primitive({ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } }),
      nodes: [
        { name: 'Thing', mesh: 0, skin: 0, translation: [100, 0, 0] },
        { name: 'Hip', translation: [0, 1, 0], children: [2] },
        { name: 'Knee', translation: [0, 0, 4] },
      ],
      scenes: [{ nodes: [0, 1] }],
      skins: [{ joints: [1, 2], inverseBindMatrices: 3 }],
    };
    const opened = await openGltf(gltf(fields, accessors));
    expect(worldTriangles(opened, 'Thing').flat(2)).toEqual([0, 0, 0, 1, 0, 2, 0, 1, 4]);
    expect(opened.scene.entities.map(({ name }) => name)).toEqual(['Thing', 'Floor']);
  });
});

describe('primitives', () => {
  test.each([
    ['strip', 5, [0, 1, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0, 2, 1, 0]],
    ['fan', 6, [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0]],
  ])('in a %s all face the same way', async (_, mode, points) => {
    const opened = await openGltf(gltf(primitive({ attributes: { POSITION: 0 }, mode }), [data('VEC3', points)]));
    expect(worldTriangles(opened, 'Thing').map(facing)).toEqual(Array(3).fill([0, 0, 1]));
  });

  test('with no normals are flat, even where they share vertices', async () => {
    const accessors = [data('VEC3', [...CORNERS.array, 0, 0, 1]), data('SCALAR', Uint8Array.of(0, 1, 2, 0, 3, 1))];
    const opened = await openGltf(gltf(primitive({ attributes: { POSITION: 0 }, indices: 1 }), accessors));
    expect(rounded(meshNamed(opened, 'Thing').normals)).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0]);
  });

  test('keep quantized colours and UVs, and have their normals mended', async () => {
    const accessors = [
      CORNERS,
      data('VEC3', Uint16Array.of(65535, 0, 0, 0, 65535, 0, 0, 0, 13107), { normalized: true }),
      data('VEC2', Uint8Array.of(0, 0, 255, 0, 0, 51), { normalized: true }),
      data('VEC3', [0, 3, 4, 0, 0, 0, NaN, NaN, NaN]),
    ];
    const attributes = { POSITION: 0, COLOR_0: 1, TEXCOORD_1: 2, NORMAL: 3 };
    const mesh = meshNamed(await openGltf(gltf(primitive({ attributes }), accessors)), 'Thing');
    expect([...mesh.colors]).toEqual([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 51, 255]);
    expect(rounded(mesh.uv1)).toEqual([0, 0, 1, 0, 0, 0.2]);
    expect(rounded(mesh.normals)).toEqual([0, 0.6, 0.8, 0, 0, 1, 0, 0, 1]);
  });

  test('lose only the triangles that are broken', async () => {
    const accessors = [
      data('VEC3', [...CORNERS.array, NaN, 0, 0]),
      data('SCALAR', Uint8Array.of(0, 1, 2, 0, 1, 3, 0, 1, 9)),
    ];
    const opened = await openGltf(gltf(primitive({ attributes: { POSITION: 0 }, indices: 1 }), accessors));
    expect(describeContent(opened).triangles).toBe(1);
    expect(opened.warnings).toEqual([expect.stringContaining('2 triangles')]);
  });

  test.each(['EXT_meshopt_compression', 'KHR_meshopt_compression'])('are decompressed from %s', async (name) => {
    await MeshoptEncoder.ready;
    const packed = MeshoptEncoder.encodeGltfBuffer(CORNER_BYTES, 3, 12, 'ATTRIBUTES');
    const view = { buffer: 0, byteLength: packed.length, byteStride: 12, count: 3, mode: 'ATTRIBUTES' };
    const opened = await openGltf(
      gltf({
        extensionsRequired: [name],
        buffers: [{ byteLength: packed.length, uri: dataUri(packed) }, { byteLength: 36 }],
        bufferViews: [{ buffer: 1, byteLength: 36, extensions: { [name]: view } }],
      }),
    );
    expect(worldTriangles(opened, 'Thing').flat(2)).toEqual([...CORNERS.array]);
    expect(opened.warnings).toEqual([]);
  });
});

test('lights take their node’s place in the world, and their angles become degrees', async () => {
  const spot = { type: 'spot', color: [4, 2, 0], intensity: 10, range: 7, spot: { outerConeAngle: Math.PI / 6 } };
  const { scene } = await openGltf(
    litGltf([[spot, { name: 'Key', translation: [1, 2, 3], rotation: QUARTER_TURN_Y }]]),
  );
  expect(scene.lights).toMatchObject([
    {
      id: 'key',
      position: [1, 2, 3],
      direction: [-1, 0, 0],
      color: [1, 0.5, 0],
      intensity: 40,
      range: 7,
      innerAngle: 0,
    },
  ]);
  expect(scene.lights[0].outerAngle).toBeCloseTo(30);
  expect(scene.entities.map(({ name }) => name)).toEqual(['Thing']);
});

test('cameras are kept beside the one that frames the model', async () => {
  const { scene } = await openGltf(
    gltf({
      scenes: [{ nodes: [0, 1] }],
      nodes: [{ mesh: 0 }, { name: 'Shot', camera: 0, translation: [0, 0, 8] }],
      cameras: [{ type: 'perspective', perspective: { yfov: Math.PI / 2, znear: 0.5, zfar: 20 } }],
    }),
  );
  expect(scene.cameras).toMatchObject([
    { name: 'Shot', position: [0, 0, 8], target: [0, 0, 0], fov: 90, near: 0.5, far: 20 },
  ]);
});

test('all that is left out is listed', async () => {
  const { warnings } = await openGltf(
    gltf({
      extensionsUsed: ['ACME_glow'],
      extensionsRequired: ['ACME_warp'],
      animations: [{}],
      scenes: [{ nodes: [0] }, {}],
      meshes: [
        {
          primitives: [
            { attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] },
            { mode: 1, attributes: {} },
          ],
        },
      ],
    }),
  );
  const expected = ['1 other scene', 'ACME_warp, which the file requires', 'ACME_glow', 'lines', 'the clip "Clip 1"'];
  expect(warnings).toEqual(expected.map((words) => expect.stringContaining(words)));
});

describe('a bad file is refused, with the cause', () => {
  const whole = glb(gltf({ buffers: [{ byteLength: 36 }] }), CORNER_BYTES);
  const chain = (length) => Array.from({ length }, (_, i) => (i + 1 < length ? { children: [i + 1] } : { mesh: 0 }));
  const positions = (fields) => ({ accessors: [{ type: 'VEC3', componentType: 5126, ...fields }] });

  test('a .glb that is cut short anywhere', async () => {
    expect(describeContent(await open({ 'a.glb': whole })).triangles).toBe(1);
    for (let length = 4; length < whole.length; length += 7) {
      expect(await refusal({ 'a.glb': whole.subarray(0, length) })).toContain('cut short');
    }
  });

  test.each([
    ['not JSON', '{"asset": }', /not valid JSON at line 1, column 11/],
    ['a size as text', gltf({ bufferViews: [{ buffer: 0, byteLength: '36' }] }), /byteLength is not a whole number/],
    ['glTF 1', { asset: { version: '1.0' } }, /is glTF 1\.0/],
    ['no asset', {}, /no "asset"/],
    ['empty', { asset: { version: '2.0' } }, /no triangles and no lights/],
    ['a missing buffer', gltf({ buffers: [{ uri: 'mesh.bin' }] }), /"mesh\.bin", but it is not among/],
    ['a buffer at a URL', gltf({ buffers: [{ uri: 'https://example.invalid/a.bin' }] }), /never fetched/],
    ['a broken link', gltf({ nodes: [{ mesh: 4 }] }), /nodes\[0\] refers to meshes\[4\]/],
    ['a loop', gltf({ nodes: [{ children: [1] }, { children: [0] }] }), /its own ancestor/],
    ['too deep', gltf({ nodes: chain(257) }), /256 levels/],
    ['an accessor past its data', gltf(positions({ bufferView: 0, count: 4 })), /accessors\[0\] runs past/],
    ['a huge accessor', gltf(positions({ count: 1e9 })), /1024 MiB once unpacked/],
    ['too many lights', litGltf(Array(4097).fill([{ type: 'point' }, {}])), /4,096 lights/],
  ])('%s', async (_, json, message) => {
    expect(await refuseGltf(json)).toMatch(message);
  });

  test('too many instances', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { _ID: 1 } } };
    const json = gltf({ nodes: [{ mesh: 0, extensions }], extensionsUsed: Object.keys(extensions) });
    json.accessors.push({ type: 'SCALAR', componentType: 5121, count: 250_001 });
    expect(await refuseGltf(json)).toContain('250,000 entities');
  });

  test('too many triangles', async () => {
    const json = gltf(primitive({ attributes: { POSITION: 0 }, indices: 1, mode: 5 }));
    json.accessors.push({ type: 'SCALAR', componentType: 5121, count: 20_000_003 });
    expect(await refuseGltf(json)).toContain('20,000,000 triangles');
  });
});

test('a camera with no zfar sees the whole model', async () => {
  const { scene } = await open({
    'model.gltf': gltf({
      nodes: [{ mesh: 0 }, { camera: 0, translation: [0, 0, 900] }],
      scenes: [{ nodes: [0, 1] }],
      cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }],
    }),
  });
  expect(scene.cameras[0].far).toBeGreaterThan(900);
});

import { encode } from 'fast-png';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { StaleFrameError } from '../../render/frame/drawnFrame.ts';
import { assetReference } from '../../scene/assets.ts';
import { createScene } from '../../scene/schema.ts';
import { testGpu } from '../../testing/gpu.ts';
import { pixelRay } from '../../testing/pixels.ts';
import { addImage } from '../../testing/scenes.ts';
import { tuneBiases, withBiases } from '../tune.ts';
import { TRUTH_MARKS } from './marks.ts';
import { traceTruth } from './traceTruth.ts';

const { renderer } = await testGpu();
const SIZE = { width: 96, height: 96 };
const FLOOR = { id: 'floor', mesh: 'plane', scale: [60, 1, 60] };
const ABOVE = { position: [0, 10, 0], target: [0, 0, 0], fov: 40 };

const show = (scene, size = SIZE) => renderer.settle(scene, { ...size, mapsOnly: true });

async function trace(scene, options = {}, size = SIZE) {
  await show(scene, size);
  return traceTruth(renderer, options);
}

/** Each pixel's mark and ray. */
const pixelsOf = (scene, truth) =>
  Array.from(truth.marks, (mark, i) => ({
    mark: TRUTH_MARKS[mark],
    ...pixelRay(scene.camera, truth, i % truth.width, Math.floor(i / truth.width)),
  }));

/** Each pixel's mark, and where its ray meets the plane y = 0. */
const floorOf = (scene, truth) =>
  pixelsOf(scene, truth).map(({ mark, origin, direction }) => ({
    mark,
    ...origin.clone().addScaledVector(direction, -origin.y / direction.y),
  }));

function expectMarks(pixels, where, mark) {
  const chosen = pixels.filter(where);
  expect(chosen.length).toBeGreaterThan(20);
  expect([...new Set(chosen.map((pixel) => pixel.mark))]).toEqual([mark]);
}

// A light with no map shows as lit everywhere, so its `no-map` marks are exactly the blocked rays.
describe('rays', () => {
  const GEOMETRIES = {
    box: new THREE.BoxGeometry(),
    plane: new THREE.PlaneGeometry().rotateX(-Math.PI / 2),
    torus: new THREE.TorusGeometry(0.38, 0.12, 20, 56).rotateX(-Math.PI / 2),
  };

  /** The same entities as three.js objects. */
  function inThree({ entities }) {
    const objects = new Map();
    for (const entity of entities) {
      const object = new THREE.Mesh(GEOMETRIES[entity.mesh], new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
      object.position.fromArray(entity.position);
      object.rotation.fromArray(entity.rotation.map(THREE.MathUtils.degToRad));
      object.scale.fromArray(entity.scale.map((value) => value || 1e-9));
      object.userData = entity;
      objects.get(entity.parent)?.add(object);
      object.updateMatrixWorld();
      objects.set(entity.id, object);
    }
    return [...objects.values()].filter(({ userData }) => userData.mesh && userData.visible);
  }

  test.each([
    ['directional', 0],
    ['point', 50_000],
  ])('from a %s light, %d m from the origin, agree with three.js’s ray caster', async (type, x) => {
    const parts = [
      FLOOR,
      { id: 'ring', mesh: 'torus', position: [-1.5, 2, -1], rotation: [20, 0, 30], scale: [3, 2, 2] },
      { id: 'mirrored', mesh: 'box', position: [1.5, 0.8, 1], rotation: [0, 30, 10], scale: [-1, 1.6, 0.5] },
      { id: 'child', parent: 'mirrored', mesh: 'box', position: [0, 0.9, 1], rotation: [40, 0, 0] },
      { id: 'flat', mesh: 'box', position: [1, 2, -2], rotation: [15, 15, 0], scale: [1.2, 0, 1.2] },
      { id: 'ghost', mesh: 'box', position: [-2, 1, 2], castShadows: false },
      { id: 'hidden', mesh: 'box', position: [0, 1, 0], visible: false },
      { id: 'mat', mesh: 'box', position: [-0.5, 0.1, -1], scale: [1, 0.2, 1], receiveShadows: false },
      // The sun's rays meet it, and the point light's stop short of it.
      { id: 'roof', mesh: 'box', position: [-7, 12, -1], scale: [1, 0.2, 6] },
    ];
    const scene = createScene({
      camera: { position: [x + 1, 8, 5], target: [x, 0, 0] },
      lights: [{ id: 'a', type, position: [x - 2, 6, 0], direction: [0.5, -1, 0.2], shadows: { enabled: false } }],
      entities: [{ id: 'all', position: [x, 0, 0] }, ...parts.map((part) => ({ parent: 'all', ...part }))],
    });
    const truth = await trace(scene, { lightId: 'a' }, { width: 64, height: 64 });
    expect(truth.triangles).toBe(2 + 2 * 20 * 56 + 5 * 12);

    const objects = inThree(scene);
    const casters = objects.filter(({ userData }) => userData.castShadows);
    const [light] = scene.lights;
    const tally = { 'no-map': 0, right: 0, untested: 0, disputed: 0 };
    for (const { mark, origin, direction } of pixelsOf(scene, truth)) {
      const [{ point, face, object }] = new THREE.Raycaster(origin, direction).intersectObjects(objects, false);
      if (object.userData.id === 'ring') continue;
      const normal = face.normal.clone().applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(object.matrixWorld));
      if (normal.dot(direction) > 0) normal.negate();
      const toLight =
        type === 'point'
          ? new THREE.Vector3(...light.position).sub(point)
          : new THREE.Vector3(...light.direction).multiplyScalar(-100);
      const ray = new THREE.Raycaster(point, toLight.clone().normalize(), 1e-4, toLight.length());
      let expected = ray.intersectObjects(casters, false).length > 0 ? 'no-map' : 'right';
      if (!object.userData.receiveShadows || normal.dot(ray.ray.direction) < 0.05) expected = 'untested';
      tally[mark === expected ? mark : 'disputed']++;
    }
    // A rasteriser rounds corners, so a pixel whose centre is on an edge may go either way.
    expect(tally.disputed).toBeLessThan(20);
    expect(Math.min(tally['no-map'], tally.right)).toBeGreaterThan(300);
    expect(tally.untested).toBeGreaterThan(40);
  });

  test('pass through cut-outs, by texture transform, wrap and opacity', async () => {
    const bytes = encode({ width: 2, height: 1, data: Uint8Array.of(9, 9, 9, 255, 9, 9, 9, 0) });
    const image = assetReference(bytes);
    // Above the camera, so that only their shadows show: a strip each, from x = -2 to 2.
    const strip = (z, material) => ({ id: `${z}`, mesh: 'plane', position: [0, 12, z], scale: [4, 1, 1], material });
    const scene = createScene({
      assets: { [image]: { type: 'image/png', name: '', bytes } },
      camera: ABOVE,
      lights: [{ id: 'a', type: 'directional', shadows: { enabled: false } }],
      entities: [
        FLOOR,
        strip(-2, { alphaMode: 'mask', layers: [{ image, scale: [2, 1] }] }),
        strip(-1, { alphaMode: 'mask', layers: [{ image, scale: [2, 1], wrap: 'mirror' }] }),
        strip(0, {
          alphaMode: 'mask',
          type: 'standard',
          maps: { baseColor: { image, offset: [0.25, 0], wrap: 'clamp' } },
        }),
        strip(1, { alphaMode: 'blend', opacity: 0.4 }),
        strip(2, { alphaMode: 'opaque', layers: [{ image }] }),
      ],
    });
    const pixels = floorOf(scene, await trace(scene, { lightId: 'a' }));
    ['#.#.', '#..#', '#...', '....', '####'].forEach((row, line) => {
      for (const [column, cell] of [...row].entries()) {
        const inCell = ({ x, z }) => Math.abs(x - (column - 1.5)) < 0.45 && Math.abs(z - (line - 2)) < 0.45;
        expectMarks(pixels, inCell, cell === '#' ? 'no-map' : 'right');
      }
    });
  });

  test('wrap U and V apart, and keep a nearest-filtered texel whole', async () => {
    const assets = {};
    const image = addImage(assets, [[[9, 9, 9, 255]], [[9, 9, 9, 0]]]);
    // V runs along +Z, from 0 to 2 over the strip. With a linear filter, a cut-off of 0.9 would trim the solid texel.
    const strip = (x, use) => ({
      ...{ id: `${x}`, mesh: 'plane', position: [x, 12, 0], scale: [1, 1, 4] },
      material: {
        alphaMode: 'mask',
        alphaCutoff: 0.9,
        layers: [{ image, scale: [1, 2], magFilter: 'nearest', ...use }],
      },
    });
    const scene = createScene({
      assets,
      camera: ABOVE,
      lights: [{ id: 'a', type: 'directional', shadows: { enabled: false } }],
      entities: [
        FLOOR,
        strip(-1, { wrapV: 'clamp' }),
        strip(0, { wrap: 'clamp', wrapV: 'repeat' }),
        strip(1, { wrapV: 'mirror' }),
      ],
    });
    const pixels = floorOf(scene, await trace(scene, { lightId: 'a' }));
    ['#...', '#.#.', '#..#'].forEach((cells, column) => {
      for (const [row, cell] of [...cells].entries()) {
        const inCell = ({ x, z }) => Math.abs(x - (column - 1)) < 0.45 && Math.abs(z - (row - 1.5)) < 0.47;
        expectMarks(pixels, inCell, cell === '#' ? 'no-map' : 'right');
      }
    });
  });
});

describe('causes', () => {
  /** A wall 2 m high whose shaded face is at x = 0. At 45°, its shadow runs from there to x = 2. */
  const walled = (settings, shadows = {}, thickness = 0.02) =>
    createScene({
      settings: { quality: 'medium', shadowDistance: 12, ...settings },
      camera: ABOVE,
      lights: [{ id: 'sun', type: 'directional', direction: [1, -1, 0], shadows: { cascades: 1, ...shadows } }],
      entities: [FLOOR, { id: 'wall', mesh: 'box', position: [-thickness / 2, 0.5, 0], scale: [thickness, 3, 30] }],
    });
  const between =
    (from, to) =>
    ({ x }) =>
      x > from && x < to;

  test.each(['hard', '2x2', '3x3', '5x5', 'pcss'])('the %s filter’s penumbra is not wrong', async (filter) => {
    const truth = await trace(walled({ filter }, { softness: 5, resolution: 512 }, 0.3));
    expect(truth.tested).toBeGreaterThan(8000);
    expect(truth.wrong).toBe(0);
    if (filter === '5x5' || filter === 'pcss') expect(truth.penumbra).toBeGreaterThanOrEqual(SIZE.height);
  });

  test('with no bias, a floor that nothing shades has acne and is falsely dark', async () => {
    const scene = walled({ filter: 'hard', receiverPlaneBias: false }, { normalBias: 0, depthBias: 0 });
    const truth = await trace(scene);
    const open = floorOf(scene, truth).filter(between(2.2, 9));
    // Half of each texel's patch of floor lies deeper than its centre.
    expect(open.filter(({ mark }) => mark === 'acne').length / open.length).toBeCloseTo(0.5, 0.5);
    expect(truth.falselyDark).toBe(truth.causes.acne);
    expect(truth.falselyLit).toBe(0);
  });

  test('a depth bias of √2 m detaches the first metre of the shadow', async () => {
    const scene = walled({}, { normalBias: 0, depthBias: Math.SQRT2 });
    const truth = await trace(scene);
    const pixels = floorOf(scene, truth);
    expectMarks(pixels, between(0.05, 0.9), 'detached');
    expectMarks(pixels, between(1.1, 1.9), 'right');
    expect(truth.falselyLit).toBe(truth.causes.detached);
  });

  test('casting from back faces leaks as far as the bias, although the wall is thicker', async () => {
    const scene = walled({ casterSide: 'back' }, { normalBias: 0, depthBias: Math.SQRT1_2 }, 1);
    const pixels = floorOf(scene, await trace(scene));
    expectMarks(pixels, between(0.05, 0.4), 'leak');
    expectMarks(pixels, between(0.6, 1.9), 'right');
  });

  test('past the shadow distance, the whole shadow is out of range', async () => {
    const scene = walled({ shadowDistance: 5 });
    const truth = await trace(scene);
    const pixels = floorOf(scene, truth);
    expectMarks(pixels, between(0.05, 1.95), 'range');
    expectMarks(pixels, between(2.05, 9), 'right');
    expect(truth.lights[0].furthestShadow).toBeCloseTo(10, 0);
  });

  test('texels a metre wide put the edge out of place, by no more than one of them', async () => {
    const scene = walled(
      { filter: 'hard', shadowDistance: 230, cascadeFitting: false },
      { resolution: 256, normalBias: 1 },
      3,
    );
    const truth = await trace({ ...scene, lights: [{ ...scene.lights[0], direction: [1, -1, 0.3] }] });
    expect(truth.causes.texels).toBeGreaterThan(0.9 * truth.wrong);
    expect(truth.causes.texels).toBeGreaterThan(100);
    expectMarks(floorOf(scene, truth), between(3.2, 9), 'right');
  });

  test('each source is counted apart, and a pixel once in the totals', async () => {
    const one = walled({ shadowDistance: 5, shadowLightLimit: 2 });
    const truth = await trace({ ...one, lights: [...one.lights, { ...one.lights[0], id: 'twin' }] });
    expect(truth.lights.map(({ lightId, wrong }) => [lightId, wrong])).toEqual([
      ['sun', truth.wrong],
      ['twin', truth.wrong],
    ]);
  });

  test('a scene where nothing casts, or with nothing at all, has nothing wrong', async () => {
    const scene = walled({});
    const bare = await trace({ ...scene, entities: [{ ...scene.entities[0], castShadows: false }] });
    expect(bare).toMatchObject({ tested: 96 * 96, wrong: 0, triangles: 0 });
    expect(await trace({ ...scene, entities: [] })).toMatchObject({ tested: 0, wrong: 0 });
  });

  test('a trace reports its progress, and ends when cancelled or when the frame changes', async () => {
    const scene = walled({});
    const reports = [];
    await trace(scene, { onProgress: (done) => reports.push(done) });
    expect([reports[0], reports.at(-1)]).toEqual([0, 1]);

    const controller = new AbortController();
    const cancelled = trace(scene, { signal: controller.signal, onProgress: () => controller.abort() });
    await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
    const redraw = () => renderer.render(walled({ filter: 'hard' }), { ...SIZE, mapsOnly: true });
    await expect(trace(scene, { onProgress: redraw })).rejects.toThrow(StaleFrameError);
    await expect(trace(scene, { lightId: 'moon' })).rejects.toThrow('no enabled light "moon"');
  });
});

describe('auto-tune', () => {
  const SMALL = { width: 96, height: 64 };
  const OTHER_CAMERA = { position: [-4, 2.5, -3], target: [0, 0.3, 0] };
  const yard = (type, resolution, camera = { position: [2, 4, 5] }) =>
    createScene({
      settings: { shadowDistance: 15 },
      camera,
      lights: [{ id: 'a', type, position: [-3, 4, -1], direction: [3, -3, 1], shadows: { resolution, cascades: 2 } }],
      entities: [
        FLOOR,
        { id: 'ball', mesh: 'sphere', position: [-0.8, 0.5, 1], scale: [1.4, 1.4, 1.4] },
        { id: 'slab', mesh: 'box', position: [0.8, 0.6, -0.3], rotation: [0, 20, 0], scale: [0.15, 1.2, 2] },
      ],
    });

  test.each([
    ['directional', 512],
    ['spot', 512],
    ['point', 256],
  ])(
    'ends no worse than the defaults for a %s light, from either extreme and from another camera',
    async (type, resolution) => {
      const views = [yard(type, resolution), yard(type, resolution, OTHER_CAMERA)];
      const wrongWith = async (view, biases) => (await trace(withBiases(view, 'a', biases), {}, SMALL)).wrong;
      const defaults = views[0].lights[0].shadows;
      const allowed = [await wrongWith(views[0], defaults), await wrongWith(views[1], defaults)];

      for (const [start, fault] of [
        [{ normalBias: 0, depthBias: 0 }, 'acne'],
        [{ normalBias: 20, depthBias: 1 }, 'detachment'],
      ]) {
        await show(withBiases(views[0], 'a', start), SMALL);
        const { current, best } = await tuneBiases(renderer, 'a');
        expect(current).toMatchObject(start);
        expect(current[fault]).toBeGreaterThan(2);
        expect(best[fault]).toBeLessThan(0.3);
        for (const [i, view] of views.entries()) expect(await wrongWith(view, best)).toBeLessThanOrEqual(allowed[i]);
      }
    },
  );

  test('finds more bias where the defaults leave acne', async () => {
    const scene = yard('directional', 512);
    // Untilted, the wide filter's taps reach under a floor that the sun grazes.
    const lights = [{ ...scene.lights[0], direction: [3, -0.6, 1] }];
    await show({ ...scene, lights, settings: { ...scene.settings, filter: '5x5', receiverPlaneBias: false } }, SMALL);
    const { defaults, best } = await tuneBiases(renderer, 'a');
    expect(defaults.acne).toBeGreaterThan(5);
    expect(best.wrong).toBeLessThan(defaults.wrong / 4);
  });

  test('says so when the light has no map, or lights nothing in view', async () => {
    const scene = yard('spot', 256);
    await show({ ...scene, entities: [] });
    await expect(tuneBiases(renderer, 'a')).rejects.toThrow('lights nothing');
    await show({ ...scene, camera: { ...scene.camera, shadows: false } });
    await expect(tuneBiases(renderer, 'a')).rejects.toThrow('no shadow map');
  });
});

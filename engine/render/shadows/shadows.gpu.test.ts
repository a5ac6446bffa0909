import { describe, expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels, expectLinear, rgbOf } from '../../testing/pixels.ts';
import { expectTraced } from '../../testing/reference.ts';
import { addImage, edited, FLOOR, OVERHEAD, plainScene, SUN, withSettings } from '../../testing/scenes.ts';

const { draw } = await testGpu();

const CRATE = { id: 'crate', mesh: 'box', position: [0, 1, 0], rotation: [0, 30, 0], scale: [2, 2, 2] };
const PLANK = { id: 'plank', mesh: 'box', position: [-2.5, 1.5, 2], rotation: [15, 0, 10], scale: [2, 0.1, 1.5] };
const ENTITIES = [FLOOR, CRATE, PLANK];
const LIGHTS = {
  sun: { ...SUN, direction: [0.7, -1, 0.4], color: [1, 0.8, 0.6], intensity: 2 },
  spot: { id: 'spot', type: 'spot', position: [-4, 6, -3], direction: [4, -6, 3.5], intensity: 90, outerAngle: 42 },
  point: { id: 'point', type: 'point', position: [2.5, 3.5, -2], color: [0.4, 0.7, 1], intensity: 25, range: 14 },
};

async function expectTracedScene(input, sources, options) {
  const scene = plainScene(input);
  expectTraced(await draw(scene), scene, sources, options);
}

describe('shadows fall where rays say', () => {
  test.each(Object.keys(LIGHTS))('from the %s', (id) =>
    expectTracedScene({ lights: [LIGHTS[id]], entities: ENTITIES }, [id]),
  );

  test.each(['hard', '2x2', '3x3', '5x5', 'pcss'])('with the %s filter', (filter) =>
    expectTracedScene(
      { settings: { filter, shadowLightLimit: 3 }, lights: Object.values(LIGHTS), entities: ENTITIES },
      Object.keys(LIGHTS),
    ),
  );

  test('each source darkens only its own light, by its tint and strength, and never ambient or emission', () =>
    expectTracedScene(
      {
        settings: { shadowLightLimit: 2, ambient: [0.1, 0.15, 0.2] },
        lights: [
          { ...LIGHTS.sun, shadows: { tint: [0.8, 0.2, 0], strength: 0.75 } },
          { ...LIGHTS.spot, shadows: { tint: [0, 0.5, 1], strength: 0.4 } },
          LIGHTS.point,
        ],
        entities: [{ ...FLOOR, material: { ...FLOOR.material, emission: [0.05, 0, 0.1] } }, CRATE, PLANK],
      },
      ['sun', 'spot'],
    ));

  test('a higher priority moves the shadow to another light', () =>
    expectTracedScene({ lights: [LIGHTS.sun, { ...LIGHTS.point, shadows: { priority: 1 } }], entities: ENTITIES }, [
      'point',
    ]));

  test.each([
    [0, -1, 0],
    [1, -1, 0],
    [0, -0.3, 1],
    [1, -0.12, 0.2],
    [-1, -0.6, -0.02],
    [1e-4, -1, 1e-4],
  ])('with no acne or gap under a sun toward %s, %s, %s', (...direction) =>
    expectTracedScene({ lights: [{ ...SUN, direction }], entities: ENTITIES }, ['sun'], {
      minShadowed: 5,
    }),
  );

  test('under a vast sky that does not cast, with the camera aimed far beyond its far plane', async () => {
    const camera = { position: [3, 7, 8], target: [0, 0, 0] };
    const scene = plainScene({ camera, lights: [LIGHTS.sun], entities: ENTITIES });
    const sky = { id: 'sky', mesh: 'sphere', scale: [1e7, 1e7, 1e7], castShadows: false };
    const vast = { camera: { ...camera, target: [-3e6, -7e6, -8e6] }, entities: [...ENTITIES, sky] };
    expectTraced(await draw(plainScene({ lights: [LIGHTS.sun], ...vast })), scene, ['sun']);
  });

  test('500 kilometres from the origin', () => {
    const far = (point) => point.map((value, i) => value + [500_000, 20_000, -300_000][i]);
    const move = (item) => ({ ...item, position: far(item.position ?? [0, 0, 0]) });
    return expectTracedScene(
      {
        settings: { shadowLightLimit: 3 },
        camera: { position: far([3, 7, 8]), target: far([0, 0, 0]) },
        lights: Object.values(LIGHTS).map(move),
        entities: ENTITIES.map(move),
      },
      Object.keys(LIGHTS),
    );
  });

  test('from a caster far outside the view, between the sun and the cascades', () =>
    expectTracedScene(
      { lights: [{ ...SUN, direction: [1, -1, 0] }], entities: [FLOOR, { ...CRATE, position: [-900, 900, 0] }] },
      ['sun'],
    ));

  test.each(['+X', '-X', '+Y', '-Y', '+Z', '-Z'])('on the %s face of a cube', (face) => {
    const axis = 'XYZ'.indexOf(face[1]);
    const onAxis = (values) => values.map((_, i) => values[(i + 3 - axis) % 3]);
    const at = (along, ...across) => onAxis([face[0] === '+' ? along : -along, ...across]);
    return expectTracedScene(
      {
        camera: { position: at(-3, -2, -1), target: at(4, 0, 0) },
        lights: [{ ...LIGHTS.point, position: [0, 0, 0] }],
        entities: [
          { id: 'wall', mesh: 'box', position: at(4, 0, 0), scale: onAxis([0.1, 8, 8]) },
          // Off centre both ways, so that a face that is read flipped or turned puts its shadow elsewhere.
          { id: 'tile', mesh: 'box', position: at(2, 0.9, 0.5), scale: onAxis([0.1, 1, 0.8]) },
        ],
      },
      ['point'],
    );
  });

  test('across the seams of a cube', () =>
    expectTracedScene(
      {
        camera: OVERHEAD,
        lights: [{ ...LIGHTS.point, position: [0, 2, 0], intensity: 10, shadows: { resolution: 256 } }],
        entities: [FLOOR, { id: 'lid', mesh: 'box', position: [0.75, 1.2, 0.75], scale: [1, 0.02, 1] }],
      },
      ['point'],
      { minShadowed: 200 },
    ));

  test('from a mirrored caster and from the back of a one-sided plane', () =>
    expectTracedScene(
      {
        lights: [LIGHTS.sun],
        entities: [
          FLOOR,
          { ...CRATE, scale: [-2, 2, 2] },
          { id: 'sheet', mesh: 'plane', position: [-8, 12, -1], rotation: [180, 0, 0], scale: [2, 1, 2] },
        ],
      },
      ['sun'],
    ));

  test('from a solid that a lamp is inside', () =>
    expectTracedScene(
      { lights: [{ ...LIGHTS.point, position: [0, 3, 0] }], entities: [FLOOR, { ...CRATE, position: [0, 3, 0] }] },
      ['point'],
    ));

  test('with cast and receive flags held for every source', () =>
    expectTracedScene(
      {
        settings: { shadowLightLimit: 3 },
        lights: Object.values(LIGHTS),
        entities: [
          FLOOR,
          CRATE,
          { ...PLANK, castShadows: false },
          { id: 'rug', mesh: 'plane', position: [1.5, 0.3, 1.5], scale: [2, 1, 2], receiveShadows: false },
        ],
      },
      Object.keys(LIGHTS),
    ));
});

test('a closed camera gate takes every shadow and leaves the light', () =>
  expectTracedScene(
    {
      settings: { shadowLightLimit: 3 },
      camera: { position: [3, 7, 8], target: [0, 0, 0], shadows: false },
      lights: Object.values(LIGHTS),
      entities: ENTITIES,
    },
    [],
    { minShadowed: 0 },
  ));

test('pixels that nothing shadows are the same with shadows off, one source or four', async () => {
  const lights = [...Object.values(LIGHTS), { ...LIGHTS.spot, id: 'second', position: [4, 6, -3] }];
  const scene = plainScene({ lights, entities: [FLOOR] });
  const unshadowed = await draw(withSettings(scene, { quality: 'off' }));
  for (const shadowLightLimit of [1, 4]) {
    const picture = await draw(withSettings(scene, { shadowLightLimit }));
    expect(picture.report.sources).toHaveLength(shadowLightLimit);
    expect(differingPixels(picture, unshadowed)).toBe(0);
  }
});

test('a cut-out casts its holes, and a see-through surface casts where it is opaque enough', async () => {
  const assets = {};
  // Opaque toward −X, clear toward +X.
  const image = addImage(
    assets,
    [
      [
        [255, 255, 255, 255],
        [255, 255, 255, 0],
      ],
    ],
    16,
  );
  const screen = { id: 'screen', mesh: 'plane', position: [0, 2, -2], scale: [4, 1, 2] };
  const scene = plainScene({
    camera: OVERHEAD,
    assets,
    lights: [{ ...SUN, direction: [0, -1, 2], intensity: Math.PI * Math.sqrt(5) }],
    entities: [FLOOR, { ...screen, material: { alphaMode: 'mask', layers: [{ image }] } }],
  });
  const picture = await draw(scene);
  expectLinear(rgbOf(picture, scene, [-1, 0, 2]), 0);
  expectLinear(rgbOf(picture, scene, [1, 0, 2]), 0.5);

  for (const [opacity, floor] of [
    [0.6, 0],
    [0.4, 0.5],
  ]) {
    const material = { ...scene.entities[1].material, alphaMode: 'blend', opacity };
    expectLinear(rgbOf(await draw(edited(scene, 'entities', 'screen', { material })), scene, [-1, 0, 2]), floor);
  }
});

test('anti-aliasing mixes the two sides of an outline', async () => {
  const glow = { ...FLOOR, scale: [4, 1, 4], rotation: [0, 10, 0], material: { emission: [1, 1, 1] } };
  const scene = plainScene({ camera: OVERHEAD, lights: [], entities: [glow] });
  const greys = async (antialias) =>
    (await draw(withSettings(scene, { antialias }))).data.filter((byte) => byte > 0 && byte < 255).length / 3;
  expect(await greys(false)).toBe(0);
  // The outline is 4 × 48 pixels long, and about three in four of the pixels on it are partly covered.
  expect(await greys(true)).toBeGreaterThan(100);
});

test('a floor with a corner exactly in a spot light’s own plane does not shadow the whole cone', async () => {
  const lamp = { id: 'lamp', type: 'spot', position: [3, 3, 0], direction: [-1, -1, 0], intensity: 30 };
  const scene = plainScene({ lights: [lamp], entities: [FLOOR, { id: 'crate', mesh: 'box', position: [0, 0.5, 0] }] });
  expectTraced(await draw(scene), scene, ['lamp'], { minShadowed: 5 });
});

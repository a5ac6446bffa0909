import { describe, expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels, expectLinear, rgbAt, rgbOf } from '../../testing/pixels.ts';
import { addImage, FLOOR, OVERHEAD, plainScene, SUN } from '../../testing/scenes.ts';

const { draw } = await testGpu();
const CENTRE = { x: 48, y: 48 };

describe('fog', () => {
  const fog = { enabled: true, density: 0.1, anisotropy: 0, distance: 10, steps: 32 };
  const camera = { position: [0, 0, 0], target: [0, 0, -1], fov: 10 };
  const sun = { ...SUN, intensity: 4 * Math.PI };
  /** Covers the first four metres of the camera's ray. */
  const roof = { id: 'roof', mesh: 'box', position: [0, 3, -1], scale: [8, 0.1, 6] };
  /** Fog that scatters evenly under this sun adds the light that it takes from a ray between two distances. */
  const between = (from, to) => Math.exp(-0.1 * from) - Math.exp(-0.1 * to);
  const middle = async (input) => rgbAt(await draw(plainScene({ camera, lights: [sun], fog, ...input })), CENTRE);

  test('scatters by its density, colour and anisotropy', async () => {
    expectLinear(await middle({}), between(0, 10));
    const side = (1 - 0.25) / (1 + 0.25) ** 1.5;
    const color = [1, 0.5, 0.2];
    expectLinear(
      await middle({ fog: { ...fog, color, anisotropy: 0.5 } }),
      color.map((value) => value * side * between(0, 10)),
    );
  });

  test('takes the scalar visibility with its own strength, not the light’s tint or strength', async () => {
    const lights = [{ ...sun, shadows: { tint: [1, 0, 0], strength: 0.2 } }];
    for (const shadowStrength of [1, 0.4]) {
      const wanted = between(4, 10) + (1 - shadowStrength) * between(0, 4);
      expectLinear(await middle({ lights, entities: [roof], fog: { ...fog, shadowStrength } }), wanted, 2);
    }
  });

  test('is coloured by a cookie', async () => {
    const assets = {};
    const lights = [{ ...sun, cookie: addImage(assets, [[[0, 255, 0]]]) }];
    expectLinear(await middle({ assets, lights }), [0, between(0, 10), 0]);
  });

  test('matches a numerical integral past a lamp, and does not glow through a wall', async () => {
    const lights = [{ id: 'lamp', type: 'point', position: [0, 2, -6], intensity: 30, range: 100 }];
    let wanted = 0;
    for (let t = 0.005; t < 10; t += 0.01)
      wanted += (0.001 * Math.exp(-0.1 * t) * 30) / (4 * Math.PI * (4 + (t - 6) ** 2));
    expectLinear(await middle({ lights }), wanted, 2);

    const wall = { id: 'wall', mesh: 'box', position: [0, 0, -4], scale: [20, 20, 0.2] };
    const walled = await draw(plainScene({ camera: { ...camera, fov: 70 }, lights, fog, entities: [wall] }));
    expect(Math.max(...walled.data.filter((_, i) => i % 4 !== 3))).toBe(0);
  });
});

test('a mirror shows the scene reflected, without its shadows', async () => {
  const scene = plainScene({
    camera: { position: [0, 6, 7], target: [0, 1, -3] },
    lights: [{ ...SUN, direction: [1, -1, 0], intensity: Math.PI * Math.SQRT2 }],
    entities: [
      FLOOR,
      {
        id: 'mirror',
        mesh: 'plane',
        position: [0, 3, -3],
        rotation: [90, 0, 0],
        scale: [12, 1, 6],
        material: { mirror: 1 },
      },
      { id: 'lid', mesh: 'box', position: [-1.5, 1, 0], scale: [2, 0.1, 2], material: { color: [0.9, 0.1, 0.1] } },
      // Behind the mirror, where the reflected camera is.
      { id: 'hidden', mesh: 'box', position: [0, 1, -5], scale: [6, 2, 1], castShadows: false },
    ],
  });
  const picture = await draw(scene);
  const reflected = ([x, y, z]) => [x, y, -6 - z];
  const [inShadow, onLid] = [
    [0.1, 0, 0],
    [-1.5, 1.05, 0],
  ];
  expectLinear(rgbOf(picture, scene, inShadow), 0);
  expectLinear(rgbOf(picture, scene, reflected(inShadow)), 0.5);
  expectLinear(rgbOf(picture, scene, reflected(onLid)), [0.9, 0.1, 0.1]);
});

test('particles move with time, repeat exactly, and cast no shadow', async () => {
  const particles = {
    count: 3000,
    lifetime: 1,
    speed: 1,
    spread: 180,
    gravity: 0,
    size: 0.2,
    emission: [1, 0, 0],
    color: [0, 0, 0],
  };
  const scene = plainScene({
    camera: OVERHEAD,
    lights: [{ ...SUN, direction: [2, -1, 0], intensity: Math.PI * Math.sqrt(5) }],
    entities: [FLOOR, { id: 'cloud', position: [-2, 2, 0], particles }],
  });
  const picture = await draw(scene, { time: 3 });
  expectLinear(rgbOf(picture, scene, [-2, 2, 0]), [1, 0, 0], 3);
  expectLinear(rgbOf(picture, scene, [2, 0, 0]), 0.5);
  expect(differingPixels(await draw(scene, { time: 3.3 }), picture)).toBeGreaterThan(20);
  expect(differingPixels(await draw(scene, { time: 3 }), picture)).toBe(0);
});

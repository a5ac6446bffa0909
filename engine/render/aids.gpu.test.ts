import { expect, test } from 'vitest';
import { probePixel } from '../analysis/probe/index.ts';
import { traceTruth } from '../analysis/truth/index.ts';
import { createScene } from '../scene/schema.ts';
import { testGpu } from '../testing/gpu.ts';

const gpu = await testGpu();

/** A red roof over a white floor, from straight above. The picture spans 8 m, so a pixel is 1/12 m. */
const scene = createScene({
  settings: { quality: 'low', antialias: false, ambient: [0, 0, 0], toneMapping: 'none', shadowDistance: 20 },
  camera: { projection: 'orthographic', height: 8, position: [0, 10, 0], target: [0, 0, 0] },
  lights: [{ id: 'sun', type: 'directional', direction: [0, -1, 0], intensity: Math.PI / 4 }],
  entities: [
    { id: 'floor', mesh: 'plane', scale: [20, 1, 20], material: { color: [1, 1, 1] } },
    { id: 'roof', mesh: 'box', position: [0, 3, 0], scale: [4.1, 0.2, 4.1], material: { color: [1, 0, 0] } },
  ],
});
const cutaway = { normal: [0, 1, 0], offset: 2 };
const [UNDER_ROOF, IN_THE_OPEN] = [
  { x: 40, y: 34 },
  { x: 8, y: 48 },
];
const colorAt = ({ data }, { x, y }) => [...data.subarray((y * 96 + x) * 4, (y * 96 + x) * 4 + 3)];
const grey = (linear) => Array(3).fill(expect.closeTo(255 * (1.055 * linear ** (1 / 2.4) - 0.055), -0.5));

test('a cutaway uncovers the floor, which the hidden roof still shades, and redraws no map', async () => {
  expect(colorAt(await gpu.draw(scene), UNDER_ROOF)).toEqual([grey(0.25)[0], 0, 0]);
  const cut = await gpu.draw(scene, { aids: { cutaway } });
  expect(cut.report.stats.layersRedrawn).toBe(0);
  expect(colorAt(cut, UNDER_ROOF)).toEqual([0, 0, 0]);
  expect(colorAt(cut, IN_THE_OPEN)).toEqual(grey(0.25));
  const { surface, lights } = await probePixel(gpu.renderer, UNDER_ROOF);
  expect(surface.entity.id).toBe('floor');
  expect(lights[0]).toMatchObject({ visibility: 0, trueVisibility: 0, caster: { id: 'roof' } });
});

test('a headlight adds the same to lit and shaded surfaces, and neither it nor a wireframe changes a verdict', async () => {
  await gpu.draw(scene, { aids: { cutaway } });
  const { tested, wrong } = await traceTruth(gpu.renderer);
  const aided = await gpu.draw(scene, { aids: { cutaway, headlight: true, wireframe: true } });
  expect(aided.report.stats.layersRedrawn).toBe(0);
  expect(colorAt(aided, UNDER_ROOF)).toEqual(grey(0.45));
  expect(colorAt(aided, IN_THE_OPEN)).toEqual(grey(0.7));
  expect(tested).toBe(96 * 96);
  expect(await traceTruth(gpu.renderer)).toMatchObject({ tested, wrong });
});

test('a wireframe draws the edges that can be seen, and not those that are hidden or cut away', async () => {
  const bluePixels = async (aids) => {
    const picture = await gpu.draw(scene, { aids });
    const row = Array.from({ length: 96 }, (_, x) => colorAt(picture, { x, y: 36 }));
    return row.flatMap(([red, , blue], x) => (blue > red ? [x] : []));
  };
  // The roof's sides are 2.05 m, or 24.6 pixels, from the centre. Each quad has a diagonal.
  const withRoof = await bluePixels({ wireframe: true });
  expect([withRoof[0], withRoof.at(-1)]).toEqual([23, 72]);
  const floorOnly = await bluePixels({ wireframe: true, cutaway });
  expect(floorOnly.map((x) => Math.abs(x - 47.5))).toEqual([11.5]);
  expect(await bluePixels({})).toEqual([]);
});

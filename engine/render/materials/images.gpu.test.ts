import { expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { expectLinear, rgbAt, rgbOf, toLinear } from '../../testing/pixels.ts';
import { addImage, FLOOR, OVERHEAD, plainScene, SUN } from '../../testing/scenes.ts';

const { context, draw } = await testGpu();
const [BLACK, WHITE, CLEAR] = [
  [0, 0, 0],
  [255, 255, 255],
  [0, 0, 0, 0],
];

/** Checks the grey at points [x, z, value] of a floor whose U and V run from 0 to 1 as x and z run from −4 to 4. */
async function expectFloor(rows, use, points) {
  const assets = {};
  const material = { color: [1, 1, 1], layers: [{ image: addImage(assets, rows), ...use }] };
  const scene = plainScene({ camera: OVERHEAD, assets, entities: [{ ...FLOOR, scale: [8, 1, 8], material }] });
  const picture = await draw(scene);
  for (const [x, z, value] of points) expectLinear(rgbOf(picture, scene, [x, 0, z]), value, 3);
  return picture;
}

test('U and V wrap apart, and nearest filtering keeps a texel flat up to its edge', async () => {
  const rows = [
    [WHITE, BLACK],
    [BLACK, BLACK],
  ];
  const use = { scale: [2, 2], magFilter: 'nearest' };
  await expectFloor(rows, { ...use, wrapV: 'clamp' }, [
    [-2.2, -2.2, 1],
    [-1.8, -2.2, 0],
    [1, -3, 1],
    [-3, 1, 0],
  ]);
  await expectFloor(rows, { ...use, wrap: 'clamp', wrapV: 'mirror' }, [
    [1, -3, 0],
    [-3, 1, 0],
    [-3, 3, 1],
  ]);
});

test('rotateFirst scales the rotated coordinates, as Blitz3D does', async () => {
  // A quarter turn gives u′ = 2v in that order, and u′ = v in glTF's.
  const use = { scale: [2, 1], rotation: 90, magFilter: 'nearest' };
  await expectFloor([[WHITE, BLACK]], { ...use, rotateFirst: true }, [
    [0, -3, 1],
    [0, -1, 0],
    [0, 1, 1],
  ]);
  await expectFloor([[WHITE, BLACK]], use, [
    [0, -3, 1],
    [0, -1, 1],
    [0, 1, 0],
  ]);
});

test('without mip levels, a minified texture is not averaged', async () => {
  // 96 periods over 96 pixels: each pixel's centre meets the middle texel.
  const rows = [[BLACK, BLACK, BLACK, WHITE, WHITE, BLACK, BLACK, BLACK]];
  await expectFloor(rows, { scale: [96, 1] }, [[0, 0, 0.25]]);
  await expectFloor(rows, { scale: [96, 1], minFilter: 'nearest', mipmapFilter: 'none' }, [[0, 0, 1]]);
});

test('the shadow maps cut out by the same wraps and filter', async () => {
  const assets = {};
  const image = addImage(assets, [[WHITE], [CLEAR]]);
  const layers = [{ image, scale: [1, 2], wrapV: 'clamp', magFilter: 'nearest' }];
  // Beside the view. The light carries its shadow 10 m along X.
  const material = { alphaMode: 'mask', alphaCutoff: 0.9, twoSided: true, layers };
  const sheet = { id: 'sheet', mesh: 'plane', position: [-10, 10, 0], scale: [4, 1, 8], material };
  const lights = [{ ...SUN, direction: [1, -1, 0] }];
  const scene = plainScene({ camera: OVERHEAD, assets, lights, entities: [FLOOR, sheet] });
  const picture = await draw(scene);
  expectLinear(rgbOf(picture, scene, [0, 0, -2.3]), 0);
  for (const z of [-1.7, 1]) expectLinear(rgbOf(picture, scene, [0, 0, z]), 0.5 * Math.SQRT1_2);
});

test('an image larger than the adapter’s textures is drawn from a smaller copy, with a notice', async () => {
  const side = context.limits.maxTextureDimension2D;
  const row = Array.from({ length: side * 2 }, (_, x) => (x < side ? WHITE : BLACK));
  const { report } = await expectFloor([row], {}, [
    [-2, 0, 1],
    [2, 0, 0],
  ]);
  expect(report.warnings).toEqual([expect.stringContaining(`at most ${side} texels a side: "test.png"`)]);
});

test.each([
  ['blitz3d', 1],
  ['three', 0.5],
])('under the %s rules, a white stripe that is squeezed along its length has the value %d', async (rules, value) => {
  // A pixel is one texel across the stripes and four along them. Without anisotropy, mip level 2 averages a whole period.
  const assets = {};
  const image = addImage(
    assets,
    [
      [WHITE, BLACK],
      [WHITE, BLACK],
    ],
    2,
  );
  const material = { color: [1, 1, 1], layers: [{ image, scale: [24, 96] }] };
  const entities = [{ ...FLOOR, scale: [8, 1, 8], material }];
  const scene = plainScene({ settings: { rules, ambient: [1, 1, 1] }, camera: OVERHEAD, lights: [], assets, entities });
  const picture = await draw(scene);
  expect(Math.abs(toLinear(rgbAt(picture, { x: 48, y: 48 })[0]) - value)).toBeLessThan(0.15);
});

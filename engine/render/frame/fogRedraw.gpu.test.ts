import { expect, test } from 'vitest';
import { chooser, ENTITY_EDITS, yard } from '../../testing/edits.ts';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { edited, FLOOR, plainScene, SUN } from '../../testing/scenes.ts';

const { draw, newRenderer } = await testGpu();
// Odd sides leave the last cell of fog half outside the picture.
const SIZE = { width: 97, height: 65 };
const FOG = { enabled: true, density: 0.1, steps: 4 };
const withFog = (scene) => ({ ...scene, fog: { ...scene.fog, ...FOG } });
const whole = newRenderer();
const drawWhole = (scene) => draw(scene, { ...SIZE, partialRedraw: false }, whole);

test.each([
  ['blitz3d', true],
  ['blitz3d', false],
  ['three', false],
  ['babylon', false],
  ['playcanvas', false],
])(
  'under %s rules, with anti-aliasing %s, a drag in fog gives the whole picture’s pixels',
  async (rules, antialias) => {
    const choose = chooser(31);
    let scene = withFog(yard({ rules, antialias }, 256));
    await draw(scene, SIZE);
    let partial = 0;
    for (let step = 0; step < 8; step++) {
      scene = ENTITY_EDITS.move(scene, choose);
      const cached = await draw(scene, SIZE);
      partial += Number(cached.report.stats.pictureShare < 1);
      expect(differingPixels(cached, await drawWhole(scene)), `step ${step}`).toBe(0);
    }
    expect(partial).toBeGreaterThan(0);
  },
);

test('a caster out of sight moves its shaft through the fog, though no surface in view changes', async () => {
  // The camera looks level, high over the floor. The sun shines straight down, past a slab above the top of the view.
  const scene = withFog(
    plainScene({
      settings: { shadowDistance: 30 },
      camera: { position: [0, 50, 10], target: [0, 50, 0], fov: 30 },
      lights: [{ ...SUN, direction: [0, -1, 0], shadows: { resolution: 256 } }],
      entities: [
        FLOOR,
        { id: 'slab', mesh: 'box', position: [-1, 58, 0], scale: [0.6, 0.1, 4] },
        // These two hold the box about all casters still, so that the cascades are not fitted again.
        ...[-9, 9].map((x) => ({ id: `post ${x}`, mesh: 'box', position: [x, 62, x] })),
      ],
    }),
  );
  const before = await draw(scene, SIZE);
  const moved = edited(scene, 'entities', 'slab', { position: [-0.2, 58, 0] });
  const after = await draw(moved, SIZE);
  expect(differingPixels(before, after)).toBeGreaterThan(100);
  expect(after.report.stats.pictureShare).toBeLessThan(0.75);
  expect(differingPixels(after, await drawWhole(moved))).toBe(0);
});

test.each(['perspective', 'orthographic'])(
  'a shaft short of the %s camera’s near plane moves too',
  async (projection) => {
    // The lamp shines straight down, 3 m in front of the eye. The near plane is 6 m away.
    const lamp = { id: 'lamp', type: 'spot', position: [0, 62, 7], direction: [0, -1, 0], intensity: 900, range: 30 };
    const scene = withFog(
      plainScene({
        camera: { projection, position: [0, 50, 10], target: [0, 50, 0], fov: 30, near: 6 },
        lights: [{ ...lamp, shadows: { resolution: 256 } }],
        entities: [FLOOR, { id: 'slab', mesh: 'box', position: [-0.4, 58, 7], scale: [0.2, 0.1, 0.5] }],
      }),
    );
    const before = await draw(scene, SIZE);
    const moved = edited(scene, 'entities', 'slab', { position: [0.1, 58, 7] });
    const [after, expected] = [await draw(moved, SIZE), await drawWhole(moved)];
    expect(differingPixels(before, expected)).toBeGreaterThan(100);
    expect(differingPixels(after, expected)).toBe(0);
  },
);

import { expect, test } from 'vitest';
import { testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { edited, plainScene, SUN } from '../../testing/scenes.ts';

const { draw, newRenderer } = await testGpu();
const SIZE = { width: 96, height: 64 };

test.each([
  ['three', { bias: 0.5 }],
  ['babylon', { bias: -0.5 }],
])(
  'under %s rules, a bias of the wrong sign shades a roof from below, and that shadow follows its caster',
  async (rules, shadow) => {
    const scene = plainScene({
      settings: { rules },
      camera: { position: [0, 9, 9], target: [0, 2, 0] },
      lights: [{ ...SUN, position: [0, 9, 0], direction: [0, -1, 0.01], shadows: { [rules]: shadow } }],
      entities: [
        { id: 'roof', mesh: 'plane', position: [0, 3, 0], scale: [4, 1, 4], castShadows: false },
        { id: 'crate', mesh: 'box', position: [-1, 0, 0], scale: [0.6, 0.6, 0.6] },
        // These hold the box about all casters still, so that the map is not fitted again.
        ...[-4, 4].map((at) => ({ id: `post ${at}`, mesh: 'box', position: [at, at, at] })),
      ],
    });
    await draw(scene, SIZE);
    const moved = edited(scene, 'entities', 'crate', { position: [1, 0, 0] });
    const whole = newRenderer();
    expect(differingPixels(await draw(moved, SIZE), await draw(moved, SIZE, whole))).toBe(0);
    whole.destroy();
  },
);

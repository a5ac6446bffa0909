import { afterAll, expect, test } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { createEntity } from '../../scene/schema.ts';
import { chooser, ENTITY_EDITS, yard } from '../../testing/edits.ts';
import { asHardware, testGpu } from '../../testing/gpu.ts';
import { differingPixels } from '../../testing/pixels.ts';
import { withSettings } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context, draw } = await testGpu();
/** A tile-based GPU resolves in its render pass, and any other in a shader. */
const [inPass, inShader] = ['apple', 'nvidia'].map(
  (vendor) => new Renderer(asHardware(context, vendor), { decodeImage }),
);
afterAll(() => {
  for (const renderer of [inPass, inShader]) renderer.destroy();
});
// Not a whole number of workgroups either way.
const SIZE = { width: 90, height: 61 };

/** Under three.js's rules no shading is deferred, so the resolve is all that differs. */
const PLAIN = yard({ antialias: true, rules: 'three', toneMapping: 'neutral', background: [0.1, 0.3, 0.7] }, 256);
const YARD = { ...PLAIN, lights: PLAIN.lights.slice(0, 1), camera: { ...PLAIN.camera, position: [3, 3, 9] } };
const plus = (...entities) => ({ ...YARD, entities: [...YARD.entities, ...entities.map(createEntity)] });
const SKY = { mesh: 'box', position: [0, 3, -3], scale: [3, 2, 0.1] };
const SCENES = {
  'opaque things against the background': [YARD],
  fog: [{ ...YARD, fog: { ...YARD.fog, enabled: true, density: 0.05, steps: 4 } }],
  'glass against the background': [plus({ id: 'glass', ...SKY, material: { alphaMode: 'blend', opacity: 0.4 } })],
  'a wireframe': [YARD, { aids: { wireframe: true } }],
  'more draws than are sent at once': [
    plus(
      ...Array.from({ length: 300 }, (_, i) => ({
        id: `tile ${i}`,
        mesh: 'box',
        position: [(i % 20) * 0.4 - 4, 0.2 + Math.floor(i / 20) * 0.25, -2 - (i % 7) * 0.1],
        scale: [0.5, 0.2, 0.2],
        material: { shininess: 2 + i, color: [i / 300, 0.5, 0.2] },
      })),
    ),
  ],
};

test.each(Object.entries(SCENES))(
  'a shader resolves as the render pass does, whole or in part, with %s',
  async (_, [first, more]) => {
    const options = { ...SIZE, ...more };
    const choose = chooser(9);
    // This leaves other colours in the samples that the scene does not cover.
    await draw(withSettings(plus({ id: 'wall', ...SKY, scale: [40, 40, 1] }), { ambient: [1, 0, 0] }), SIZE, inShader);
    let scene = first;
    const shares = [];
    for (let step = 0; step < 4; step++) {
      const picture = await draw(scene, options, inShader);
      shares.push(picture.report.stats.pictureShare);
      expect(
        differingPixels(picture, await draw(scene, { ...options, partialRedraw: false }, inPass), 1),
        `step ${step}`,
      ).toBe(0);
      scene = ENTITY_EDITS.move(scene, choose);
    }
    expect(Math.min(...shares)).toBeLessThan(1);
  },
);

test.each([
  ['a mirror', { id: 'mirror', ...SKY, material: { mirror: 1 } }],
  ['particles', { id: 'sparks', position: [0, 2, 0], particles: { count: 60, size: 0.4, speed: 1.5 } }],
])('and with %s', async (_, entity) => {
  const [scene, options] = [plus(entity), { ...SIZE, time: 1 }];
  expect(differingPixels(await draw(scene, options, inShader), await draw(scene, options, inPass), 1)).toBe(0);
});

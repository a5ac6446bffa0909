import { afterAll, expect, test, vi } from 'vitest';
import { decodeImage } from '../../../node/images.ts';
import { createEntity } from '../../scene/schema.ts';
import { chooser, yard } from '../../testing/edits.ts';
import { asHardware, testGpu } from '../../testing/gpu.ts';
import { differingPixels, expectLinear, rgbOf } from '../../testing/pixels.ts';
import { addImage, edited } from '../../testing/scenes.ts';
import { Renderer } from '../renderer.ts';

const { context, draw } = await testGpu();
/** A tile-based GPU gets no pre-pass. */
const [plain, prePassing] = ['apple', 'nvidia'].map(
  (vendor) => new Renderer(asHardware(context, vendor), { decodeImage }),
);
afterAll(() => {
  for (const renderer of [plain, prePassing]) renderer.destroy();
});
const SIZE = { width: 120, height: 80 };

/** Sixty textured walls, each a draw of its own, and before them two in one plane and a cut-out with a hole. */
function walls() {
  const { between, pick } = chooser(12);
  const assets = {};
  const layers = [{ image: addImage(assets, [[[255, 255, 255]]]) }];
  const holed = [
    {
      image: addImage(
        assets,
        [
          [
            [255, 255, 255, 0],
            [255, 255, 255, 255],
          ],
        ],
        8,
      ),
    },
  ];
  const front = (id, x, material) => ({ id, mesh: 'box', position: [x, 1, 4], scale: [1.5, 1.5, 0.1], material });
  const glowing = (shininess, emission) => ({ layers, color: [0, 0, 0], emission, shininess });
  const entities = [
    ...Array.from({ length: 60 }, (_, i) => ({
      id: `wall ${i}`,
      mesh: pick(['box', 'plane']),
      position: [between(-3, 3), between(0, 2), between(-3, 2)],
      rotation: [between(0, 180), between(0, 180), 0],
      scale: [between(1, 3) * pick([1, -1]), 0.2, between(1, 3)],
      material: { layers, shininess: 10 + i, color: [i / 60, 0.5, 0.2], twoSided: i % 3 === 0 },
    })),
    front('first', -1, glowing(2, [1, 0, 0])),
    front('second', -1, glowing(3, [0, 1, 0])),
    front('holed', 1, { layers: holed, alphaMode: 'mask' }),
  ];
  const scene = yard({ antialias: true, quality: 'off' }, 256);
  const camera = { ...scene.camera, position: [0, 2, 8], target: [0, 1, 0] };
  return { ...scene, assets, camera, lights: scene.lights.slice(0, 1), entities: entities.map(createEntity) };
}

test('a depth pre-pass changes no pixel, whole or in part, nor which of two surfaces in a plane shows', async () => {
  const scene = walls();
  // The first frame that wants merged draws only asks for their pipelines.
  await draw(scene, SIZE, prePassing);
  const turned = { ...scene, camera: { ...scene.camera, position: [0.5, 2, 8] } };
  const moved = edited(turned, 'entities', 'wall 5', { position: [0, 1, 1], scale: [4, 0.2, 2] });
  const mergedDraws = vi.spyOn(GPURenderPassEncoder.prototype, 'drawIndexedIndirect');
  const shares = [];
  for (const next of [turned, moved]) {
    const wanted = await draw(next, { ...SIZE, partialRedraw: false }, plain);
    mergedDraws.mockClear();
    const picture = await draw(next, SIZE, prePassing);
    shares.push(picture.report.stats.pictureShare);
    expect(mergedDraws).toHaveBeenCalled();
    expect(differingPixels(picture, wanted, 1)).toBe(0);
    expectLinear(rgbOf(picture, next, [-1, 1, 4]), [1, 0, 0]);
  }
  expect(shares[1]).toBeLessThan(1);
});

test('a surface whose pipeline could not be built hides nothing', async () => {
  const { device } = context;
  const build = device.createRenderPipelineAsync.bind(device);
  const refusing = vi
    .spyOn(device, 'createRenderPipelineAsync')
    .mockImplementation((wanted) =>
      wanted.label.includes('textures') && wanted.primitive.cullMode === 'none'
        ? Promise.reject(new Error('refused'))
        : build(wanted),
    );
  const scene = walls();
  const turned = { ...scene, camera: { ...scene.camera, position: [0.5, 2, 8] } };
  const pictures = [];
  for (const vendor of ['apple', 'nvidia']) {
    const renderer = new Renderer(asHardware(context, vendor), { decodeImage });
    await draw(scene, SIZE, renderer);
    pictures.push(await draw(turned, SIZE, renderer));
    renderer.destroy();
  }
  refusing.mockRestore();
  expect(pictures[1].report.warnings).toEqual([expect.stringContaining('refused')]);
  expect(differingPixels(pictures[1], pictures[0], 1)).toBe(0);
});

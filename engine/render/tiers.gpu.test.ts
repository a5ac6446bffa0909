import { expect, test } from 'vitest';
import { testGpu } from '../testing/gpu.ts';
import { expectLinear, rgbOf } from '../testing/pixels.ts';
import { addImage, FLOOR, OVERHEAD, plainScene, SUN } from '../testing/scenes.ts';

const assets = {};
const scene = plainScene({
  camera: OVERHEAD,
  lights: [
    { ...SUN, direction: [1, -1, 0], intensity: Math.PI * Math.SQRT2, cookie: addImage(assets, [[[255, 0, 255]]]) },
  ],
  entities: [
    { ...FLOOR, material: { type: 'standard', color: [0.5, 0.5, 0.5], metallic: 1, roughness: 0.05 } },
    { id: 'crate', mesh: 'box', position: [-2, 2, 0] },
  ],
  assets,
});

// A polished metal throws the sun away from the camera, so it is black unless it is drawn as Classic.
for (const [limit, declared, floor, codes] of [
  [16, 16, [0.5, 0.5, 0.5], ['cookies-omitted', 'standard-fallback']],
  [17, 17, [0.5, 0, 0.5], ['standard-fallback']],
  [29, 17, [0.5, 0, 0.5], ['standard-fallback']],
  [30, 30, [0, 0, 0], []],
]) {
  const { draw, renderer } = await testGpu(limit);
  test(`a device held to ${limit} textures draws what its tier allows`, async () => {
    const picture = await draw(scene);
    expectLinear(rgbOf(picture, scene, [2, 0, 2]), floor);
    expectLinear(rgbOf(picture, scene, [0, 0, 0]), 0);
    expect(picture.report.plan.diagnostics.map(({ code }) => code)).toEqual(codes);
    expect(renderer.bindings('floor')).toMatchObject({ sampledTextures: declared, textureLimit: limit });
  });
}

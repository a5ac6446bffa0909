import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { ASSETS, PIXEL, TRIANGLE } from '../testing/assets.ts';
import { fullScene } from '../testing/scenes.ts';
import { parseScene } from './parse.ts';
import { serializeScene } from './serialize.ts';

test('a saved scene reopens whole', () => {
  expect(parseScene(serializeScene(fullScene()))).toEqual({ scene: fullScene(), warnings: [] });
});

test('defaults and unused assets are left out', () => {
  const scene = createScene({
    lights: [{ id: 'a', type: 'spot', shadows: { priority: 2 } }],
    cameras: [{}],
    assets: ASSETS,
  });
  expect(JSON.parse(serializeScene(scene))).toEqual({
    format: 'shadowscope-scene',
    version: 1,
    cameras: [{}],
    lights: [{ id: 'a', type: 'spot', shadows: { priority: 2 } }],
  });
});

test.each([
  [PIXEL, { lights: [{ id: 'a', type: 'spot', cookie: PIXEL.reference }] }],
  [PIXEL, { entities: [{ id: 'a', extraMaterials: [{ maps: { normal: { image: PIXEL.reference } } }] }] }],
  [TRIANGLE, { entities: [{ id: 'a', mesh: TRIANGLE.reference, visible: false }] }],
])('an asset in use is kept (%#)', ({ reference, asset }, content) => {
  expect(parseScene(serializeScene(createScene({ ...content, assets: ASSETS }))).scene.assets).toEqual({
    [reference]: asset,
  });
});

test('a scene with any number in any numeric field can still be opened', () => {
  const { assets, format, version, ...content } = fullScene();
  const numbers = fc.oneof(fc.double(), fc.constantFrom(0, -1, 7, 0.5, Number.NaN, Infinity));
  const property = fc.property(fc.infiniteStream(numbers), (stream) => {
    const spoilt = JSON.parse(JSON.stringify(content), (_, old) =>
      typeof old === 'number' ? stream.next().value : old,
    );
    expect(parseScene(serializeScene({ ...spoilt, assets, format, version })).scene.entities).toHaveLength(
      content.entities.length,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

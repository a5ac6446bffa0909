import { expect, test } from 'vitest';
import { packMaps } from './packing.ts';

const pack = (sizes) => {
  const requests = sizes.map(([width, height, layers], i) => {
    return { id: `light ${i}`, lightIds: [`light ${i}`], width, height, layers, bytes: 8 * width * height * layers };
  });
  const ids = requests.map(({ id }) => id);
  return packMaps(requests, ids);
};

test('a few lights keep a texture each, and many of one size share an array', () => {
  expect(pack(Array(8).fill([64, 64, 1])).textures).toHaveLength(8);
  expect(pack(Array(30).fill([64, 64, 1])).textures).toMatchObject([{ width: 64, layers: 30, bytes: 30 * 32_768 }]);
});

test.each([
  ['twenty sizes', Array.from({ length: 20 }, (_, i) => [16 + 8 * i, 200 - 4 * i, 1 + (i % 3)])],
  ['more faces than an array has layers', Array(100).fill([32, 32, 6])],
])('%s: every view keeps its size, inside a texture that any device allows, and none overlap', (_, sizes) => {
  const { textures, places } = pack(sizes);
  expect(textures.length).toBeLessThanOrEqual(8);
  expect(new Set(textures.map(({ id }) => id)).size).toBe(textures.length);
  places.forEach((views, i) => {
    expect(views).toHaveLength(sizes[i][2]);
    for (const { texture, layer, viewport } of views) {
      const { width, height, layers } = textures.find(({ id }) => id === texture);
      expect([viewport.width, viewport.height]).toEqual(sizes[i].slice(0, 2));
      expect(viewport.x + viewport.width <= width && viewport.y + viewport.height <= height).toBe(true);
      expect(layer < layers && layers <= 256).toBe(true);
    }
  });
  const cells = places.flat().map(({ texture, layer, viewport }) => [texture, layer, viewport.x, viewport.y].join());
  expect(new Set(cells).size).toBe(cells.length);
});

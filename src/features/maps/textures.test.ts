import { expect, test } from 'vitest';
import { shownTextures } from './textures.ts';

const source = (lightId, ...places) => ({ lightId, views: places.map(([texture, layer]) => ({ texture, layer })) });

test('lights that share a texture are shown in it, and a light with none stands alone', () => {
  const sources = [
    source('a', ['atlas', 0]),
    source('sun', ['sun', 0], ['sun', 1]),
    source('b', ['atlas', 0]),
    source('late'),
  ];
  const held = [
    { id: 'sun', width: 512, height: 512, layers: 2 },
    { id: 'atlas', width: 1024, height: 192, layers: 1 },
  ];
  const tilesOf = ({ layers }) => layers.map((tiles) => tiles.map(({ source, view }) => `${source.lightId}${view}`));
  expect(shownTextures(sources, held).map(tilesOf)).toEqual([[['a0', 'b0']], [['sun0'], ['sun1']], []]);
});

test('maps that share an array only because bindings are few are shown apart, as the engine has them', () => {
  const holds = ['a', 'b'].map((id) => ({ id, lightIds: [id], width: 256, height: 256, layers: 1 }));
  const held = [{ id: 'packed', width: 512, height: 512, layers: 2, holds }];
  const whole = { viewport: { x: 0, y: 0, width: 256, height: 256 } };
  expect(shownTextures([source('a', ['packed', 0]), source('b', ['packed', 1])], held)).toMatchObject([
    { width: 256, layers: [[whole]] },
    { width: 256, layers: [[whole]] },
  ]);
});

test('a ledger that is newer than the sources adds no tile for a view that they lack', () => {
  // The spot has become a point light, with six faces in its atlas.
  const faces = [0, 1, 2, 3, 4, 5].map((face) => ({ layer: 0, viewport: { x: face * 8, y: 0, width: 8, height: 8 } }));
  const holds = [{ id: 'atlas', lightIds: ['lamp'], views: [faces], width: 256, height: 256, layers: 1 }];
  const [{ layers }] = shownTextures([source('lamp', ['packed', 0])], [{ id: 'packed', layers: 9, holds }]);
  expect(layers.flat().map(({ view }) => view)).toEqual([0]);
});

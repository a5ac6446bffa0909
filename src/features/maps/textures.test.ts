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

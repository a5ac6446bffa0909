import { expect, test } from 'vitest';
import { classicLayers, materialImages } from './material.ts';
import { createMaterial } from './schema.ts';

const maps = { baseColor: { image: 'base', scale: [2, 3] }, normal: { image: 'bumps' } };
const layers = [{ image: 'paint', blend: 'add' }];

test('drawn as Classic, Standard keeps its base texture and no other', () => {
  expect(classicLayers(createMaterial({ type: 'standard', maps, layers }))).toMatchObject([
    { image: 'base', scale: [2, 3], blend: 'multiply', gain: 1 },
  ]);
  expect(classicLayers(createMaterial({ maps, layers }))).toMatchObject(layers);
});

test('a material holds on to the images that its type does not draw', () => {
  expect(materialImages(createMaterial({ maps, layers })).sort()).toEqual(['base', 'bumps', 'paint']);
});

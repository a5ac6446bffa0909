import { expect, test } from 'vitest';
import { createScene, DEFAULT_LIMITS, FAULTS, planShadows } from '../../../engine/index.ts';
import { listedLights } from './listedLights.ts';

const listedIds = (scene) =>
  listedLights({ scene, plan: planShadows(scene, DEFAULT_LIMITS) }, '').map((index) => scene.lights[index].id);

test('the ninth light is listed before the eight that ask for no shadow', () => {
  expect(listedIds(FAULTS.find(({ id }) => id === 'ninth').create()).slice(0, 3)).toEqual([
    'flood',
    'path-1',
    'path-2',
  ]);
});

test('candidates come first, and lights that are switched off last', () => {
  const lights = [
    { id: 'off', type: 'spot', enabled: false },
    { id: 'point', type: 'point' },
    { id: 'spot', type: 'spot' },
    { id: 'sun', type: 'directional' },
  ];
  expect(listedIds(createScene({ settings: { quality: 'low' }, lights }))).toEqual(['sun', 'spot', 'point', 'off']);
});

import { expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { withField } from './subject.ts';

const SCENE = createScene({
  lights: [{ id: 'lamp', type: 'spot' }],
  entities: [{ id: 'a', material: { layers: [{ image: 'builtin:tiles' }] } }, { id: 'b' }, { id: 'c' }],
});
const IDS = { scene: [], light: ['lamp'], entity: ['a', 'b'], camera: ['0'] };
const set = (kind, path, value, scene = SCENE) =>
  withField(scene, { kind, ids: IDS[kind] }, path.split('.'), () => value);

test.each([
  ['scene', 'settings.shadowLightLimit', 5, 'must be 1 to 4 under the "submitted" light policy'],
  ['scene', 'settings.lightsPerEntity', 2.5, 'must be a whole number'],
  ['scene', 'settings.budgetMiB', 600, 'must be at most 512'],
  ['light', 'range', 0, 'must be above 0'],
  ['light', 'intensity', Number.NaN, 'must be a number'],
  ['light', 'direction', [0, 0, 0], 'must have some length'],
  ['entity', 'scale', [1, 0, 1], 'cannot be zero along an axis'],
  ['camera', 'near', 500, 'must keep the near plane before the far one'],
  ['camera', 'position', [0, 0, 0], 'cannot put the camera on its own target'],
])('refuses %s %s = %j', (kind, path, value, message) => {
  expect(() => set(kind, path, value)).toThrow(message);
});

test('a field that bounds another takes it along', () => {
  const eight = set(
    'scene',
    'settings.shadowLightLimit',
    8,
    set('scene', 'settings.lightPolicy', 'nearest-per-entity'),
  );
  expect(set('scene', 'settings.lightPolicy', 'submitted', eight).settings.shadowLightLimit).toBe(4);
  expect(set('light', 'outerAngle', 10).lights[0].innerAngle).toBe(10);
  expect(set('light', 'innerAngle', 60).lights[0].outerAngle).toBe(60);
});

test('an edit reaches every selected item that has the field, and shares the rest', () => {
  expect(set('entity', 'castShadows', false).entities.map(({ castShadows }) => castShadows)).toEqual([
    false,
    false,
    true,
  ]);
  const { entities, lights } = set('entity', 'material.layers.0.gain', 2);
  expect(entities[0].material.layers[0].gain).toBe(2);
  expect(entities[1]).toBe(SCENE.entities[1]);
  expect(lights).toBe(SCENE.lights);
});

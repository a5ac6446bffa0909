import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { beginGesture, endGesture, getScene, startDocument } from '../editor/document.ts';
import { editEntity, editLight } from '../editor/edits.ts';
import { getSteadyPlan } from './steadyPlan.ts';

const lamp = (id, x) => ({ id, type: 'spot', position: [x, 0, 0] });
const moveLight = (id, x) => editLight('Move', id, (light) => ({ ...light, position: [x, 0, 0] }));

beforeEach(() => {
  const settings = { lightPolicy: 'nearest-per-entity' };
  const camera = { position: [0, 0, 0], target: [0, 0, -1] };
  startDocument(createScene({ settings, camera, lights: [lamp('a', 5), lamp('b', 10)], entities: [{ id: 'crate' }] }));
});

test('moving an entity changes nothing', () => {
  const before = getSteadyPlan();
  editEntity('Move', 'crate', (entity) => ({ ...entity, position: [1, 2, 3] }));
  expect(getSteadyPlan()).toBe(before);
});

test('dragging a light changes nothing until its rank does, or the drag ends', () => {
  const before = getSteadyPlan();
  beginGesture();
  moveLight('b', 6);
  expect(getSteadyPlan()).toBe(before);
  moveLight('b', 4);
  expect(getSteadyPlan().plan.sources).toMatchObject([{ id: 'b' }]);
  moveLight('b', 3);
  endGesture();
  expect(getSteadyPlan().scene).toBe(getScene());
});

test('scrubbing a priority shows at once, though no rank changes', () => {
  getSteadyPlan();
  beginGesture();
  editLight('Priority', 'a', (light) => ({ ...light, shadows: { ...light.shadows, priority: 2 } }));
  expect(getSteadyPlan().scene.lights[0].shadows.priority).toBe(2);
});

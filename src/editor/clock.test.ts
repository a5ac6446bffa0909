import { beforeEach, expect, test } from 'vitest';
import { createScene, editAtRest, parseScene, serializeScene } from '../../engine/index.ts';
import { sceneCorners } from '../../engine/io/testing/player.ts';
import { withPost } from '../../engine/testing/rigs.ts';
import { sameExceptPose } from '../storage/trackedDocuments.ts';
import { deleteSelection, duplicateSelection } from './arrange.ts';
import { advanceClock, setHour, setTime, toggleLane, useClock } from './clock.ts';
import { beginGesture, cancelGesture, getScene, redo, startDocument, undo, useDocument } from './document.ts';
import { editEntity, editLight } from './edits.ts';
import { useNotices } from './notices.ts';
import { select } from './selection.ts';
import { setView, useView } from './view.ts';

const SLIDE = { target: 'door', property: 'position', times: [0, 2], values: [0, 0, 0, 4, 0, 0], origin: [0, 0, 0] };
const SCENE = withPost(
  createScene({
    lights: [{ id: 'sun', type: 'directional' }],
    entities: [{ id: 'door', mesh: 'box' }],
    animation: { clips: [{ id: 'open', tracks: [SLIDE] }] },
  }),
  'post',
);
const door = () => getScene().entities[0].position;
const moment = () => [getScene().animation.time, getScene().animation.day.hour];
const moveDoor = (position) => editEntity('Move', 'door', (entity) => ({ ...entity, position }));

beforeEach(() => {
  startDocument(SCENE);
  setView({ playing: false });
  useClock.setState({ loop: true, speed: 1 });
});

test('scrubbing, picking a clip and sweeping the sun are no undo step, and no edit to autosave', () => {
  setTime(1, ['open']);
  setHour(8);
  expect([door(), useDocument.getState().past, sameExceptPose(getScene(), SCENE)]).toEqual([[2, 0, 0], [], true]);
  moveDoor([2, 1, 0]);
  expect(sameExceptPose(getScene(), SCENE)).toBe(false);
});

test('an edit made at one time is undone and redone at another, which stays', () => {
  setTime(1);
  moveDoor([2, 1, 0]);
  setTime(2);
  expect(door()).toEqual([4, 1, 0]);
  undo();
  expect([door(), moment()]).toEqual([
    [4, 0, 0],
    [2, null],
  ]);
  setTime(null);
  redo();
  expect(door()).toEqual([0, 1, 0]);
});

test('playing waits for a drag, and Escape takes back the drag alone', () => {
  setTime(1);
  beginGesture();
  moveDoor([9, 9, 9]);
  advanceClock(0.5);
  cancelGesture();
  expect([door(), moment()]).toEqual([
    [2, 0, 0],
    [1, null],
  ]);
});

test('undoing a deletion brings back the thing and its clip, at the present time', () => {
  setTime(1);
  select({ kind: 'entity', id: 'door' });
  deleteSelection();
  expect(parseScene(serializeScene(getScene())).warnings).toEqual([]);
  setTime(0.5);
  undo();
  expect(door()).toEqual([1, 0, 0]);
  setTime(null);
  expect(getScene()).toEqual(SCENE);
});

test('a joint is not deleted from under its mesh', () => {
  select({ kind: 'entity', id: 'post hip' });
  deleteSelection();
  expect(getScene()).toBe(SCENE);
  expect(useNotices.getState().notices.at(-1).title).toBe('post hip is part of the skeleton of post');
});

test('a copy made in a pose has its own skeleton, and moves as its original does', () => {
  setTime(0.5);
  select({ kind: 'entity', id: 'post' });
  duplicateSelection();
  select({ kind: 'entity', id: 'post' });
  deleteSelection();
  setTime(1);
  const original = editAtRest({ ...SCENE, animation: { ...SCENE.animation, time: 1 } }, (rest) => rest);
  expect(sceneCorners(getScene())).toEqual(sceneCorners(original));
});

test('undoing the aiming of a swept sun resumes the sweep', () => {
  setHour(9);
  const [swept] = getScene().lights;
  editLight('Aim', 'sun', (light) => ({ ...light, direction: [1, -1, 0] }));
  expect(moment()).toEqual([null, null]);
  undo();
  expect(getScene().lights).toEqual([swept]);
  setHour(null);
  expect(getScene().lights).toEqual(SCENE.lights);
});

test('a clip loops or stops at its end, and a day runs from sunrise to sunset', () => {
  setHour(17);
  toggleLane('clips');
  useClock.setState({ speed: 2 });
  advanceClock(1.25);
  expect(moment()).toEqual([0.5, 17]);
  toggleLane('day');
  advanceClock(0.625);
  expect(moment()).toEqual([1.75, expect.closeTo(6.25)]);
  useClock.setState({ loop: false });
  advanceClock(1);
  expect([moment()[0], useView.getState().playing]).toEqual([2, false]);
});

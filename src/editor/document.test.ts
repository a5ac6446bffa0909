import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { activateCamera } from './cameras.ts';
import {
  beginGesture,
  cancelGesture,
  endGesture,
  getScene,
  moveCamera,
  openScene,
  redo,
  startDocument,
  undo,
  useDocument,
} from './document.ts';
import { editSettings } from './edits.ts';
import { MAX_HISTORY_STEPS } from './history.ts';

const setDistance = (shadowDistance) => editSettings('Change distance', { shadowDistance });
const distance = () => getScene().settings.shadowDistance;
const ELSEWHERE = { position: [7, 8, 9], target: [1, 0, 0] };

beforeEach(() => startDocument(createScene({ name: 'First', cameras: [{ name: 'Top', position: [0, 30, 1] }] })));

test('all the edits of a gesture are one step, and a gesture without edits is none', () => {
  beginGesture();
  endGesture();
  beginGesture();
  for (const metres of [10, 20, 30]) setDistance(metres);
  endGesture();
  expect(useDocument.getState().past.map(({ label }) => label)).toEqual(['Change distance']);
  undo();
  expect(distance()).toBe(100);
  redo();
  expect(distance()).toBe(30);
});

test('a cancelled gesture leaves the scene and the redo steps as they were', () => {
  setDistance(10);
  undo();
  beginGesture();
  setDistance(20);
  cancelGesture();
  expect(distance()).toBe(100);
  redo();
  expect(distance()).toBe(10);
});

test('orbiting is no step, and undo and redo leave the camera where it is', () => {
  setDistance(10);
  moveCamera(ELSEWHERE);
  expect(useDocument.getState().past).toHaveLength(1);
  undo();
  expect(getScene().camera).toMatchObject(ELSEWHERE);
  redo();
  expect(getScene().camera).toMatchObject(ELSEWHERE);
});

test('undoing a switch of camera gives each camera its own place back', () => {
  activateCamera(1);
  expect(getScene().camera).toMatchObject({ name: 'Top', position: [0, 30, 1] });
  undo();
  expect(getScene().camera).toMatchObject({ name: '', position: [0, 5, 10] });
  expect(getScene().cameras).toMatchObject([{ name: 'Top', position: [0, 30, 1] }]);
});

test('opening a scene can be undone, back to the same document with its camera and history', () => {
  setDistance(10);
  moveCamera(ELSEWHERE);
  const { documentId } = useDocument.getState();
  openScene(createScene({ name: 'Second' }), 'Open');
  expect(useDocument.getState().documentId).not.toBe(documentId);
  undo();
  expect(useDocument.getState()).toMatchObject({ documentId, scene: { name: 'First', camera: ELSEWHERE } });
  undo();
  expect(distance()).toBe(100);
});

test('the oldest steps are dropped', () => {
  for (let step = 1; step <= MAX_HISTORY_STEPS + 5; step++) setDistance(step);
  for (let step = 0; step < MAX_HISTORY_STEPS * 2; step++) undo();
  expect(distance()).toBe(5);
});

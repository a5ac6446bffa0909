import { beforeEach, describe, expect, test } from 'vitest';
import { createEntity, createLight, createScene } from '../../engine/index.ts';
import { withSettings } from '../../engine/shadows/settings.ts';
import { activateCamera } from './cameras.ts';
import {
  beginGesture,
  cancelGesture,
  cancelTyping,
  edit,
  editByTyping,
  editFromPage,
  endGesture,
  endTyping,
  getScene,
  moveCamera,
  openScene,
  redo,
  startDocument,
  undo,
  useDocument,
} from './document.ts';
import { changeById } from './edits.ts';
import { useNotices } from './notices.ts';

const SCENE = createScene({
  cameras: [{ name: 'Top', position: [0, 30, 1] }],
  lights: ['sun', 'lamp'].map((id) => ({ id, type: 'spot' })),
  entities: [{ id: 'crate' }, { id: 'table' }],
});
const set = (list, id, fields) => (scene) => ({
  ...scene,
  [list]: changeById(scene[list], id, (item) => ({ ...item, ...fields })),
});
const setLamp = (fields) => set('lights', 'lamp', fields);
const add = (list, item) => (scene) => ({ ...scene, [list]: [...scene[list], item] });
const remove = (list, id) => (scene) => ({ ...scene, [list]: scene[list].filter((item) => item.id !== id) });
const lamp = () => getScene().lights.find(({ id }) => id === 'lamp');
const lightIds = () => getScene().lights.map(({ id }) => id);
const labels = (stack = 'past') => useDocument.getState()[stack].map(({ label }) => label);

beforeEach(() => startDocument(SCENE));

describe('with a linked page', () => {
  test('the user’s undo and redo leave the page’s change in place, even on the same light', () => {
    edit('Brighten', setLamp({ intensity: 5 }));
    editFromPage(setLamp({ range: 7 }));
    expect(labels()).toEqual(['Brighten']);
    undo();
    expect(lamp()).toMatchObject({ intensity: 1, range: 7 });
    editFromPage(setLamp({ range: 8 }));
    redo();
    expect(lamp()).toMatchObject({ intensity: 5, range: 8 });
  });

  test('subscribers are told each change’s origin', () => {
    const origins = [];
    const stop = useDocument.subscribe(({ origin }) => origins.push(origin));
    edit('Brighten', setLamp({ intensity: 5 }));
    editFromPage(setLamp({ range: 7 }));
    undo();
    stop();
    expect(origins).toEqual(['user', 'page', 'undo']);
  });

  test('a field that the page has changed since is the page’s, and a step with nothing else goes', () => {
    edit('Both', setLamp({ intensity: 5, range: 6 }));
    edit('Brighten', setLamp({ intensity: 6 }));
    editFromPage(setLamp({ intensity: 9 }));
    expect(labels()).toEqual(['Both']);
    undo();
    expect(lamp()).toMatchObject({ intensity: 9, range: 20 });
    editFromPage(setLamp({ range: 3 }));
    expect(labels('future')).toEqual([]);
  });

  test('a page that repeats the user’s value takes nothing from history', () => {
    edit('Move', setLamp({ position: [1, 2, 3] }));
    editFromPage(setLamp({ position: [1, 2, 3] }));
    undo();
    expect(lamp().position).toEqual([0, 5, 0]);
  });

  test('undo does not bring back what the page removed, nor remove what it added', () => {
    edit('Delete', remove('lights', 'sun'));
    edit('Brighten', setLamp({ intensity: 5 }));
    editFromPage(remove('lights', 'lamp'));
    editFromPage(add('lights', createLight({ id: 'torch', type: 'point' })));
    undo();
    expect(lightIds()).toEqual(['sun', 'torch']);
    expect(labels()).toEqual([]);
  });

  test('undoing an addition removes it, and redo brings it back with the page’s changes', () => {
    edit('Add', add('lights', createLight({ id: 'torch', type: 'point' })));
    editFromPage(set('lights', 'torch', { range: 7 }));
    undo();
    expect(lightIds()).toEqual(['sun', 'lamp']);
    redo();
    expect(getScene().lights[2]).toMatchObject({ id: 'torch', range: 7 });
  });

  test.each([
    ['cancelled', cancelGesture],
    ['undone', () => [endGesture(), undo()]],
  ])('a gesture that is %s keeps what the page changed during it', (_, takeBack) => {
    beginGesture();
    edit('Drag', setLamp({ intensity: 2, position: [1, 1, 1] }));
    editFromPage(setLamp({ range: 7, intensity: 9 }));
    editFromPage(remove('lights', 'sun'));
    edit('Drag', setLamp({ intensity: 3, position: [2, 2, 2] }));
    takeBack();
    expect(getScene().lights).toMatchObject([{ position: [0, 5, 0], range: 7, intensity: 9 }]);
  });

  const parent = (id, parent) => set('entities', id, { parent });
  const settings = (fields) => (scene) => withSettings(scene, fields);
  const ASSETS = { 'asset:1': { type: 'image/png', name: 'a', bytes: new Uint8Array(1) } };
  test.each([
    ['a missing parent', [add('entities', createEntity({ id: 'group' }))], parent('crate', 'group')],
    ['a loop of parents', [parent('crate', 'table'), parent('crate', null)], parent('table', 'crate')],
    ['a missing image', [(scene) => ({ ...scene, assets: ASSETS })], setLamp({ cookie: 'asset:1' })],
    ['too high a limit', [settings({ lightPolicy: 'nearest-per-entity' })], settings({ shadowLightLimit: 8 })],
    ['a cone inside out', [setLamp({ outerAngle: 80 })], setLamp({ innerAngle: 70 })],
  ])('an undo that would leave %s is skipped, and says so', (_, edits, pageEdit) => {
    useNotices.setState({ notices: [] });
    for (const change of edits) edit('Edit', change);
    editFromPage(pageEdit);
    const before = getScene();
    undo();
    expect(getScene()).toBe(before);
    expect(labels()).toHaveLength(edits.length - 1);
    expect(useNotices.getState().notices).toMatchObject([{ title: 'Could not undo “Edit”' }]);
  });

  test('the steps of a scene that was open before are not the page’s to change', () => {
    edit('Brighten', setLamp({ intensity: 5 }));
    openScene(SCENE, 'Open');
    editFromPage(setLamp({ intensity: 9 }));
    undo();
    undo();
    expect(lamp().intensity).toBe(1);
    redo();
    redo();
    expect(lamp().intensity).toBe(9);
  });
});

describe('typing', () => {
  const type = (...texts) => {
    for (const notes of texts) editByTyping('Change notes', (scene) => ({ ...scene, notes }));
  };

  test('reaches the scene with each key, outside any gesture, as one step', () => {
    type('a', 'ab');
    expect(useDocument.getState()).toMatchObject({ scene: { notes: 'ab' }, gesture: null });
    editFromPage(setLamp({ range: 7 }));
    type('abc');
    expect(labels()).toEqual(['Change notes']);
    undo();
    expect([getScene().notes, lamp().range]).toEqual(['', 7]);
  });

  test('is cancelled back to where it began, and no further', () => {
    type('a');
    endTyping();
    type('ab', 'abc');
    cancelTyping();
    cancelTyping();
    expect([getScene().notes, labels(), labels('future')]).toEqual(['a', ['Change notes'], []]);
  });

  test('that ends with the text as it was is no step', () => {
    type('a', '');
    expect([getScene().notes, labels()]).toEqual(['', []]);
  });
});

test('an edit that changes no value is no step', () => {
  edit('Move', setLamp({ position: [0, 5, 0] }));
  expect(getScene()).toBe(SCENE);
  expect(labels()).toEqual([]);
});

test('undoing a switch of camera after a pan restores the target that both cameras had', () => {
  activateCamera(1);
  moveCamera({ position: [7, 8, 9], target: [1, 0, 0] });
  undo();
  expect(getScene().camera).toEqual(SCENE.camera);
  redo();
  expect(getScene().camera).toMatchObject({ name: 'Top', position: [7, 8, 9], target: [1, 0, 0] });
});

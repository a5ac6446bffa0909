import 'fake-indexeddb/auto';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { createScene } from '../../engine/index.ts';
import {
  beginGesture,
  edit,
  endGesture,
  getScene,
  moveCamera,
  openScene,
  undo,
  useDocument,
} from '../editor/document.ts';
import { useNotices } from '../editor/notices.ts';
import { flushAutosave, startAutosave, useAutosave } from './autosave.ts';
import { listEntries, readEntry } from './database.ts';

const page = new EventTarget();

beforeAll(() => {
  vi.stubGlobal('document', page);
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('navigator', {
    locks: { request: async (_name, _options, hold) => hold({}), query: async () => ({}) },
  });
  startAutosave();
});
afterEach(() => vi.restoreAllMocks());

const status = (expected) => vi.waitUntil(() => useAutosave.getState().status === expected, 60_000);
const openId = () => useDocument.getState().documentId;
const stored = async (id = openId()) => (await readEntry('documents', id)).scene;
const rename = (name) => edit('Rename', (scene) => ({ ...scene, name }));
const asksBeforeLeaving = () => !page.dispatchEvent(new Event('beforeunload', { cancelable: true }));

test('a drag among 10,000 entities writes nothing until it ends, and then a small part', async () => {
  openScene(createScene({ entities: Array.from({ length: 10_000 }, (_, i) => ({ id: `e${i}`, mesh: 'box' })) }), '');
  await status('saved');
  const put = vi.spyOn(IDBObjectStore.prototype, 'put');
  beginGesture();
  for (let x = 1; x <= 20; x++) {
    edit('Move', (scene) => ({
      ...scene,
      entities: scene.entities.with(5000, { ...scene.entities[5000], position: [x, 0, 0] }),
    }));
    await new Promise(setImmediate);
  }
  expect(put).not.toHaveBeenCalled();
  endGesture();
  await status('saved');
  expect(JSON.stringify(put.mock.calls).length).toBeLessThan(JSON.stringify(getScene()).length / 100);
  expect((await stored()).entities[5000].position).toEqual([20, 0, 0]);
});

test('an edit that is undone before its write has ended is stored as undone', async () => {
  openScene(createScene({ name: 'Before' }), '');
  await status('saved');
  rename('After');
  undo();
  await status('saved');
  expect((await stored()).name).toBe('Before');
});

test('edited scenes outlast any number of others that are opened', async () => {
  openScene(createScene(), '');
  rename('Mine');
  const mine = openId();
  for (let count = 0; count < 12; count++) {
    openScene(createScene({ name: `Sample ${count}` }), '');
    await status('saved');
  }
  await vi.waitFor(async () => {
    expect((await listEntries('documents')).filter(({ edited }) => !edited).length).toBeLessThanOrEqual(6);
  });
  expect((await stored(mine)).name).toBe('Mine');
});

test('full storage gives a warning until every refused edit is stored, in a scene that was left too', async () => {
  openScene(createScene(), '');
  await status('saved');
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  rename('Refused');
  const left = openId();
  openScene(createScene(), '');
  await status('failed');
  expect(useNotices.getState().notices).toMatchObject([{ tone: 'warning', detail: expect.stringContaining('full') }]);
  expect(asksBeforeLeaving()).toBe(true);

  full.mockRestore();
  await vi.waitUntil(() => flushAutosave() ?? useAutosave.getState().status === 'saved', 60_000);
  expect((await stored(left)).name).toBe('Refused');
  expect(useNotices.getState().notices).toEqual([]);
  expect(asksBeforeLeaving()).toBe(false);
});

test('the status is not "saved" during a gesture or a camera move, and a pause in either is stored', async () => {
  openScene(createScene(), '');
  await status('saved');
  beginGesture();
  rename('Half typed');
  expect(useAutosave.getState().status).toBe('saving');
  await status('saved');
  expect((await stored()).name).toBe('Half typed');
  rename('Fully typed');
  expect(asksBeforeLeaving()).toBe(true);
  endGesture();
  await status('saved');

  moveCamera({ position: [1, 2, 3], target: [0, 0, 0] });
  expect(useAutosave.getState().status).toBe('saving');
  await status('saved');
  expect((await stored()).camera.position).toEqual([1, 2, 3]);
});

// Each tab is a fresh copy of the modules. All share one database and one localStorage, and have no Web Locks, as on
// plain HTTP. e2e/storage.spec.ts covers Web Locks.
import 'fake-indexeddb/auto';
import { deleteDB } from 'idb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as engine from '../../engine/index.ts';
import { ASSETS } from '../../engine/io/testing/assets.ts';
import { fullScene } from '../../engine/io/testing/scenes.ts';

const { createScene, encodeLink } = engine;
vi.doMock('../../engine/index.ts', () => engine);

class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const persist = vi.fn(async () => true);
const tabs = [];

beforeEach(() => {
  persist.mockClear();
  vi.stubGlobal('navigator', { storage: { persist } });
  vi.stubGlobal('localStorage', new MemoryStorage());
  vi.stubGlobal('history', { replaceState() {} });
});
afterEach(async () => {
  vi.restoreAllMocks();
  for (const tab of tabs.splice(0)) tab.close();
  await deleteDB('shadowscope');
});

async function openTab(link = null) {
  vi.resetModules();
  const page = new EventTarget();
  vi.stubGlobal('document', page);
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('sessionStorage', new MemoryStorage());
  vi.stubGlobal('location', { hash: link ? encodeLink(createScene(link)) : '' });
  await (await import('../features/files/start.ts')).startFiles();
  const tab = {
    ...(await import('../editor/document.ts')),
    ...(await import('../editor/notices.ts')),
    ...(await import('./autosave.ts')),
    ...(await import('./recent.ts')),
    ...(await import('../features/compare/snapshots.ts')),
    ...(await import('./database.ts')),
    status: () => tab.useAutosave.getState().status,
    saved: () => vi.waitUntil(() => tab.status() === 'saved', { timeout: 60_000, interval: 5 }),
    titles: () => tab.useNotices.getState().notices.map(({ title }) => title),
    write: (notes) => tab.edit('Notes', (scene) => ({ ...scene, notes })),
    close: () => page.dispatchEvent(new Event('pagehide')),
  };
  tabs.push(tab);
  await tab.saved();
  return tab;
}

async function tabWithEdits() {
  const tab = await openTab({ name: 'Yard' });
  tab.write('Mine');
  await tab.saved();
  return tab;
}

async function storedNotes(tab) {
  const edited = (await tab.listRecent()).filter((entry) => entry.edited);
  const read = await Promise.all(edited.map(({ id }) => tab.readEntry('documents', id)));
  return read.map(({ scene }) => scene.notes).sort();
}

async function openOthers(tab, count = 8) {
  for (let opened = 0; opened < count; opened++) {
    tab.openScene(createScene(), '');
    await tab.saved();
  }
  await tab.pruneRecent();
}

/** Aborts every transaction as soon as it is committed, as the browser does to a page that is closing. */
const abortWrites = () =>
  vi.spyOn(IDBTransaction.prototype, 'commit').mockImplementation(IDBTransaction.prototype.abort);

test('a second tab’s copy of an edited scene is never pruned', async () => {
  const first = await tabWithEdits();
  const [original] = await first.listRecent();
  const second = await openTab();
  expect(second.titles()).toEqual(['Yard is open in another tab']);
  await expect(second.deleteRecent(original)).rejects.toThrow('open in another tab');
  first.close();
  await second.deleteRecent(original);
  await openOthers(second);
  expect(await storedNotes(second)).toEqual(['Mine']);
  expect(second.titles()).toEqual([]);
});

test('nor is a scene that undo brings back after its deletion, or one restored from a snapshot', async () => {
  const tab = await tabWithEdits();
  const [entry] = await tab.listRecent();
  tab.takeSnapshot('Before');
  await openOthers(tab, 1);
  await tab.deleteRecent(entry);
  tab.undo();
  await tab.saved();
  await openOthers(tab, 1);
  await tab.restoreSnapshot(tab.useSnapshots.getState().snapshots[0]);
  await openOthers(tab);
  expect(await storedNotes(tab)).toEqual(['Mine', 'Mine']);
});

test('a reload, a link, and a scene that the other tab has left give no notice and no copy', async () => {
  (await tabWithEdits()).close();
  const reloaded = await openTab();
  const linked = await openTab({ name: 'From a friend' });
  await openOthers(reloaded, 1);
  await linked.openRecent((await linked.listRecent()).find(({ name }) => name === 'Yard'));
  await linked.saved();
  expect([reloaded.titles(), linked.titles(), linked.getScene().notes]).toEqual([[], [], 'Mine']);
  expect(await storedNotes(linked)).toEqual(['Mine']);
});

test.each([
  ['is open', () => {}],
  ['was changed', (tab) => tab.close()],
])('undo back to a scene that %s in another tab overwrites nothing', async (state, finish) => {
  const first = await tabWithEdits();
  const [entry] = await first.listRecent();
  await openOthers(first, 1);
  const second = await openTab({});
  await second.openRecent(entry);
  second.write('Theirs');
  await second.saved();
  finish(second);
  first.undo();
  await first.saved();
  expect(first.titles()).toEqual([`Yard ${state} in another tab`]);
  expect(await storedNotes(first)).toEqual(['Mine', 'Theirs']);
});

test('a crashed tab’s lease expires, and a tab that lost its lease writes to a copy', async () => {
  const frozen = await tabWithEdits();
  const later = Date.now() + 10 * 60_000;
  vi.spyOn(Date, 'now').mockReturnValue(later);
  const next = await openTab();
  expect(next.titles()).toEqual([]);
  frozen.write('Woken');
  await frozen.saved();
  expect(await storedNotes(next)).toEqual(['Mine', 'Woken']);
});

test('an edit whose write is aborted by closing the page is there when it opens again', async () => {
  const tab = await openTab({});
  tab.openScene(fullScene(), '');
  await tab.saved();
  const closing = abortWrites();
  tab.beginGesture();
  tab.write('Last words');
  tab.flushAutosave();
  tab.close();
  await vi.waitUntil(() => tab.status() === 'failed', 60_000);
  closing.mockRestore();
  expect((await openTab()).getScene()).toEqual({ ...fullScene(), notes: 'Last words' });
});

test('a model is stored before it can be edited, and a cancelled one is not kept', async () => {
  const tab = await openTab({});
  const id = await tab.storeBeforeOpening(fullScene(), new AbortController().signal);
  expect((await tab.readEntry('documents', id)).scene.assets).toEqual(ASSETS);
  const before = await tab.listRecent();
  await expect(tab.storeBeforeOpening(fullScene(), AbortSignal.abort())).rejects.toThrow();
  expect(await tab.listRecent()).toEqual(before);
});

test('storage is asked to persist once there is an edit to keep', async () => {
  const tab = await openTab({});
  expect(persist).not.toHaveBeenCalled();
  for (const notes of ['One', 'Two']) tab.write(notes);
  await tab.saved();
  expect(persist).toHaveBeenCalledOnce();
});

import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { deleteDB, openDB } from 'idb';
import { afterEach, expect, test, vi } from 'vitest';
import { createScene, splitScene } from '../../engine/index.ts';
import { ASSETS, PIXEL } from '../../engine/io/testing/assets.ts';
import { fullScene } from '../../engine/io/testing/scenes.ts';
import { deleteEntries, listEntries, putEntry, readEntry } from './database.ts';

afterEach(async () => {
  vi.restoreAllMocks();
  await deleteDB('shadowscope');
});

const put = (store, id, scene) =>
  putEntry(store, { id, name: id, savedAt: 1, edited: true }, { pieces: splitScene(scene), assets: scene.assets });
const crowd = (count) =>
  createScene({ entities: Array.from({ length: count }, (_, i) => ({ id: `e${i}` })), assets: ASSETS });

async function storesWrittenBy(action) {
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put');
  spy.mockClear();
  await action();
  return spy.mock.contexts.map(({ name }) => name);
}

test('a version 1 store opens whole', async () => {
  const { name, version, stores } = JSON.parse(readFileSync(new URL('./fixtures/store-v1.json', import.meta.url)));
  const old = await openDB(name, version, {
    upgrade(db) {
      for (const [storeName, { keyPath, records }] of Object.entries(stores)) {
        const store = db.createObjectStore(storeName, { keyPath });
        for (const { key, value } of records) {
          const bytes = value.bytes && new Uint8Array(Buffer.from(value.bytes, 'base64'));
          store.put(bytes ? { ...value, bytes } : value, keyPath ? undefined : key);
        }
      }
    },
  });
  old.close();

  const [[document], [snapshot]] = await Promise.all([listEntries('documents'), listEntries('snapshots')]);
  const { version: _, ...expected } = JSON.parse(readFileSync('engine/io/fixtures/v1/expected.json'));
  expect(document).toMatchObject({ name: 'Hof 中庭', edited: true });
  expect(await readEntry('documents', document.id)).toMatchObject({
    scene: { ...expected, assets: ASSETS },
    warnings: [],
  });
  expect(snapshot).toMatchObject({
    name: 'Before',
    documentId: document.id,
    limits: { maxSampledTexturesPerShaderStage: 17 },
  });
  expect((await readEntry('snapshots', snapshot.id)).scene.settings.quality).toBe('ultra');
});

test('an edit writes one piece, and assets are written once', async () => {
  const scene = crowd(1000);
  await put('documents', 'a', scene);
  const moved = { ...scene, entities: scene.entities.with(900, { ...scene.entities[900], position: [1, 0, 0] }) };
  expect(await storesWrittenBy(() => put('documents', 'a', moved))).toEqual(['pieces', 'documents']);
  expect(await storesWrittenBy(() => put('snapshots', 'b', moved))).not.toContain('assets');
  expect((await readEntry('documents', 'a')).scene).toEqual(moved);
});

test('a scene that shrinks leaves no old pieces', async () => {
  await put('documents', 'a', crowd(1000));
  await put('documents', 'a', crowd(3));
  expect((await readEntry('documents', 'a')).scene).toEqual(crowd(3));
});

test('a write that fails part of the way changes nothing, and the next one is whole', async () => {
  await put('documents', 'a', createScene());
  const real = IDBObjectStore.prototype.put;
  const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...values) {
    if (this.name === 'documents') throw new DOMException('', 'QuotaExceededError');
    return real.apply(this, values);
  });
  await expect(put('documents', 'a', fullScene())).rejects.toMatchObject({ name: 'QuotaExceededError' });
  expect((await readEntry('documents', 'a')).scene).toEqual(createScene());
  full.mockRestore();
  await put('documents', 'a', fullScene());
  expect((await readEntry('documents', 'a')).scene).toEqual(fullScene());
});

test('after the site’s data is cleared, everything is written again', async () => {
  await put('documents', 'a', fullScene());
  await deleteDB('shadowscope');
  await put('documents', 'a', fullScene());
  expect((await readEntry('documents', 'a')).scene).toEqual(fullScene());
});

test('an asset is deleted with the last entry that holds it', async () => {
  await put('documents', 'a', fullScene());
  await put('snapshots', 'b', createScene({ assets: { [PIXEL.reference]: PIXEL.asset } }));
  const keysIn = async (store) => {
    const db = await openDB('shadowscope');
    return db.getAllKeys(store).finally(() => db.close());
  };
  await deleteEntries('documents', ['a']);
  expect([await keysIn('assets'), await keysIn('pieces')]).toEqual([[PIXEL.reference], [['b', 0]]]);
  await deleteEntries('snapshots', ['b']);
  expect(await keysIn('assets')).toEqual([]);
});

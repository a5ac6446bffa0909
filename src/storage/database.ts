import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { shallow } from 'zustand/shallow';
import { type Asset, type Assets, joinScene, type ParsedScene, type PlanLimits } from '../../engine/index.ts';

const DATABASE_NAME = 'shadowscope';
const DATABASE_VERSION = 1;

/** A stored scene's metadata. Its JSON is in the `pieces` store, and its assets in the `assets` store. */
interface Entry {
  id: string;
  name: string;
  savedAt: number;
  assets: string[];
}

export interface DocumentEntry extends Entry {
  /** It holds the user's work, and is not just a copy of a file or sample. */
  edited: boolean;
}

export interface SnapshotEntry extends Entry {
  documentId: string;
  sceneName: string;
  limits: PlanLimits;
}

interface Schema extends DBSchema {
  documents: { key: string; value: DocumentEntry };
  snapshots: { key: string; value: SnapshotEntry };
  /** By an entry's id and the piece's index. */
  pieces: { key: [string, number]; value: string };
  /** By content hash, so that entries share them. */
  assets: { key: string; value: Asset };
}

type EntryStore = 'documents' | 'snapshots';

const STORES = ['documents', 'snapshots', 'pieces', 'assets'] as const;
type WriteTransaction = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where storage is denied. A connection that fails or is closed is reopened on the next call. */
async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(db) {
      db.createObjectStore('documents', { keyPath: 'id' });
      db.createObjectStore('snapshots', { keyPath: 'id' });
      db.createObjectStore('pieces');
      db.createObjectStore('assets');
    },
    blocking(_current, _blocked, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** Runs `work` in one transaction: all of it is stored, or none. `work` adds each of its writes to `requests`. */
async function write(
  db: IDBPDatabase<Schema>,
  work: (tx: WriteTransaction, requests: Promise<unknown>[]) => Promise<void>,
): Promise<void> {
  const tx = db.transaction(STORES, 'readwrite');
  const requests = [tx.done];
  try {
    await work(tx, requests);
    // An explicit commit lets the browser finish without waiting for the page to handle each request's result.
    tx.commit();
    await Promise.all(requests);
  } catch (error) {
    // Marks their rejections as handled. Not awaited: Chromium never settles some requests of an aborted transaction.
    void Promise.allSettled(requests);
    try {
      tx.abort();
    } catch {
      // It has already ended.
    }
    throw tx.error ?? error;
  }
}

const piecesFrom = (id: string, first = 0): IDBKeyRange => IDBKeyRange.bound([id, first], [id, Infinity]);

interface Content {
  pieces: string[];
  assets: Assets;
}

/**
 * By id, what an entry may hold by the time a new write runs: the last content known to be stored, then that of each
 * unfinished write. It is kept for each connection, because the site's data may have been cleared between two.
 */
const contentsByConnection = new WeakMap<IDBPDatabase<Schema>, Map<string, Content[]>>();

function possibleContents(db: IDBPDatabase<Schema>): Map<string, Content[]> {
  const byId = contentsByConnection.get(db) ?? new Map<string, Content[]>();
  contentsByConnection.set(db, byId);
  return byId;
}

/**
 * Stores an entry with its scene, writing only the pieces that changed and the assets that are new.
 * It does not wait for earlier writes: IndexedDB runs them in order.
 */
export async function putEntry<Store extends EntryStore>(
  store: Store,
  entry: Omit<Schema[Store]['value'], 'assets'>,
  content: Content,
): Promise<void> {
  const db = await database();
  const possible = possibleContents(db).get(entry.id) ?? [{ pieces: [], assets: {} }];
  possibleContents(db).set(entry.id, possible);
  const added = Object.entries(content.assets).filter(([key]) => possible.some(({ assets }) => !assets[key]));
  const changed = [...content.pieces.entries()].filter(([index, piece]) =>
    possible.some(({ pieces }) => pieces[index] !== piece),
  );

  possible.push(content);
  try {
    await write(db, async (tx, requests) => {
      const [assets, pieces] = [tx.objectStore('assets'), tx.objectStore('pieces')];
      const present = new Set(added.length > 0 ? await assets.getAllKeys() : []);
      for (const [reference, asset] of added.filter(([key]) => !present.has(key))) {
        // Storing a typed array stores its whole underlying buffer.
        const bytes = asset.bytes.length < asset.bytes.buffer.byteLength ? asset.bytes.slice() : asset.bytes;
        requests.push(assets.put({ ...asset, bytes }, reference));
      }
      for (const [index, piece] of changed) requests.push(pieces.put(piece, [entry.id, index]));
      requests.push(pieces.delete(piecesFrom(entry.id, content.pieces.length)));
      requests.push(tx.objectStore(store).put({ ...entry, assets: Object.keys(content.assets) } as never));
    });
    possible.splice(0, possible.indexOf(content));
  } catch (error) {
    if (possible.includes(content)) possible.splice(possible.indexOf(content), 1);
    throw error;
  }
}

/**
 * Prepares to write again to an entry that other tabs have been free to change. Returns false if one has, that is, if
 * the entry exists and its pieces are not `expected`.
 */
export async function resumeEntry(id: string, expected: string[]): Promise<boolean> {
  const db = await database();
  const pieces = await db.getAll('pieces', piecesFrom(id));
  possibleContents(db).set(id, [{ pieces, assets: {} }]);
  return pieces.length === 0 || shallow(pieces, expected);
}

/** An update to a document's entry. A null piece is one that has not changed. */
export interface EntryChanges {
  entry: DocumentEntry;
  pieces: (string | null)[];
}

/** Applies an update, unless the entry has been written since, or has been deleted and the update is partial. */
export async function applyChanges({ entry, pieces }: EntryChanges): Promise<void> {
  await write(await database(), async (tx, requests) => {
    const stored = await tx.objectStore('documents').get(entry.id);
    if (stored ? stored.savedAt > entry.savedAt : pieces.includes(null)) return;
    for (const [index, piece] of pieces.entries()) {
      if (piece !== null) requests.push(tx.objectStore('pieces').put(piece, [entry.id, index]));
    }
    requests.push(tx.objectStore('pieces').delete(piecesFrom(entry.id, pieces.length)));
    requests.push(tx.objectStore('documents').put(entry));
  });
}

/** The newest first. */
export async function listEntries<Store extends EntryStore>(store: Store): Promise<Schema[Store]['value'][]> {
  return (await (await database()).getAll(store)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readEntry<Store extends EntryStore>(
  store: Store,
  id: string,
): Promise<ParsedScene & { entry: Schema[Store]['value']; pieces: string[] }> {
  const tx = (await database()).transaction(STORES);
  const [entry, pieces] = await Promise.all([
    tx.objectStore<EntryStore>(store).get(id),
    tx.objectStore('pieces').getAll(piecesFrom(id)),
  ]);
  if (!entry) throw new Error('It is no longer in this browser’s storage.');
  const found = await Promise.all(
    entry.assets.map(async (key) => [key, await tx.objectStore('assets').get(key)] as const),
  );
  const assets = Object.fromEntries(found.filter(([, asset]) => asset)) as Assets;
  return { ...joinScene(pieces, assets), entry, pieces };
}

/** Deletes entries, and every asset that no remaining entry holds. */
export async function deleteEntries(store: EntryStore, ids: string[]): Promise<void> {
  const db = await database();
  for (const id of ids) possibleContents(db).delete(id);
  await write(db, async (tx, requests) => {
    for (const id of ids)
      requests.push(tx.objectStore(store).delete(id), tx.objectStore('pieces').delete(piecesFrom(id)));
    const [documents, snapshots, references] = await Promise.all([
      tx.objectStore('documents').getAll(),
      tx.objectStore('snapshots').getAll(),
      tx.objectStore('assets').getAllKeys(),
    ]);
    const held = new Set([...documents, ...snapshots].flatMap(({ assets }) => assets));
    for (const reference of references)
      if (!held.has(reference)) requests.push(tx.objectStore('assets').delete(reference));
  });
}

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { type Asset, type Assets, joinScene, type ParsedScene, type PlanLimits } from '../../../../engine/index.ts';

const DATABASE_NAME = 'shadowscope';
const DATABASE_VERSION = 1;

/** What is listed of a stored scene. Its text is in `pieces`, and its assets in `assets`. */
interface Entry {
  id: string;
  name: string;
  savedAt: number;
  assets: string[];
}

export interface DocumentEntry extends Entry {
  /** Holds work of the user's, rather than only a copy of what was opened. */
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
  /** By an entry's id and the piece's place. */
  pieces: { key: [string, number]; value: string };
  /** By content hash, so that entries share them. */
  assets: { key: string; value: Asset };
}

type EntryStore = 'documents' | 'snapshots';

const STORES = ['documents', 'snapshots', 'pieces', 'assets'] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where storage is denied. A connection that fails or is closed is opened anew on the next call. */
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
  work: (tx: Writing, requests: Promise<unknown>[]) => Promise<void>,
): Promise<void> {
  const tx = db.transaction(STORES, 'readwrite');
  const requests = [tx.done];
  try {
    await work(tx, requests);
    // Committed now, it outlives a page that closes before the requests report back.
    tx.commit();
    await Promise.all(requests);
  } catch (error) {
    const outcomes = Promise.allSettled(requests);
    try {
      tx.abort();
    } catch {
      // It has already ended.
    }
    await outcomes;
    throw tx.error ?? error;
  }
}

const piecesFrom = (id: string, first = 0): IDBKeyRange => IDBKeyRange.bound([id, first], [id, Infinity]);

interface Content {
  pieces: string[];
  assets: Assets;
}

/**
 * By id, what an entry may hold by the time a new write runs: the last content known to be stored, then each write
 * still on its way. A new connection may find the site's data cleared, so it knows of nothing.
 */
const possibleContents = new WeakMap<IDBPDatabase<Schema>, Map<string, Content[]>>();

/**
 * Stores an entry with its scene, writing only the pieces that changed and the assets that are new.
 * It does not wait for earlier writes, so that it is in the browser's hands even if the page closes at once.
 */
export async function putEntry<Store extends EntryStore>(
  store: Store,
  entry: Omit<Schema[Store]['value'], 'assets'>,
  content: Content,
): Promise<void> {
  const db = await database();
  const byId = possibleContents.get(db) ?? new Map<string, Content[]>();
  const possible = byId.get(entry.id) ?? [{ pieces: [], assets: {} }];
  possibleContents.set(db, byId.set(entry.id, possible));
  const added = Object.entries(content.assets).filter(([key]) => possible.some(({ assets }) => !assets[key]));
  const changed = [...content.pieces.entries()].filter(([place, piece]) =>
    possible.some(({ pieces }) => pieces[place] !== piece),
  );

  possible.push(content);
  try {
    await write(db, async (tx, requests) => {
      const [assets, pieces] = [tx.objectStore('assets'), tx.objectStore('pieces')];
      const present = new Set(added.length > 0 ? await assets.getAllKeys() : []);
      for (const [reference, asset] of added.filter(([key]) => !present.has(key))) {
        // A view would be stored with the whole buffer that it looks into.
        const bytes = asset.bytes.length < asset.bytes.buffer.byteLength ? asset.bytes.slice() : asset.bytes;
        requests.push(assets.put({ ...asset, bytes }, reference));
      }
      for (const [place, piece] of changed) requests.push(pieces.put(piece, [entry.id, place]));
      requests.push(pieces.delete(piecesFrom(entry.id, content.pieces.length)));
      requests.push(tx.objectStore(store).put({ ...entry, assets: Object.keys(content.assets) } as never));
    });
    possible.splice(0, possible.indexOf(content));
  } catch (error) {
    if (possible.includes(content)) possible.splice(possible.indexOf(content), 1);
    throw error;
  }
}

/** The newest first. */
export async function listEntries<Store extends EntryStore>(store: Store): Promise<Schema[Store]['value'][]> {
  return (await (await database()).getAll(store)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readEntry(store: EntryStore, id: string): Promise<ParsedScene> {
  const tx = (await database()).transaction(STORES);
  const [entry, pieces] = await Promise.all([
    tx.objectStore(store).get(id),
    tx.objectStore('pieces').getAll(piecesFrom(id)),
  ]);
  if (!entry) throw new Error('It is no longer in this browser’s storage.');
  const found = await Promise.all(
    entry.assets.map(async (key) => [key, await tx.objectStore('assets').get(key)] as const),
  );
  return joinScene(pieces, Object.fromEntries(found.filter(([, asset]) => asset)) as Assets);
}

/** Deletes entries, and every asset that no remaining entry holds. */
export async function deleteEntries(store: EntryStore, ids: string[]): Promise<void> {
  const db = await database();
  for (const id of ids) possibleContents.get(db)?.delete(id);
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

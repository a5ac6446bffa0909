import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { type Scene, splitScene, type Variant } from '../../../engine/index.ts';
import { edit, openScene, useDocument } from '../document.ts';
import { notify } from '../notices.ts';
import { getLimits } from '../plan.ts';
import { setView } from '../view.ts';
import { storageFault } from './autosave.ts';
import { deleteEntries, listEntries, putEntry, readEntry, type SnapshotEntry } from './storage/database.ts';

export type Snapshot = Omit<SnapshotEntry, 'assets'>;

/** The newest first. */
export const useSnapshots = create<{ snapshots: Snapshot[] }>(() => ({ snapshots: [] }));

/** Those that have been taken or read in this visit, which work even where storage does not. */
const scenes = new Map<string, Scene>();

/** Adds those from earlier visits and other tabs. */
export async function loadSnapshots(): Promise<void> {
  const stored = await listEntries('snapshots').catch(() => []);
  useSnapshots.setState(({ snapshots }) => {
    const byId = new Map([...stored, ...snapshots].map((snapshot) => [snapshot.id, snapshot]));
    return { snapshots: [...byId.values()].sort((a, b) => b.savedAt - a.savedAt) };
  });
}

/** Keeps the open scene and the limits in force under a name, and returns the snapshot's id. */
export function takeSnapshot(name: string): string {
  const { scene, documentId } = useDocument.getState();
  const id = `snapshot-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const snapshot = { id, name, savedAt: Date.now(), documentId, sceneName: scene.name, limits: getLimits() };
  scenes.set(id, scene);
  useSnapshots.setState(({ snapshots }) => ({ snapshots: [snapshot, ...snapshots] }));
  putEntry('snapshots', snapshot, { pieces: splitScene(scene), assets: scene.assets }).catch((error) =>
    notify({
      tone: 'warning',
      title: 'The snapshot will last only until this tab closes',
      detail: storageFault(error),
    }),
  );
  return id;
}

export async function readSnapshot({ id, limits }: Snapshot): Promise<Variant> {
  const scene = scenes.get(id) ?? (await readEntry('snapshots', id)).scene;
  scenes.set(id, scene);
  return { scene, limits };
}

/** One undo step. The snapshot of another document opens as a new one, so the open scene is kept. */
export async function restoreSnapshot(snapshot: Snapshot): Promise<void> {
  const { scene, limits } = await readSnapshot(snapshot);
  if (!shallow(limits, getLimits())) setView({ profile: limits });
  const label = `Restore ${snapshot.name}`;
  if (snapshot.documentId === useDocument.getState().documentId) edit(label, () => scene);
  else openScene(scene, label);
}

export async function deleteSnapshot({ id }: Snapshot): Promise<void> {
  scenes.delete(id);
  useSnapshots.setState(({ snapshots }) => ({ snapshots: snapshots.filter((snapshot) => snapshot.id !== id) }));
  await deleteEntries('snapshots', [id]);
}

import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { type Scene, splitScene, type Variant } from '../../../engine/index.ts';
import { newDocumentId, openScene, useDocument } from '../../editor/document.ts';
import { notify } from '../../editor/notices.ts';
import { editWithProfile } from '../../editor/profile.ts';
import { setView, useView } from '../../editor/view.ts';
import { getLimits } from '../../session/plan.ts';
import { describeStorageError } from '../../storage/autosave.ts';
import { deleteEntries, listEntries, putEntry, readEntry, type SnapshotEntry } from '../../storage/database.ts';
import { requestPersistence } from '../../storage/persistence.ts';
import { entryIdOf, trackDocument } from '../../storage/trackedDocuments.ts';

export type Snapshot = Omit<SnapshotEntry, 'assets'>;

/** The newest first. */
export const useSnapshots = create<{ snapshots: Snapshot[] }>(() => ({ snapshots: [] }));

/** The scenes of the snapshots that this page has taken or read. They work even where storage does not. */
const scenes = new Map<string, Scene>();

const openEntryId = (): string => entryIdOf(useDocument.getState().documentId);

/** Adds the snapshots of earlier visits and other tabs to the list. */
export async function loadSnapshots(): Promise<void> {
  const stored = await listEntries('snapshots').catch(() => []);
  useSnapshots.setState(({ snapshots }) => {
    const byId = new Map([...stored, ...snapshots].map((snapshot) => [snapshot.id, snapshot]));
    return { snapshots: [...byId.values()].sort((a, b) => b.savedAt - a.savedAt) };
  });
}

/** Keeps the open scene and the limits in force under a name, and returns the snapshot's id. */
export function takeSnapshot(name: string): string {
  const { scene } = useDocument.getState();
  const documentId = openEntryId();
  const id = `snapshot-${newDocumentId()}`;
  const snapshot = { id, name, savedAt: Date.now(), documentId, sceneName: scene.name, limits: getLimits() };
  scenes.set(id, scene);
  useSnapshots.setState(({ snapshots }) => ({ snapshots: [snapshot, ...snapshots] }));
  requestPersistence();
  putEntry('snapshots', snapshot, { pieces: splitScene(scene), assets: scene.assets }).catch((error) =>
    notify({
      tone: 'warning',
      title: 'The snapshot will last only until this tab closes',
      detail: describeStorageError(error),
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
  const label = `Restore ${snapshot.name}`;
  if (snapshot.documentId === openEntryId()) {
    editWithProfile(label, () => scene, shallow(limits, getLimits()) ? useView.getState().profile : limits);
  } else {
    // Marked as edited, because it becomes the only copy if the snapshot is deleted.
    const documentId = newDocumentId();
    trackDocument(documentId, scene, { edited: true });
    openScene(scene, label, documentId);
    // After the scene, since opening one resets the profile.
    if (!shallow(limits, getLimits())) setView({ profile: limits });
  }
}

export async function deleteSnapshot({ id }: Snapshot): Promise<void> {
  scenes.delete(id);
  useSnapshots.setState(({ snapshots }) => ({ snapshots: snapshots.filter((snapshot) => snapshot.id !== id) }));
  await deleteEntries('snapshots', [id]);
}

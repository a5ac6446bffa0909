import type { Scene } from '../../../engine/index.ts';
import { openScene, useDocument } from '../document.ts';
import { notify, notifyError } from '../notices.ts';
import { showWarnings } from './dialogs.ts';
import { type DocumentEntry, deleteEntries, listEntries, readEntry } from './storage/database.ts';
import { claimDocument, ownedElsewhere } from './storage/ownership.ts';

/** Scenes that were opened and never edited can be had again, so only this many are kept. Edited ones all are. */
const MOST_UNEDITED = 5;
const SESSION_KEY = 'shadowscope.open-document';

/** The ids of the documents that hold work of the user's. */
export const editedDocuments = new Set<string>();

export const sceneTitle = ({ name }: { name: string }): string => name.trim() || 'Untitled';

/** Notes, for this tab alone, which document a reload should bring back. */
export function rememberOpen(id: string): void {
  try {
    sessionStorage.setItem(SESSION_KEY, id);
  } catch {
    // A reload then opens the newest document.
  }
}

/** The document that this tab had open, or else the newest. */
export async function lastOpen(): Promise<DocumentEntry | undefined> {
  const entries = await listEntries('documents');
  return entries.find(({ id }) => id === sessionStorage.getItem(SESSION_KEY)) ?? entries[0];
}

/** Reads a stored document and hands it to `open`. One that another tab has open comes as a copy, with no id. */
export async function restore(entry: DocumentEntry, open: (scene: Scene, documentId?: string) => void): Promise<void> {
  const isOurs = await claimDocument(entry.id);
  const { scene, warnings } = await readEntry('documents', entry.id);
  if (isOurs && entry.edited) editedDocuments.add(entry.id);
  open(scene, isOurs ? entry.id : undefined);
  showWarnings(sceneTitle(entry), warnings);
  if (!isOurs && entry.edited) {
    const detail = 'This tab works on its own copy. Both are under File > Recent scenes.';
    notify({ tone: 'info', title: `${sceneTitle(entry)} is open in another tab`, detail });
  }
}

export async function openRecent(entry: DocumentEntry): Promise<void> {
  if (entry.id === useDocument.getState().documentId) return;
  try {
    await restore(entry, (scene, id) => openScene(scene, `Open ${sceneTitle(entry)}`, id));
  } catch (error) {
    notifyError(`Could not open ${sceneTitle(entry)}`, error);
  }
}

export async function deleteRecent(entry: DocumentEntry): Promise<void> {
  if ((await ownedElsewhere()).has(entry.id)) throw new Error('Another tab has used it. Close that tab first.');
  await deleteEntries('documents', [entry.id]);
  editedDocuments.delete(entry.id);
}

export async function pruneRecent(): Promise<void> {
  try {
    const [entries, inUse] = await Promise.all([listEntries('documents'), ownedElsewhere()]);
    inUse.add(useDocument.getState().documentId);
    const unedited = entries.flatMap(({ id, edited }) =>
      edited || editedDocuments.has(id) || inUse.has(id) ? [] : [id],
    );
    if (unedited.length > MOST_UNEDITED) await deleteEntries('documents', unedited.slice(MOST_UNEDITED));
  } catch {
    // Autosave reports storage that does not work.
  }
}

import { shallow } from 'zustand/shallow';
import type { Scene } from '../../engine/index.ts';
import { showWarnings } from '../editor/dialogs.ts';
import { newDocumentId, openScene, useDocument } from '../editor/document.ts';
import { notifyError } from '../editor/notices.ts';
import { type DocumentEntry, deleteEntries, listEntries, readEntry } from './database.ts';
import { applyJournal } from './journal.ts';
import { lockedEntries } from './locks.ts';
import { entryIdOf, isEdited, trackDocument, trackedDocuments, unlock, writeDocument } from './trackedDocuments.ts';

/** The open scene and five more. Unedited scenes can be opened again from their files; edited ones are all kept. */
const MAX_UNEDITED = 6;
const SESSION_KEY = 'shadowscope.open-document';

export const sceneTitle = ({ name }: { name: string }): string => name.trim() || 'Untitled';

/** Records which entry a reload of this tab should open. */
export function rememberOpen(id: string): void {
  try {
    sessionStorage.setItem(SESSION_KEY, id);
  } catch {
    // A reload then opens the newest document.
  }
}

/** The stored documents, newest first, with the last edits of any page that closed before they were written. */
export async function listRecent(): Promise<DocumentEntry[]> {
  await applyJournal().catch(() => {});
  return listEntries('documents');
}

/** The document that this tab had open, or else the newest. */
export async function lastOpen(): Promise<DocumentEntry | undefined> {
  const entries = await listRecent();
  return entries.find(({ id }) => id === sessionStorage.getItem(SESSION_KEY)) ?? entries[0];
}

/** Reads a stored document and passes it to `open`. Autosave later decides whether this tab needs its own copy. */
export async function restoreEntry(entryId: string, open: (scene: Scene, documentId: string) => void): Promise<void> {
  const { scene, warnings, entry, pieces } = await readEntry('documents', entryId);
  const known = [...trackedDocuments].findLast(
    ([, tracked]) => tracked.entryId === entryId && (tracked.lock?.isHeld() || shallow(tracked.stored?.pieces, pieces)),
  );
  if (known) open(known[1].latest, known[0]);
  else {
    const documentId = newDocumentId();
    trackDocument(documentId, scene, { entryId, edited: entry.edited, sent: scene, stored: { scene, pieces } });
    open(scene, documentId);
  }
  showWarnings(sceneTitle(entry), warnings);
}

export async function openRecent(entry: DocumentEntry): Promise<void> {
  if (entry.id === entryIdOf(useDocument.getState().documentId)) return;
  try {
    await restoreEntry(entry.id, (scene, id) => openScene(scene, `Open ${sceneTitle(entry)}`, id));
  } catch (error) {
    notifyError(`Could not open ${sceneTitle(entry)}`, error);
  }
}

/**
 * Stores a scene that is about to be opened, and returns the document id to open it under. Large assets take seconds
 * to write, and an edit made in that time could not outlive the page. If storage fails, autosave reports it later.
 */
export async function storeBeforeOpening(scene: Scene, signal: AbortSignal): Promise<string> {
  const documentId = newDocumentId();
  if (Object.keys(scene.assets).length === 0) return documentId;
  const tracked = trackDocument(documentId, scene);
  await writeDocument(tracked);
  if (signal.aborted) {
    unlock(tracked);
    trackedDocuments.delete(documentId);
    await deleteEntries('documents', [tracked.entryId]);
  }
  signal.throwIfAborted();
  return documentId;
}

export async function deleteRecent({ id }: DocumentEntry): Promise<void> {
  const ours = [...trackedDocuments.values()].filter(({ entryId }) => entryId === id);
  if (!ours.some(({ lock }) => lock?.isHeld()) && (await lockedEntries()).has(id)) {
    throw new Error('It is open in another tab.');
  }
  await deleteEntries('documents', [id]);
  for (const tracked of ours) {
    tracked.deleted = true;
    unlock(tracked);
  }
}

/** Deletes the oldest unedited documents that no tab has open. */
export async function pruneRecent(): Promise<void> {
  try {
    const [entries, kept] = await Promise.all([listRecent(), lockedEntries()]);
    // An edit that storage has refused so far is not yet marked in its entry.
    for (const tracked of trackedDocuments.values()) if (isEdited(tracked)) kept.add(tracked.entryId);
    const oldest = entries.filter(({ edited }) => !edited).slice(MAX_UNEDITED);
    const ids = oldest.map(({ id }) => id).filter((id) => !kept.has(id));
    if (ids.length > 0) await deleteEntries('documents', ids);
  } catch {
    // Autosave reports storage that does not work.
  }
}

import { shallow } from 'zustand/shallow';
import { applyPatch, diffScenes, type Scene, sceneAtHour, sceneAtTime, splitScene } from '../../engine/index.ts';
import { newDocumentId } from '../editor/document.ts';
import { type DocumentEntry, type EntryChanges, putEntry, resumeEntry } from './database.ts';
import { type EntryLock, lockEntry } from './locks.ts';
import { requestPersistence } from './persistence.ts';

/** A document of this page, and how much of it is stored. */
export interface TrackedDocument {
  /** The stored entry that it is written to. It moves to a new one if another tab has taken or changed this one. */
  entryId: string;
  asOpened: Scene;
  latest: Scene;
  /** The user's last scene, while every change since has come from a linked page. */
  onlyPageSince?: Scene;
  /** It holds the user's work, so it is never pruned. See `isEdited`. */
  edited: boolean;
  /** The user deleted its entry after leaving it, so it is not written again unless undo returns to it. */
  deleted?: boolean;
  /** The last scene that was sent to storage, unless that write failed. */
  sent?: Scene;
  /** What the entry held after the last write or read. */
  stored?: { scene: Scene; pieces: string[] };
  /** The pieces of each unfinished write. */
  writing: Set<string[]>;
  failure?: unknown;
  lock?: EntryLock;
  relocking?: Promise<void>;
  /** Why it has just moved to a new entry. Autosave clears this once the user has been told. */
  copiedBecause?: 'open' | 'changed';
}

/** By document id. Every document that has been open stays, since undo can return to it. */
export const trackedDocuments = new Map<string, TrackedDocument>();

/** Starts tracking a document. Unless `known` says otherwise, it is unedited and its entry is new. */
export function trackDocument(id: string, scene: Scene, known: Partial<TrackedDocument> = {}): TrackedDocument {
  const tracked = {
    entryId: id,
    asOpened: scene,
    latest: scene,
    edited: false,
    writing: new Set<string[]>(),
    ...known,
  };
  trackedDocuments.set(id, tracked);
  return tracked;
}

/** Unlike a document's id, its entry's id is the same after a reload. */
export const entryIdOf = (documentId: string): string => trackedDocuments.get(documentId)?.entryId ?? documentId;

const timeless = (scene: Scene): Scene => sceneAtHour(sceneAtTime(scene, null, []), null);

/** Compares by identity, ignoring what navigating changes in the camera, and the moment: neither is an edit. */
export function sameExceptPose(a: Scene, b: Scene): boolean {
  if (a.animation !== b.animation) {
    const [first, second] = [timeless(a), timeless(b)];
    // Undoing a pose makes new objects, so this puts back those of the first scene that have equal values.
    const shared = applyPatch(first, diffScenes(first, second));
    return shared.animation === first.animation && sameExceptPose(first, shared);
  }
  const { position, target, height, parent } = b.camera;
  const { roll } = parent ? b.camera : a.camera;
  return shallow({ ...a, camera: b.camera }, b) && shallow({ ...a.camera, position, target, height, roll }, b.camera);
}

export const isEdited = ({ edited, latest, asOpened }: TrackedDocument): boolean =>
  edited || !sameExceptPose(latest, asOpened);

export const isStored = ({ latest, stored, writing, relocking }: TrackedDocument): boolean =>
  latest === stored?.scene && writing.size === 0 && !relocking;

export function unlock(tracked: TrackedDocument): void {
  tracked.lock?.release();
  tracked.lock = undefined;
}

function describeEntry(tracked: TrackedDocument): Omit<DocumentEntry, 'assets'> {
  return { id: tracked.entryId, name: tracked.latest.name, savedAt: Date.now(), edited: isEdited(tracked) };
}

/** Writes the latest scene. It never rejects: an error is left in `failure`. */
export async function writeDocument(tracked: TrackedDocument): Promise<void> {
  tracked.sent = tracked.latest;
  let pieces: string[] = [];
  try {
    if (!tracked.lock?.isHeld()) {
      unlock(tracked);
      // No other tab knows a new entry's id, so its write need not wait for the lock.
      if (!tracked.stored) tracked.lock = lockEntry(tracked.entryId);
      else {
        tracked.relocking ??= relock(tracked, tracked.stored.pieces).finally(() => {
          tracked.relocking = undefined;
        });
        await tracked.relocking;
      }
    }
    const scene = tracked.latest;
    tracked.sent = scene;
    tracked.edited = isEdited(tracked);
    if (tracked.edited) requestPersistence();
    pieces = splitScene(scene);
    tracked.writing.add(pieces);
    await putEntry('documents', describeEntry(tracked), { pieces, assets: scene.assets });
    tracked.stored = { scene, pieces };
    tracked.failure = undefined;
  } catch (failure) {
    tracked.sent = undefined;
    tracked.failure = failure;
  }
  tracked.writing.delete(pieces);
}

/** Locks a stored entry. If another tab has it open or has changed it, the document moves to a new entry. */
async function relock(tracked: TrackedDocument, storedPieces: string[]): Promise<void> {
  const lock = lockEntry(tracked.entryId);
  try {
    const granted = await lock.granted;
    if (granted && (await resumeEntry(tracked.entryId, storedPieces))) tracked.lock = lock;
    else {
      tracked.copiedBecause = granted ? 'changed' : 'open';
      tracked.entryId = newDocumentId();
      tracked.stored = undefined;
      tracked.lock = lockEntry(tracked.entryId);
    }
  } finally {
    if (tracked.lock !== lock) lock.release();
  }
}

/** What brings the entry up to date, whichever of the unfinished writes succeed. */
export function unsavedChanges(tracked: TrackedDocument): EntryChanges {
  const candidates = [tracked.stored?.pieces ?? [], ...tracked.writing];
  return {
    entry: { ...describeEntry(tracked), assets: Object.keys(tracked.latest.assets) },
    pieces: splitScene(tracked.latest).map((piece, index) =>
      candidates.every((pieces) => pieces[index] === piece) ? null : piece,
    ),
  };
}

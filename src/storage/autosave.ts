import type { Scene } from '../../engine/index.ts';
import { type DocumentState, useDocument } from '../editor/document.ts';
import { afterHold } from '../editor/hold.ts';
import { dismissNotice, notify } from '../editor/notices.ts';
import { create } from '../editor/store.ts';
import { writeJournal } from './journal.ts';
import { pruneRecent, rememberOpen, sceneTitle } from './recent.ts';
import { saveSceneFile } from './save.ts';
import {
  isEdited,
  isStored,
  sameExceptPose,
  type TrackedDocument,
  trackDocument,
  trackedDocuments,
  unlock,
  unsavedChanges,
  writeDocument,
} from './trackedDocuments.ts';

/** A drag, typing, playback or a camera move is a stream of changes. It is stored when it ends, or pauses for this long. */
const PAUSE_MS = 750;
const FAILURE_NOTICE = 'autosave';
const COPY_NOTICE = 'autosave-copy';

interface AutosaveState {
  /** `saved` only while storage holds the open scene exactly, and every edit to the scenes before it. */
  status: 'saved' | 'saving' | 'failed';
  /** The open document as it was when this page first showed it. */
  asOpened: Scene | null;
}

export const useAutosave = create<AutosaveState>(() => ({ status: 'saving', asOpened: null }));

let open: TrackedDocument | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Starts storing the open scene after every edit. */
export function startAutosave(): void {
  onChange(useDocument.getState());
  useDocument.subscribe(onChange);
  document.addEventListener('visibilitychange', flushAutosave);
  addEventListener('pageshow', ({ persisted }) => persisted && flushAutosave());
  addEventListener('beforeunload', (event) => {
    const atRisk = documentsToKeep().some(hasUnsavedEdits);
    flushAutosave();
    if (atRisk) event.preventDefault();
  });
  addEventListener('pagehide', () => {
    for (const tracked of documentsToKeep()) {
      if (tracked.lock?.isHeld() && !isStored(tracked)) writeJournal(unsavedChanges(tracked));
    }
    for (const tracked of trackedDocuments.values()) unlock(tracked);
  });
}

function onChange({ scene, documentId, gesture, origin }: DocumentState, before?: DocumentState): void {
  const tracked = trackedDocuments.get(documentId) ?? trackDocument(documentId, scene);
  const switched = tracked !== open;
  const isStream = origin === 'clock' || origin === 'page';
  const editEnded = !gesture && (!!before?.gesture || (!isStream && !sameExceptPose(scene, tracked.latest)));
  if (origin === 'page' && !switched) followPage(tracked, scene);
  else if (scene !== tracked.latest) tracked.onlyPageSince = undefined;
  tracked.latest = scene;
  clearTimeout(timer);
  if (switched) {
    open = tracked;
    tracked.deleted = false;
    useAutosave.setState({ asOpened: tracked.asOpened });
    dismissNotice(COPY_NOTICE);
    rememberOpen(tracked.entryId);
    // Written even if unchanged, since its entry may have been deleted while it was not open.
    void write(tracked).then(pruneRecent);
  }
  if (switched || editEnded) afterHold(flushAutosave);
  else if (tracked.sent !== scene) timer = setTimeout(flushAutosave, PAUSE_MS);
  updateStatus();
}

/** What a linked page changes is not the user's work, so it makes no document edited, nor puts one at risk. */
function followPage(tracked: TrackedDocument, scene: Scene): void {
  if (!isEdited(tracked)) {
    tracked.asOpened = scene;
    useAutosave.setState({ asOpened: scene });
  }
  tracked.onlyPageSince ??= tracked.latest;
}

/** The open document and the edited ones. Failing to store any other deserves no warning and no retry. */
function documentsToKeep(): TrackedDocument[] {
  return [...trackedDocuments.values()].filter(
    (tracked) => tracked === open || (isEdited(tracked) && !tracked.deleted),
  );
}

function hasUnsavedEdits(tracked: TrackedDocument): boolean {
  const { latest, stored, onlyPageSince } = tracked;
  return (
    isEdited(tracked) && !(stored && [latest, onlyPageSince ?? latest].some((own) => sameExceptPose(own, stored.scene)))
  );
}

/** Sends storage every change that is waiting, and retries those that it refused. */
export function flushAutosave(): void {
  const kept = documentsToKeep();
  for (const tracked of trackedDocuments.values()) {
    const wanted = kept.includes(tracked) || (!tracked.failure && !tracked.deleted);
    if (wanted && tracked.sent !== tracked.latest) void write(tracked);
  }
  updateStatus();
}

async function write(tracked: TrackedDocument): Promise<void> {
  await writeDocument(tracked);
  if (tracked === open && tracked.copiedBecause) {
    rememberOpen(tracked.entryId);
    if (tracked.edited) showCopyNotice(tracked);
  }
  tracked.copiedBecause = undefined;
  unlockLeftDocuments();
  updateStatus();
}

/** Lets other tabs have the documents that this one has left, once it has nothing more to write to them. */
function unlockLeftDocuments(): void {
  const kept = documentsToKeep();
  for (const tracked of trackedDocuments.values()) {
    if (tracked !== open && (isStored(tracked) || (tracked.failure && !kept.includes(tracked)))) unlock(tracked);
  }
}

function showCopyNotice({ latest, copiedBecause }: TrackedDocument): void {
  notify({
    id: COPY_NOTICE,
    tone: 'info',
    title: `${sceneTitle(latest)} ${copiedBecause === 'open' ? 'is open' : 'was changed'} in another tab`,
    detail: 'This tab works on its own copy. Both are under File > Recent scenes.',
  });
}

function updateStatus(): void {
  const kept = documentsToKeep();
  const failure = kept.find((tracked) => tracked.failure)?.failure;
  const status = failure ? 'failed' : kept.every(isStored) ? 'saved' : 'saving';
  const before = useAutosave.getState().status;
  if (status === before) return;
  useAutosave.setState({ status });
  if (before === 'failed') dismissNotice(FAILURE_NOTICE);
  if (failure) {
    notify({
      id: FAILURE_NOTICE,
      tone: 'warning',
      title: 'Autosave is not working',
      detail: `${describeStorageError(failure)} A reload would lose your edits, so save to a file.`,
      action: { label: 'Save to a file', run: saveSceneFile },
    });
  }
}

export function describeStorageError(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return 'This browser’s storage is full. Deleting recent scenes frees some.';
  if (name === 'VersionError') return 'A newer version of Shadowscope has taken over this browser’s storage.';
  return 'This browser denies the page its storage.';
}

import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { type Scene, splitScene } from '../../../engine/index.ts';
import { type DocumentState, useDocument } from '../document.ts';
import { dismissNotice, notify } from '../notices.ts';
import { useView } from '../view.ts';
import { editedDocuments, pruneRecent, rememberOpen } from './recent.ts';
import { saveSceneFile } from './save.ts';
import { putEntry } from './storage/database.ts';
import { claimDocument } from './storage/ownership.ts';

/** A zoom with the wheel is many camera moves and no gesture, so they are stored once they stop. */
const CAMERA_PAUSE_MS = 300;
const NOTICE_ID = 'autosave';

interface AutosaveState {
  status: 'saved' | 'saving' | 'failed';
  /** The open document as it was when this visit first showed it. */
  asOpened: Scene | null;
}

export const useAutosave = create<AutosaveState>(() => ({ status: 'saving', asOpened: null }));

interface Tracked {
  asOpened: Scene;
  latest: Scene;
  /** The last scene that was handed to storage, and the last that storage confirmed. */
  sent?: Scene;
  stored?: Scene;
  failure?: unknown;
}

/** Every document of this visit, since undo can return to any of them. */
const documents = new Map<string, Tracked>();
let openId: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** From now on, stores the open scene after every finished edit, and never during a gesture. */
export function startAutosave(): void {
  track(useDocument.getState());
  useDocument.subscribe(track);
  useView.subscribe(({ navigating }, before) => before.navigating && !navigating && track(useDocument.getState()));
  document.addEventListener('visibilitychange', flushAutosave);
  addEventListener('beforeunload', (event) => {
    const atRisk = [...documents].some(
      ([id, { latest, stored }]) => editedDocuments.has(id) && !(stored && sameButForPose(latest, stored)),
    );
    flushAutosave();
    if (atRisk) event.preventDefault();
  });
}

function track({ scene, documentId, gesture }: DocumentState): void {
  if (gesture) return;
  const tracked = documents.get(documentId) ?? { asOpened: scene, latest: scene };
  const switched = documentId !== openId;
  const edited = !switched && !sameButForPose(scene, tracked.latest);
  if (!switched && !edited && (scene === tracked.latest || useView.getState().navigating)) return;

  documents.set(documentId, tracked);
  tracked.latest = scene;
  // Even if it is unchanged: a document that was left may have been deleted from storage since.
  tracked.sent = undefined;
  if (edited) editedDocuments.add(documentId);
  if (switched) {
    openId = documentId;
    useAutosave.setState({ asOpened: tracked.asOpened });
    rememberOpen(documentId);
    void claimDocument(documentId).then(pruneRecent);
  }
  clearTimeout(timer);
  if (switched || edited) flushAutosave();
  else timer = setTimeout(flushAutosave, CAMERA_PAUSE_MS);
  showStatus();
}

function sameButForPose(a: Scene, b: Scene): boolean {
  const { position, target } = b.camera;
  return shallow({ ...a, camera: b.camera }, b) && shallow({ ...a.camera, position, target }, b.camera);
}

/** A scene that was only looked at, and has been left, is not worth a warning or another try. */
const matters = (id: string): boolean => id === openId || editedDocuments.has(id);

/** Hands storage whatever is waiting, and whatever it has refused before. */
export function flushAutosave(): void {
  for (const [id, tracked] of documents) {
    if (tracked.sent !== tracked.latest && (matters(id) || !tracked.failure)) void store(id, tracked);
  }
}

async function store(id: string, tracked: Tracked): Promise<void> {
  const scene = tracked.latest;
  tracked.sent = scene;
  try {
    const entry = { id, name: scene.name, savedAt: Date.now(), edited: editedDocuments.has(id) };
    await putEntry('documents', entry, { pieces: splitScene(scene), assets: scene.assets });
    Object.assign(tracked, { stored: scene, failure: undefined });
  } catch (failure) {
    Object.assign(tracked, { sent: undefined, failure });
  }
  showStatus();
}

function showStatus(): void {
  const watched = [...documents].flatMap(([id, tracked]) => (matters(id) ? [tracked] : []));
  const failure = watched.find((tracked) => tracked.failure)?.failure;
  const status = failure ? 'failed' : watched.every(({ latest, stored }) => latest === stored) ? 'saved' : 'saving';
  const before = useAutosave.getState().status;
  if (status === before) return;
  useAutosave.setState({ status });
  if (before === 'failed') dismissNotice(NOTICE_ID);
  if (failure) {
    notify({
      id: NOTICE_ID,
      tone: 'warning',
      title: 'Autosave is not working',
      detail: `${storageFault(failure)} A reload would lose your edits, so save to a file.`,
      action: { label: 'Save to a file', run: saveSceneFile },
    });
  }
}

export function storageFault(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return 'This browser’s storage is full. Deleting recent scenes frees some.';
  if (name === 'VersionError') return 'A newer version of Shadowscope has taken over this browser’s storage.';
  return 'This browser denies the page its storage.';
}

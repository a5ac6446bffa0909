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

const documents = new Map<string, { asOpened: Scene; latest: Scene }>();
/** The ids whose latest scene is not stored yet. */
const unstored = new Set<string>();
let writing = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** From now on, stores the open scene after every finished edit, and never during a gesture. */
export function startAutosave(): void {
  track(useDocument.getState());
  useDocument.subscribe(track);
  useView.subscribe(({ navigating }, before) => before.navigating && !navigating && track(useDocument.getState()));
  document.addEventListener('visibilitychange', () => void flush());
  addEventListener('beforeunload', (event) => {
    const atRisk =
      (writing || useAutosave.getState().status === 'failed') && [...unstored].some((id) => editedDocuments.has(id));
    void flush();
    if (atRisk) event.preventDefault();
  });
}

function track({ scene, documentId, gesture }: DocumentState): void {
  if (gesture) return;
  const known = documents.get(documentId);
  const asOpened = known?.asOpened ?? scene;
  const switched = asOpened !== useAutosave.getState().asOpened || !known;
  const changed = !!known && !sameButForPose(scene, known.latest);
  if (!switched && (scene === known.latest || (!changed && useView.getState().navigating))) return;

  documents.set(documentId, { asOpened, latest: scene });
  unstored.add(documentId);
  if (changed) editedDocuments.add(documentId);
  if (switched) {
    useAutosave.setState({ asOpened });
    rememberOpen(documentId);
    void claimDocument(documentId).then(pruneRecent);
  }
  if (useAutosave.getState().status === 'saved') useAutosave.setState({ status: 'saving' });
  clearTimeout(timer);
  if (switched || changed) void flush();
  else timer = setTimeout(flush, CAMERA_PAUSE_MS);
}

function sameButForPose(a: Scene, b: Scene): boolean {
  const { position, target } = b.camera;
  return shallow({ ...a, camera: b.camera }, b) && shallow({ ...a.camera, position, target }, b.camera);
}

/** Stores what is waiting, one document at a time. What fails stays waiting, and is tried again with the next edit. */
async function flush(): Promise<void> {
  if (writing || unstored.size === 0) return;
  writing = true;
  let failure: unknown;
  // The loop also reaches an id that is added again while it runs.
  for (const id of unstored) {
    const scene = documents.get(id)?.latest as Scene;
    try {
      const entry = { id, name: scene.name, savedAt: Date.now(), edited: editedDocuments.has(id) };
      await putEntry('documents', entry, { pieces: splitScene(scene), assets: scene.assets });
      unstored.delete(id);
      if (documents.get(id)?.latest !== scene) unstored.add(id);
    } catch (error) {
      // A scene that was only looked at, and has been left, is not worth a warning.
      if (editedDocuments.has(id) || id === useDocument.getState().documentId) failure = error;
      else unstored.delete(id);
    }
  }
  writing = false;
  report(failure);
}

function report(failure: unknown): void {
  const wasFailing = useAutosave.getState().status === 'failed';
  useAutosave.setState({ status: failure ? 'failed' : 'saved' });
  if (!failure) dismissNotice(NOTICE_ID);
  else if (!wasFailing) {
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

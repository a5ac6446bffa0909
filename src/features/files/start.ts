import { decodeLink, isSceneLink, SAMPLES } from '../../../engine/index.ts';
import { showOpenError, showWarnings } from '../../editor/dialogs.ts';
import { openScene, startDocument } from '../../editor/document.ts';
import { startAutosave } from '../../storage/autosave.ts';
import { lastOpen, restoreEntry, sceneTitle } from '../../storage/recent.ts';
import { loadLink, pairingInAddress } from '../link/index.ts';

/** Opens the page's first scene, and then the link in its address, if any. A window that a page has opened starts empty, for that page's scene. */
export async function startFiles(): Promise<void> {
  const pairing = pairingInAddress();
  if (pairing) {
    startAutosave();
    (await loadLink()).offerPairing(pairing);
    return;
  }
  // Where storage is denied, the first autosave says so.
  const entry = await lastOpen().catch(() => undefined);
  const openSample = (): void => startDocument(SAMPLES[0].create());
  if (!entry) openSample();
  else {
    await restoreEntry(entry.id, startDocument).catch((error) => {
      openSample();
      showOpenError(`the autosave of ${sceneTitle(entry)}`, error);
    });
  }
  // Before autosave starts, so that the scene which the link replaces is neither locked nor copied.
  openLink();
  startAutosave();
  addEventListener('hashchange', openLink);
}

function openLink(): void {
  const { hash, pathname, search } = location;
  if (!isSceneLink(hash)) return;
  // Left in the address, the link would be opened again over the user's edits at each reload.
  history.replaceState(null, '', pathname + search);
  try {
    const { scene, warnings } = decodeLink(hash);
    openScene(scene, 'Open link');
    showWarnings('the link', warnings);
  } catch (error) {
    showOpenError('the link', error);
  }
}

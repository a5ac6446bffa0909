// What other features may use. The link's own code loads only when a page is paired, or its panel is shown.
import { useDocument } from '../../editor/document.ts';
import { useLink } from './store.ts';

export { pairingInAddress } from './pairing.ts';

export const loadLink = (): Promise<typeof import('./link.ts')> => import('./link.ts');

/** A PNG of what the linked page draws, if the open scene is that page's. */
export async function pagePicture(): Promise<Uint8Array | undefined> {
  if (useLink.getState().documentId !== useDocument.getState().documentId) return undefined;
  return (await (await loadLink()).takePagePicture()) ?? useLink.getState().reading?.picture;
}

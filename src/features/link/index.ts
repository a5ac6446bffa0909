// What other features may use. The link's own code loads only when a page is paired, or its panel is shown.
import { useDocument } from '../../editor/document.ts';
import { useLink } from './store.ts';

export { pairingInAddress } from './pairing.ts';

export const loadLink = (): Promise<typeof import('./link.ts')> => import('./link.ts');

/** The PNG that the linked page last gave, if the open scene is that page's. */
export function pagePicture(): Uint8Array | undefined {
  const { documentId, reading } = useLink.getState();
  return documentId === useDocument.getState().documentId ? reading?.picture : undefined;
}

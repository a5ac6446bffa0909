import { dequal } from 'dequal';
import { type Asset, assetReference, checkImage, InputError } from '../../../../engine/index.ts';
import { beginGesture, edit, endGesture } from '../../../editor/document.ts';
import { notifyError } from '../../../editor/notices.ts';
import { getSelection } from '../../../editor/selection.ts';
import { decodeImage } from '../../../session/decodeImage.ts';

async function readImage(file: File): Promise<Asset> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const asset = { type: checkImage(bytes, file.name).type, name: file.name, bytes };
  const decoded = await decodeImage(asset).catch(() => {
    throw new InputError(`"${file.name}" is damaged: the browser cannot decode it.`);
  });
  decoded.close();
  return asset;
}

/** Adds an image to the scene and hands it to a field's `choose`, as one undo step. */
export async function importImage(file: File, choose: (reference: string) => void): Promise<void> {
  const selection = getSelection();
  try {
    const asset = await readImage(file);
    // The inspector reuses its form, so the field would now write to another item.
    if (!dequal(getSelection(), selection))
      throw new InputError(`The selection changed while "${file.name}" was being read. Import it again.`);
    const reference = assetReference(asset.bytes);
    beginGesture();
    edit('Import image', (scene) => ({ ...scene, assets: { [reference]: asset, ...scene.assets } }));
    choose(reference);
    endGesture();
  } catch (error) {
    notifyError('The image could not be used', error);
  }
}

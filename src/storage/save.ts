import { serializeScene } from '../../engine/index.ts';
import { getScene } from '../editor/document.ts';
import { notifyError } from '../editor/notices.ts';

/** Long enough for any browser to have started reading the download. */
const REVOKE_MS = 60_000;

/** The open scene's name, without characters that file systems refuse, followed by `ending`. */
export function fileNameFor(ending: string): string {
  const words = getScene().name.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['scene'];
  return [...words.join('-')].slice(0, 60).join('') + ending;
}

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_MS);
}

/** Needs neither storage, the network nor a GPU. */
export function saveSceneFile(): void {
  try {
    download(fileNameFor('.shadowscope.json'), serializeScene(getScene()));
  } catch (error) {
    notifyError('Could not save the scene', error);
  }
}

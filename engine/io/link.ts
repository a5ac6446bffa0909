import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { deflateSync, inflateSync } from 'fflate';
import { fromUint8Array, toUint8Array } from 'js-base64';
import { withoutPose } from '../scene/animation/evaluate.ts';
import { InputError } from '../scene/inputError.ts';
import type { Scene } from '../scene/schema.ts';
import { formatBytes, listNames } from '../text/format.ts';
import { usedAssets } from './scene/assets.ts';
import { type ParsedScene, parseScene } from './scene/parse.ts';
import { tidyScene } from './scene/serialize.ts';

const PREFIX = '#scene=';
const LINK_VERSION = 1;
const MAX_CHARACTERS = 64_000;
const MAX_UNPACKED_BYTES = 2 ** 21;
const ALTERNATIVE = 'Send the saved scene or a bug report instead.';

/** Chat programs cut long links short, and Deflate alone would not always notice. */
const checksum = (bytes: Uint8Array): string => bytesToHex(sha256(bytes)).slice(0, 8);

export const isSceneLink = (fragment: string): boolean => fragment.startsWith(PREFIX);

/** The URL fragment that holds a scene: `#scene=VERSION.CHECKSUM.DATA`. Throws an `InputError` if it cannot. */
export function encodeLink(scene: Scene): string {
  const imported = Object.values(usedAssets(scene)).map(({ name, type }) => name || type);
  if (imported.length > 0) {
    throw new InputError(
      `A link cannot hold imported assets, and this scene uses ${listNames(imported)}. ${ALTERNATIVE}`,
    );
  }
  const json = new TextEncoder().encode(JSON.stringify(tidyScene(withoutPose(scene))));
  if (json.length > MAX_UNPACKED_BYTES) throw tooLarge();
  const fragment = `${PREFIX}${LINK_VERSION}.${checksum(json)}.${fromUint8Array(deflateSync(json, { level: 9 }), true)}`;
  if (fragment.length > MAX_CHARACTERS) throw tooLarge();
  return fragment;
}

/** Reads what `encodeLink` wrote. Throws an `InputError` for anything else. */
export function decodeLink(fragment: string): ParsedScene {
  if (fragment.length > MAX_CHARACTERS) throw tooLarge();
  const [version, sum, data = ''] = fragment.slice(PREFIX.length).split('.');
  if (/^\d+$/.test(version) && Number(version) > LINK_VERSION) {
    throw new InputError('This link is from a newer version of Shadowscope. Update Shadowscope to open it.');
  }
  const json = isSceneLink(fragment) && version === String(LINK_VERSION) ? unpack(data) : null;
  if (json && json.length > MAX_UNPACKED_BYTES) throw tooLarge();
  if (!json || checksum(json) !== sum) {
    throw new InputError('The link is damaged or cut short. Check that all of it was copied.');
  }
  return parseScene(json);
}

/** Stops one byte past the limit, which tells a scene that is too large from one that just fits. */
function unpack(data: string): Uint8Array | null {
  try {
    return inflateSync(toUint8Array(data), { out: new Uint8Array(MAX_UNPACKED_BYTES + 1) });
  } catch {
    return null;
  }
}

function tooLarge(): InputError {
  const max = `${MAX_CHARACTERS.toLocaleString('en-GB')} characters, or ${formatBytes(MAX_UNPACKED_BYTES)} unpacked`;
  return new InputError(`The scene is too large for a link, which holds at most ${max}. ${ALTERNATIVE}`);
}

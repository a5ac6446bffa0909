import { strFromU8, type UnzipFileInfo, unzipSync } from 'fflate';
import { InputError } from '../scene/inputError.ts';
import { isSystemFile, normalizePath } from './folder.ts';
import { checkLimit } from './limits.ts';

const STORED = 0;
const DEFLATED = 8;

/** Whether the bytes start as a zip does, an empty one included. */
export function isZip(bytes: Uint8Array): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(strFromU8(bytes.subarray(0, 4), true));
}

/**
 * A zip's files by path, with "/" between folders. What macOS and Windows add is left out, and so is any path that
 * leads outside the zip. The limits are checked against its directory before anything is unpacked.
 */
export function unzip(bytes: Uint8Array, name: string): Map<string, Uint8Array> {
  checkLimit('fileBytes', bytes.length, `"${name}"`);
  let files = 0;
  let unpackedBytes = 0;
  const tally = (entry: UnzipFileInfo): boolean => {
    checkLimit('files', ++files, `"${name}"`);
    if (!pathOf(entry.name)) return false;
    if (entry.compression !== STORED && entry.compression !== DEFLATED) {
      throw new InputError(`"${name}" is encrypted, or compressed by a method other than Deflate. Unpack it first.`);
    }
    // Deflate never grows data by much, so the larger size also catches an entry that understates what it holds.
    const size = Math.max(entry.size, entry.originalSize);
    unpackedBytes += size;
    checkLimit('fileBytes', size, `"${entry.name}" in "${name}"`);
    checkLimit('unpackedBytes', unpackedBytes, `"${name}"`);
    return false;
  };

  try {
    unzipSync(bytes, { filter: tally, filenameDecoder });
    const entries = unzipSync(bytes, { filter: (entry) => !!pathOf(entry.name), filenameDecoder });
    return new Map(Object.entries(entries).map(([entry, content]) => [pathOf(entry), content]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`"${name}" cannot be unpacked: it is damaged, cut short or protected by a password.`);
  }
}

/** macOS writes names in UTF-8 without setting the flag that says so. */
const filenameDecoder = (bytes: Uint8Array): string => strFromU8(bytes);

/** Empty for an entry that is not wanted. */
function pathOf(entry: string): string {
  const path = /[/\\]$/.test(entry) ? null : normalizePath(entry);
  return path && !isSystemFile(path) ? path : '';
}

import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Folder } from '../engine/io/folder.ts';
import { checkLimit } from '../engine/io/limits.ts';
import { InputError } from '../engine/scene/inputError.ts';

/** Reports a file system error as bad input, such as "It cannot be read: permission denied." */
export function systemError(what: string, error: NodeJS.ErrnoException): InputError {
  return new InputError(`${what}: ${getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message}.`);
}

/**
 * A folder on disk. It lists only ordinary files and directories, and only those links that stay inside it, so a file
 * that names another can reach nothing else.
 */
export async function diskFolder(path: string): Promise<Folder> {
  const root = await realpath(path);
  const isInside = (real: string): boolean => real.startsWith(join(root, sep));
  const linkTarget = async (link: string): Promise<Awaited<ReturnType<typeof stat>> | null> =>
    isInside(await realpath(link)) ? stat(link) : null;
  return {
    async list(directory) {
      const names: string[] = [];
      for (const entry of await readdir(join(root, directory), { withFileTypes: true }).catch(() => [])) {
        const kind = entry.isSymbolicLink()
          ? await linkTarget(join(root, directory, entry.name)).catch(() => null)
          : entry;
        if (kind?.isFile()) names.push(entry.name);
        if (kind?.isDirectory()) names.push(`${entry.name}/`);
      }
      return names;
    },
    async read(file) {
      const unreadable = (error: Error): never => {
        throw systemError(`"${file}" cannot be read`, error);
      };
      const stats = await stat(join(root, file)).catch(unreadable);
      // A device has no size to check, and may never end.
      if (!stats.isFile() && !stats.isFIFO()) throw new InputError(`"${file}" is not a file.`);
      checkLimit('fileBytes', stats.size, `"${file}"`);
      const { buffer, byteOffset, length } = await readFile(join(root, file)).catch(unreadable);
      return new Uint8Array(buffer, byteOffset, length);
    },
  };
}

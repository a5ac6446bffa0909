import { checkLimit } from './limits.ts';

/** Files that are read on demand. Paths are relative to the folder, with "/" between their parts. */
export interface Folder {
  /** The names in one directory, `''` being the top. The name of a directory ends in "/". */
  list(directory: string): Promise<string[]>;
  /** Throws an `InputError` if the file cannot be read or is past the size limit. */
  read(path: string): Promise<Uint8Array>;
}

/** Files by path. A Blob is read only if it is needed. */
export type NamedFiles = ReadonlyMap<string, Uint8Array | Blob>;

export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** With its closing "/", or empty at the top. */
export const directoryOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** In lower case, without the dot. */
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';

/** Takes either slash and works out "." and "..". Null if the path climbs above where it starts. */
export function normalizePath(path: string): string | null {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === '..' && parts.pop() === undefined) return null;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** What macOS and Windows leave in folders and zips. */
export function isSystemFile(path: string): boolean {
  return /(^|\/)(__MACOSX(\/|$)|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/i.test(path);
}

export function folderOf(files: NamedFiles): Folder {
  checkLimit('files', files.size, 'The folder');
  const contents = new Map<string, Uint8Array | Blob>();
  const directories = new Map<string, Set<string>>();
  for (const [given, content] of files) {
    const path = normalizePath(given);
    if (!path || isSystemFile(path)) continue;
    contents.set(path, content);
    const names = path.split(/(?<=\/)/);
    checkLimit('nesting', names.length, 'The folder');
    let directory = '';
    for (const name of names) {
      directories.set(directory, (directories.get(directory) ?? new Set<string>()).add(name));
      directory += name;
    }
  }
  return {
    list: async (directory) => [...(directories.get(directory) ?? [])],
    async read(path) {
      const content = contents.get(path);
      if (!content) throw new Error(`"${path}" was never listed.`);
      checkLimit('fileBytes', 'size' in content ? content.size : content.length, `"${path}"`);
      return 'size' in content ? new Uint8Array(await content.arrayBuffer()) : content;
    },
  };
}

/** Every file's path, the shallowest first, until `max` files and directories have been seen. */
export async function listFiles(folder: Folder, max: number): Promise<string[]> {
  const paths: string[] = [];
  const directories = [''];
  for (const directory of directories) {
    if (paths.length + directories.length > max) break;
    for (const name of (await folder.list(directory)).sort()) {
      if (!isSystemFile(name)) (name.endsWith('/') ? directories : paths).push(directory + name);
    }
  }
  return paths;
}

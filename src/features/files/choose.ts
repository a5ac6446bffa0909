import { LIMITS } from '../../../engine/index.ts';
import { type Intent, openUserFiles } from './open.ts';

const describe = (names: string[]): string => (names.length === 1 ? names[0] : `${names.length} files`);

let input: HTMLInputElement | undefined;

/** Asks for files, or a folder, and opens them. Any kind may be chosen, since a model comes with its textures. */
export function pickFiles(folder = false, intent: Intent = 'open'): void {
  input?.remove();
  input = Object.assign(document.createElement('input'), {
    type: 'file',
    hidden: true,
    multiple: true,
    webkitdirectory: folder,
  });
  input.onchange = () => {
    const files = new Map([...(input?.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    const tops = new Set([...files.keys()].map((path) => path.split('/')[0]));
    if (files.size > 0) void openUserFiles(describe([...tops]), files, intent);
  };
  // Safari sends no change event to an input that is not in the document.
  document.body.append(input);
  input.click();
}

export function openDropped({ items }: DataTransfer): void {
  // A drop's items can be read only while its event lasts.
  const dropped = [...items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
  });
  if (dropped.length > 0) void openUserFiles(describe(dropped.map(({ name }) => name)), listDropped(dropped), 'drop');
}

async function listDropped(dropped: (File | FileSystemEntry)[]): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  for (const item of dropped) {
    // One file past the limit is enough to be refused.
    if (files.size > LIMITS.files) break;
    if (item instanceof File) files.set(item.name, item);
    else if (item.isFile)
      files.set(item.fullPath, await new Promise((ok, fail) => (item as FileSystemFileEntry).file(ok, fail)));
    else {
      // A directory is read in batches, until an empty one.
      const reader = (item as FileSystemDirectoryEntry).createReader();
      const next = (): Promise<FileSystemEntry[]> => new Promise((ok, fail) => reader.readEntries(ok, fail));
      for (let batch = await next(); batch.length > 0; batch = await next()) dropped.push(...batch);
    }
  }
  return files;
}

import { access, mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { extensionOf } from '../engine/io/folder.ts';
import { OPENABLE_EXTENSIONS } from '../engine/io/open.ts';
import type { RgbaImage } from '../engine/scene/assets.ts';
import { InputError } from '../engine/scene/inputError.ts';
import { systemError } from '../node/diskFolder.ts';

const OTHER_INPUTS = ['bin', 'mtl', 'png', 'jpg', 'jpeg', 'webp', 'bmp', 'tga', 'gif', 'exr'];

/** Whether a path is named like a scene, a model or an image, and not as one of `endings`. */
export function isMisnamed(path: string, ...endings: string[]): boolean {
  const ending = extensionOf(path);
  return !endings.includes(ending) && [...OPENABLE_EXTENSIONS, ...OTHER_INPUTS].includes(ending);
}

/** A parser for `--out`, so that swapped arguments cannot overwrite a scene or a model, and no file is misnamed. */
export function outPath(kind: string, ...endings: string[]): (path: string) => string {
  return (path) => {
    if (!isMisnamed(path, ...endings)) return path;
    throw new InvalidArgumentError(`${kind}, so give it a name that ends in .${endings.join(' or .')}.`);
  };
}

export const pngPath = outPath('The picture is a PNG', 'png');

const unwritable =
  (path: string) =>
  (error: Error): never => {
    throw systemError(`${path} cannot be written`, error);
  };

const isDirectory = async (path: string): Promise<boolean> => !!(await stat(path).catch(() => null))?.isDirectory();

/** Call it before the work, which can take minutes on the CPU. */
export async function checkWritable(path: string): Promise<void> {
  await access(dirname(path)).catch(unwritable(path));
  if (await isDirectory(path)) throw new InputError(`${path} cannot be written: it is a directory.`);
}

export function writeOut(path: string, content: string | Uint8Array): Promise<void> {
  return writeFile(path, content).catch(unwritable(path));
}

export async function writePng(path: string, picture: RgbaImage): Promise<void> {
  const { encodePng } = await import('../node/images.ts');
  await writeOut(path, await encodePng(picture));
}

/** A folder gets a picture named after each file. A shell's pattern may match one file or many, so one file may have a folder too. */
export async function picturePaths(out: string, files: string[]): Promise<string[]> {
  const isFolder = files.length > 1 || /[\\/]$/.test(out) || (await isDirectory(out));
  if (isFolder && isMisnamed(out)) throw new InputError('With several files, --out is a folder for their pictures.');
  if (!isFolder) {
    if (isMisnamed(out, 'png')) throw new InputError('The picture is a PNG, so give it a name that ends in .png.');
    await checkWritable(out);
    return [out];
  }
  await mkdir(out, { recursive: true }).catch(unwritable(out));
  const taken = new Set<string>();
  return files.map((file) => {
    const { name } = parse(resolve(file));
    let unique = name;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${name}-${copy}`;
    taken.add(unique.toLowerCase());
    return join(out, `${unique}.truth.png`);
  });
}

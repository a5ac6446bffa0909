import { InputError } from '../../scene/inputError.ts';
import { directoryOf, type Folder, fileName, listFiles, normalizePath } from '../folder.ts';
import { Tally } from '../limits.ts';

/** How many of a folder's files are searched for one that is not where a model says. */
const MAX_SEARCHED_FILES = 5000;
/** How many of the last parts of a path from another machine are tried beside the model. */
const MAX_PATH_SUFFIX = 4;

/**
 * Finds the files that a model names. It reads only what the folder itself lists, so no name in a model can reach a
 * URL or a file elsewhere.
 */
export class Resources {
  private readonly folder: Folder;
  private readonly listings = new Map<string, Promise<string[]>>();
  private allFiles: Promise<string[]> | undefined;
  private readonly tally = new Tally();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  /** The path of the file that `reference` means in the file at `from`. Throws an `InputError` that says why not. */
  async find(reference: string, from: string): Promise<string> {
    const spellings = [...new Set([unescaped(reference), reference])];
    const directory = directoryOf(from);
    for (const spelling of spellings) {
      const parts = spelling.split(/[/\\]/);
      const tails = Array.from({ length: MAX_PATH_SUFFIX }, (_, i) => parts.slice(i - MAX_PATH_SUFFIX).join('/'));
      for (const candidate of new Set([spelling, ...tails])) {
        const path = normalizePath(directory + candidate);
        const found = path && (await this.walk(path));
        if (found) return found;
      }
    }
    this.allFiles ??= listFiles(this.folder, MAX_SEARCHED_FILES);
    const files = await this.allFiles;
    for (const spelling of spellings) {
      const found = bestMatch(files, fileName(spelling.replaceAll('\\', '/')), fileName);
      if (found) return found;
    }
    if (/^[a-z][a-z\d+.-]+:\/\//i.test(reference)) throw new InputError('it is a URL, and those are never fetched');
    const isOutside = /^([a-z]:)?[/\\]/i.test(reference) || normalizePath(directory + spellings[0]) === null;
    throw new InputError(
      `it is not among the model’s files${isOutside ? ', and nothing outside their folder is read' : ''}`,
    );
  }

  async read(path: string): Promise<Uint8Array> {
    const bytes = await this.folder.read(path);
    this.tally.add('unpackedBytes', bytes.length);
    return bytes;
  }

  private async walk(path: string): Promise<string | undefined> {
    let found = '';
    for (const wanted of path.split(/(?<=\/)/)) {
      const listing = this.listings.get(found) ?? this.folder.list(found);
      this.listings.set(found, listing);
      const name = bestMatch(await listing, wanted);
      if (!name) return undefined;
      found += name;
    }
    return found;
  }
}

/** Decodes percent escapes. A name with an invalid escape is kept as it is. */
function unescaped(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}

const UNREADABLE = '\uFFFD';
const folded = (name: string): string => name.normalize('NFC').toLowerCase();
const asciiPattern = (name: string): string => folded(name).replace(/\P{ASCII}+/gu, '?');

/**
 * The exact name; else one in another letter case or Unicode form; else, where either was written in an old code page
 * and has letters that cannot be read, the only one that agrees in the rest.
 */
function bestMatch(
  items: readonly string[],
  wanted: string,
  nameOf = (item: string): string => item,
): string | undefined {
  const foldedWanted = folded(wanted);
  const match =
    items.find((item) => nameOf(item) === wanted) ?? items.find((item) => folded(nameOf(item)) === foldedWanted);
  if (match) return match;
  const alike = items.filter(
    (item) => (nameOf(item) + wanted).includes(UNREADABLE) && asciiPattern(nameOf(item)) === asciiPattern(wanted),
  );
  return alike.length === 1 ? alike[0] : undefined;
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The program that a setting names, by its path or on PATH. With no setting, the first of the usual names on PATH. */
export function findProgram(setting: string | undefined, names: string[]): string | undefined {
  if (setting && existsSync(setting)) return setting;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return (setting ? [setting] : names).flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

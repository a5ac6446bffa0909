import { InputError } from '../../scene/inputError.ts';
import { isObject, type JsonObject } from './read.ts';
import { quote } from './wording.ts';

export interface StoredFormat {
  /** What messages call it. */
  noun: string;
  format: string;
  version: number;
  /** By version: turns a document of that version into one of the next. Raising `version` needs one more. */
  migrations: Record<number, (older: JsonObject) => JsonObject>;
}

/** Checks a document's `format` and `version`, and brings it up to the current version. */
export function toCurrentVersion(value: unknown, { noun, format, version, migrations }: StoredFormat): JsonObject {
  if (!isObject(value) || typeof value.format !== 'string' || value.format.toLowerCase() !== format) {
    throw new InputError(`This is not a Shadowscope ${noun}: it needs "format": "${format}" at the top.`);
  }
  const found = value.version;
  if (typeof found !== 'number' || !Number.isInteger(found) || found < 1) {
    throw new InputError(`version is ${found === undefined ? 'missing' : quote(found)}, but must be ${version}.`);
  }
  if (found > version) {
    throw new InputError(
      `This ${noun} is from a newer version of Shadowscope: its format version is ${found}, and this release reads up to ${version}. Update Shadowscope to open it.`,
    );
  }
  let current = value;
  for (let from = found; from < version; from++) current = { ...migrations[from](current), version: from + 1 };
  return current;
}

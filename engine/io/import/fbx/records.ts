import { strFromU8, unzlibSync } from 'fflate';
import { InputError } from '../../../scene/inputError.ts';
import { checkLimit, Tally } from '../../limits.ts';

// Binary and text FBX both hold one tree of records. This file reads the tree, and knows nothing of what it means.

export type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;
export type Value = number | string | Numbers;

export interface FbxRecord {
  name: string;
  values: Value[];
  children: FbxRecord[];
}

const BINARY_MAGIC = 'Kaydara FBX Binary';
const HEADER_BYTES = 27;
/** FBX 2011. Earlier versions lay their objects out in another way. */
const OLDEST_VERSION = 7000;
/** From this version on, a binary record's sizes have 64 bits. */
const WIDE_VERSION = 7500;
const EXPORT_AGAIN = 'Export it again as FBX 2013 or later, or convert it with Autodesk’s FBX Converter.';

export const childOf = (record: FbxRecord | undefined, name: string): FbxRecord | undefined =>
  record?.children.find((child) => child.name === name);
export const childrenOf = (record: FbxRecord | undefined, name: string): FbxRecord[] =>
  record?.children.filter((child) => child.name === name) ?? [];
export const textOf = (record: FbxRecord | undefined, name: string): string => {
  const value = childOf(record, name)?.values[0];
  return typeof value === 'string' ? value : '';
};

/** The array that a child holds. Empty if there is none. */
export function numbersOf(record: FbxRecord | undefined, name: string): Numbers {
  const values = childOf(record, name)?.values ?? [];
  return typeof values[0] === 'object' ? values[0] : Float64Array.from(values, Number);
}

/** The record that holds the whole file. Throws an `InputError` for a file that is too old, damaged or past a limit. */
export function readRecords(bytes: Uint8Array, name: string): FbxRecord {
  const start = strFromU8(bytes.subarray(0, 4096), true);
  const binary = start.startsWith(BINARY_MAGIC) && bytes.length > HEADER_BYTES;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const bigEndian = binary && bytes[22] === 1;
  const version = binary ? view.getUint32(23, !bigEndian) : Number(/FBXVersion:\s*(\d+)/.exec(start)?.[1]);
  if (Number.isNaN(version)) throw new InputError(`"${name}" does not start as an FBX file does.`);
  if (version < OLDEST_VERSION) {
    const title = `FBX ${(version / 1000).toFixed(1)} (version ${version})`;
    throw new InputError(`"${name}" is ${title}, which is too old to read: 7.0 is the oldest. ${EXPORT_AGAIN}`);
  }
  if (bigEndian) throw new InputError(`"${name}" is a big-endian FBX file, which cannot be read. ${EXPORT_AGAIN}`);
  try {
    return binary ? new BinaryReader(view, version).readFile() : readText(strFromU8(bytes));
  } catch (error) {
    // A read past the end throws a RangeError, and the inflater throws errors of its own.
    throw error instanceof InputError ? error : new InputError(`"${name}" is damaged or cut short.`);
  }
}

const ARRAY_TYPES: Record<
  string,
  typeof Float64Array | typeof Float32Array | typeof Int32Array | typeof Uint8Array | typeof BigInt64Array
> = {
  d: Float64Array,
  f: Float32Array,
  i: Int32Array,
  l: BigInt64Array,
  b: Uint8Array,
  c: Uint8Array,
};

class BinaryReader {
  private at = HEADER_BYTES;
  private readonly tally = new Tally();
  private readonly view: DataView;
  private readonly wide: boolean;

  constructor(view: DataView, version: number) {
    this.view = view;
    this.wide = version >= WIDE_VERSION;
  }

  readFile(): FbxRecord {
    return { name: '', values: [], children: this.readList(Infinity, 1) };
  }

  /** A list ends at `end`, or with a record of zeros. */
  private readList(end: number, depth: number): FbxRecord[] {
    checkLimit('nesting', depth, 'The model');
    const records: FbxRecord[] = [];
    while (this.at < end) {
      const [ownEnd, count] = [this.size(), this.size(), this.size()];
      const name = strFromU8(this.bytes(this.bytes(1)[0]), true);
      if (ownEnd === 0 && name === '') break;
      this.tally.add('fbxRecords', 1 + count);
      const values = Array.from({ length: count }, () => this.readValue());
      records.push({ name, values, children: this.readList(ownEnd, depth + 1) });
    }
    return records;
  }

  private readValue(): Value {
    const { view } = this;
    const type = String.fromCharCode(this.bytes(1)[0]);
    switch (type) {
      case 'B':
      case 'C':
      case 'Z':
        return this.bytes(1)[0];
      case 'Y':
        return view.getInt16(this.skip(2), true);
      case 'I':
        return view.getInt32(this.skip(4), true);
      case 'F':
        return view.getFloat32(this.skip(4), true);
      case 'D':
        return view.getFloat64(this.skip(8), true);
      case 'L':
        return Number(view.getBigInt64(this.skip(8), true));
      case 'S':
        return strFromU8(this.bytes(this.uint32()));
      case 'R':
        return this.bytes(this.uint32());
      default:
        return this.readArray(type);
    }
  }

  private readArray(type: string): Numbers {
    const Storage = ARRAY_TYPES[type];
    const [length, zipped] = [this.uint32() * Storage.BYTES_PER_ELEMENT, this.uint32()];
    const stored = this.bytes(this.uint32());
    this.tally.add('unpackedBytes', length);
    const out = new Uint8Array(length);
    if (zipped) unzlibSync(stored, { out });
    else out.set(stored);
    const values = new Storage(out.buffer);
    return values instanceof BigInt64Array ? new Float64Array(values.length).map((_, i) => Number(values[i])) : values;
  }

  /** Returns where the skipped bytes start. */
  private skip(length: number): number {
    if (this.at + length > this.view.byteLength) throw new RangeError('Past the end of the file.');
    this.at += length;
    return this.at - length;
  }

  private bytes(length: number): Uint8Array {
    return new Uint8Array(this.view.buffer, this.view.byteOffset + this.skip(length), length);
  }

  private uint32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  private size(): number {
    return this.wide ? Number(this.view.getBigUint64(this.skip(8), true)) : this.uint32();
  }
}

/** A comment, a quoted string, an array with its content, a record's name, a brace, or a bare value. */
const TOKEN = /;[^\n]*|"([^"]*)"|\*\d+\s*\{((?:[^};]+|;[^\n]*)*)(\}?)|([{}])|([^\s,;:{}"]+)(:?)/g;

function readText(text: string): FbxRecord {
  const tally = new Tally();
  const open: FbxRecord[] = [{ name: '', values: [], children: [] }];
  let current = open[0];
  for (const [, quoted, list, listEnd, brace, word, colon] of text.matchAll(TOKEN)) {
    tally.add('fbxRecords');
    if (colon) {
      current = { name: word, values: [], children: [] };
      open[open.length - 1].children.push(current);
    } else if (brace === '{') checkLimit('nesting', open.push(current), 'The model');
    else if (brace) open.pop();
    else if (quoted !== undefined) current.values.push(quoted.replaceAll('&quot;', '"'));
    else if (listEnd) current.values.push(readList(list, tally));
    else if (word) current.values.push(Number.isNaN(Number(word)) ? word : Number(word));
  }
  if (open.length !== 1) throw new RangeError('The braces do not match.');
  return open[0];
}

/** An array's stated length may be false, so its commas are counted. */
function readList(content: string, tally: Tally): Float64Array {
  const list = content.replace(/;[^\n]*/g, '').replace(/^\s*a:/, '');
  let length = list.trim() ? 1 : 0;
  for (let at = list.indexOf(','); at >= 0; at = list.indexOf(',', at + 1)) length++;
  tally.add('unpackedBytes', length * 8);
  let start = 0;
  return new Float64Array(length).map(() => {
    const end = list.indexOf(',', start) + 1 || list.length + 1;
    const value = Number(list.slice(start, end - 1));
    start = end;
    return value;
  });
}

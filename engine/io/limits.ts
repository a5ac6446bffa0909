import { MAX_JOINTS, MAX_MORPH_TARGETS } from '../scene/animation/schema.ts';
import { type ImageHeader, readImageHeader } from '../scene/assets.ts';
import { InputError } from '../scene/inputError.ts';
import { MIB } from '../shadows/plan.ts';
import { formatBytes } from '../text/format.ts';

/** Well above real use. Past one, input is refused before it can exhaust memory or time. */
export const LIMITS = {
  /** Any one file. A text file must also fit a JavaScript string, which ends just under 512 MiB. */
  fileBytes: 500 * MIB,
  /** Everything in a zip, or all that a model's buffers and images decode to. */
  unpackedBytes: 1024 * MIB,
  /** In a zip or a folder. */
  files: 50_000,
  /** Levels of JSON, of a model's hierarchy, and of folders. */
  nesting: 256,
  /** Also the parts of a model's meshes. */
  entities: 250_000,
  lights: 4096,
  /** In a model. */
  materials: 20_000,
  /** Stored: a mesh counts once, however many entities share it. */
  triangles: 20_000_000,
  /** Stored. A JavaScript Map ends just above this. */
  vertices: 16_000_000,
  /** Every instance counts. */
  drawnTriangles: 2_000_000_000,
  clips: 4096,
  /** In all clips together. */
  tracks: 200_000,
  /** The times and values of all keys. */
  keyNumbers: 64_000_000,
  /** In one skin. */
  joints: MAX_JOINTS,
  /** Of one mesh. */
  morphTargets: MAX_MORPH_TARGETS,
  /** Of skinned and morphed meshes, which are posed one by one. Every instance counts. */
  posedVertices: 8_000_000,
  /** The records of an FBX file, and their values but those in arrays. */
  fbxRecords: 20_000_000,
  /** Characters in one line of an OBJ or MTL file. */
  lineLength: 1_000_000,
  /** Pixels along either side. */
  imageSide: 16_384,
  /** In one image that an import converts, which takes several whole copies of it. */
  convertedPixels: 8192 ** 2,
} as const;

const count = (amount: number): string => amount.toLocaleString('en-GB');

const WORDING: Record<keyof typeof LIMITS, (amount: number) => string> = {
  fileBytes: (amount) => `${formatBytes(amount)} in one file`,
  unpackedBytes: (amount) => `${formatBytes(amount)} once unpacked`,
  files: (amount) => `${count(amount)} files`,
  nesting: (amount) => `${count(amount)} levels of nesting`,
  entities: (amount) => `${count(amount)} entities`,
  lights: (amount) => `${count(amount)} lights`,
  materials: (amount) => `${count(amount)} materials`,
  triangles: (amount) => `${count(amount)} triangles`,
  vertices: (amount) => `${count(amount)} vertices`,
  drawnTriangles: (amount) => `${count(amount)} triangles, counting every instance`,
  clips: (amount) => `${count(amount)} animation clips`,
  tracks: (amount) => `${count(amount)} animation tracks`,
  keyNumbers: (amount) => `${count(amount)} numbers in its keyframes`,
  joints: (amount) => `${count(amount)} joints in one skin`,
  morphTargets: (amount) => `${count(amount)} morph targets in one mesh`,
  posedVertices: (amount) => `${count(amount)} skinned or morphed vertices, counting every instance`,
  fbxRecords: (amount) => `${count(amount)} records and values in an FBX file`,
  lineLength: (amount) => `${count(amount)} characters`,
  imageSide: (amount) => `${count(amount)} pixels a side`,
  convertedPixels: (amount) => `${count(amount)} pixels in an image that needs converting`,
};

/** Throws an `InputError` if `amount` is past a limit. `subject` starts the sentence, such as "The model". */
export function checkLimit(limit: keyof typeof LIMITS, amount: number, subject: string): void {
  if (amount > LIMITS[limit]) throw new InputError(`${subject} is past the limit of ${WORDING[limit](LIMITS[limit])}.`);
}

/** Running totals for a model, each checked against its limit. */
export class Tally {
  private readonly totals = new Map<keyof typeof LIMITS, number>();

  add(limit: keyof typeof LIMITS, amount = 1): void {
    const total = (this.totals.get(limit) ?? 0) + amount;
    checkLimit(limit, total, 'The model');
    this.totals.set(limit, total);
  }
}

/** Throws an `InputError` unless the header is that of a PNG, JPEG or WebP image within the limits. */
export function checkImage(bytes: Uint8Array, name: string): ImageHeader {
  checkLimit('fileBytes', bytes.length, `"${name}"`);
  const header = readImageHeader(bytes);
  if (!header) throw new InputError(`"${name}" is not a PNG, JPEG or WebP image.`);
  checkLimit('imageSide', Math.max(header.width, header.height), `"${name}", at ${header.width} × ${header.height},`);
  return header;
}

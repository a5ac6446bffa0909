import { strFromU8 } from 'fflate';
import { InputError } from '../../../scene/inputError.ts';

const HEADER_BYTES = 8;

/** Reads through the contents of one chunk of a .b3d file, and never past its end. */
export class Chunk {
  readonly tag: string;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly fileName: string;
  private at = 0;

  constructor(tag: string, bytes: Uint8Array, fileName: string) {
    this.tag = tag;
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.fileName = fileName;
  }

  get remaining(): number {
    return this.bytes.length - this.at;
  }

  damaged(why: string): InputError {
    return new InputError(`"${this.fileName}" is not a valid .b3d file: ${why}.`);
  }

  int(): number {
    return this.view.getInt32(this.advance(4), true);
  }

  /** An integer that counts something, from 0 to `max`. */
  count(what: string, max: number): number {
    const count = this.int();
    if (count < 0 || count > max) throw this.damaged(`it gives ${count} as the number of ${what}, not 0 to ${max}`);
    return count;
  }

  float(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  floats(count: number): number[] {
    return Array.from({ length: count }, () => this.float());
  }

  string(): string {
    const end = this.bytes.indexOf(0, this.at);
    const start = this.advance((end < 0 ? this.bytes.length : end) + 1 - this.at);
    return strFromU8(this.bytes.subarray(start, end));
  }

  /** The chunks that fill the rest of this one. */
  *children(): Generator<Chunk> {
    while (this.remaining >= HEADER_BYTES) {
      const tag = strFromU8(this.bytes.subarray(this.advance(4), this.at), true);
      const length = this.int();
      if (length < 0 || length > this.remaining) throw this.damaged('it is cut short, or a chunk has the wrong length');
      yield new Chunk(tag, this.bytes.subarray(this.advance(length), this.at), this.fileName);
    }
  }

  /** Returns the offset before the move. */
  private advance(bytes: number): number {
    if (bytes > this.remaining) throw this.damaged(`a ${this.tag} chunk ends in the middle of a value`);
    this.at += bytes;
    return this.at - bytes;
  }
}

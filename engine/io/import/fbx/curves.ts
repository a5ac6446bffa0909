import { childOf, type FbxRecord, numbersOf, textOf } from './records.ts';

export const TICKS_PER_SECOND = 46_186_158_000;

/** Bits of a key's `KeyAttrFlags`. */
const FLAGS = { constant: 0x2, cubic: 0x8, holdsNext: 0x100, weightedOut: 0x100_0000, weightedIn: 0x200_0000 };
/** A tangent's weight is a 16-bit share of this. */
const WEIGHT_SCALE = 9999;
const BISECTIONS = 24;

/** One animated number: keys joined by steps, straight lines or Bézier segments. It holds still outside its keys. */
export class FbxCurve {
  /** In seconds. */
  readonly times: Float64Array;
  /** The file asks it to go on past its keys, by repeating or by its slope. */
  readonly extrapolates: boolean;
  private readonly values: ArrayLike<number>;
  private readonly flags: ArrayLike<number>;
  /** Four a set of attributes: the slope out of a key, the slope into the next, and their two weights packed in one. */
  private readonly tangents: Float32Array;
  /** Each key's set of attributes. */
  private readonly sets: Int32Array;

  constructor(record: FbxRecord) {
    this.values = numbersOf(record, 'KeyValueFloat');
    this.times = Float64Array.from(
      numbersOf(record, 'KeyTime').subarray(0, this.values.length),
      (ticks) => ticks / TICKS_PER_SECOND,
    );
    this.flags = numbersOf(record, 'KeyAttrFlags');
    // Text files write the floats' bits as whole numbers.
    const stored = numbersOf(record, 'KeyAttrDataFloat');
    const asBits = stored instanceof Float64Array && stored.every(Number.isInteger);
    this.tangents = asBits ? new Float32Array(Int32Array.from(stored).buffer) : Float32Array.from(stored);
    this.sets = new Int32Array(this.times.length);
    let first = 0;
    numbersOf(record, 'KeyAttrRefCount').forEach((count: number, set: number) => {
      this.sets.fill(set, first, first + Math.max(count, 0));
      first += Math.max(count, 0);
    });
    this.extrapolates = ['Pre-Extrapolation', 'Post-Extrapolation'].some(
      (name) => childOf(record, name) && textOf(childOf(record, name), 'Type') !== 'C',
    );
  }

  /** The times at which it jumps. */
  get steps(): number[] {
    return [...this.times].filter(
      (_, key) =>
        key > 0 && this.flags[this.sets[key - 1]] & FLAGS.constant && this.values[key] !== this.values[key - 1],
    );
  }

  at(time: number): number {
    const { times, values } = this;
    let [key, next] = [0, times.length - 1];
    if (time <= times[0]) return values[0];
    if (time >= times[next]) return values[next];
    while (next - key > 1) {
      const middle = (key + next) >> 1;
      if (times[middle] <= time) key = middle;
      else next = middle;
    }
    const [from, to, span] = [values[key], values[next], times[next] - times[key]];
    const [share, set] = [(time - times[key]) / span, this.sets[key]];
    const flags = this.flags[set];
    if (flags & FLAGS.constant) return flags & FLAGS.holdsNext && share > 0 ? to : from;
    if (!(flags & FLAGS.cubic) || this.tangents.length < 4 * set + 4) return from + (to - from) * share;

    const [packedOut, packedIn] = new Uint16Array(this.tangents.buffer, 16 * set + 8, 2);
    const weightOut = flags & FLAGS.weightedOut ? packedOut / WEIGHT_SCALE : 1 / 3;
    const weightIn = flags & FLAGS.weightedIn ? packedIn / WEIGHT_SCALE : 1 / 3;
    let along = 0.5;
    for (let step = 2; step < BISECTIONS; step++)
      along += (bezier(0, weightOut, 1 - weightIn, 1, along) < share ? 1 : -1) * 2 ** -step;
    const [slopeOut, slopeIn] = this.tangents.subarray(4 * set);
    return share === 0
      ? from
      : bezier(from, from + slopeOut * span * weightOut, to - slopeIn * span * weightIn, to, along);
  }
}

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d;
}

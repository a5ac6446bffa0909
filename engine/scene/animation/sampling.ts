import type { Keys } from './keyframes.ts';

/** The last key at or before `time`, or the first. */
function keyBefore({ numbers, timesAt, count }: Keys, time: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (numbers[timesAt + middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Writes to `out` the value at `time`, by glTF's interpolation. It is held before the first key and after the last.
 * The values are quaternions if `turns` is set.
 */
export function sampleKeys(keys: Keys, turns: boolean, time: number, out: number[]): void {
  const { numbers, timesAt, width, interpolation } = keys;
  const cubic = interpolation === 'cubic';
  const stride = cubic ? width * 3 : width;
  const key = keyBefore(keys, time);
  const from = keys.valuesAt + key * stride + (cubic ? width : 0);
  const to = from + stride;
  const start = numbers[timesAt + key];
  const held = interpolation === 'step' || key === keys.count - 1 || time <= start;
  const span = held ? 0 : numbers[timesAt + key + 1] - start;
  const t = held ? 0 : (time - start) / span;
  if (!held && !cubic && turns) {
    slerp(numbers, from, to, t, out);
    return;
  }

  for (let i = 0; i < width; i++) {
    const value = numbers[from + i];
    if (held) out[i] = value;
    else if (!cubic) out[i] = value + (numbers[to + i] - value) * t;
    else {
      // A cubic Hermite spline, with tangents in units a second.
      const tangents = (t - 1) * numbers[from + width + i] + t * numbers[to - width + i];
      out[i] = value + (numbers[to + i] - value) * (t * t * (3 - 2 * t)) + span * t * (t - 1) * tangents;
    }
  }
}

/** Above this cosine of half the angle between two turns, they are blended in a straight line, as three.js does. */
const NEARLY_PARALLEL = 0.9995;

/** Spherical linear interpolation, the short way, of the quaternions at `a` and `b`. One of no length is no turn. */
function slerp(q: Keys['numbers'], a: number, b: number, t: number, out: number[]): void {
  const lengthA = Math.sqrt(dot4(q, a, a));
  const lengthB = Math.sqrt(dot4(q, b, b));
  if (lengthA === 0 || lengthB === 0) {
    const turnAt = (at: number, length: number) => (length === 0 ? [0, 0, 0, 1] : q.subarray(at, at + 4));
    slerp(Float64Array.of(...turnAt(a, lengthA), ...turnAt(b, lengthB)), 0, 4, t, out);
    return;
  }
  const cosine = dot4(q, a, b) / (lengthA * lengthB);
  let ofA = 1 - t;
  let ofB = t;
  if (Math.abs(cosine) < NEARLY_PARALLEL) {
    const angle = Math.acos(Math.abs(cosine));
    ofA = Math.sin(ofA * angle);
    ofB = Math.sin(ofB * angle);
  }
  const length = Math.sqrt(ofA * ofA + ofB * ofB + 2 * ofA * ofB * Math.abs(cosine));
  ofA /= length * lengthA;
  ofB /= length * (cosine < 0 ? -lengthB : lengthB);
  for (let i = 0; i < 4; i++) out[i] = q[a + i] * ofA + q[b + i] * ofB;
}

const dot4 = (q: Keys['numbers'], a: number, b: number): number =>
  q[a] * q[b] + q[a + 1] * q[b + 1] + q[a + 2] * q[b + 2] + q[a + 3] * q[b + 3];

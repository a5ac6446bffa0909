import { type Asset, type Assets, findAsset } from '../assets.ts';
import type { Clip, Track } from './schema.ts';

/** A track's keys. A cubic key has three runs of values, as in glTF: the tangent in, the value and the tangent out. */
export interface Curve {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** The bytes of a keyframes asset: each curve's times and then its values, as little-endian 32-bit floats. */
export function packCurves(curves: readonly Curve[]): { bytes: Uint8Array; places: NonNullable<Track['stored']>[] } {
  const floats = new Float32Array(curves.reduce((sum, { times, values }) => sum + times.length + values.length, 0));
  let end = 0;
  const places = curves.map(({ times, values }): [number, number, number] => {
    const first = end;
    floats.set(times, first);
    floats.set(values, first + times.length);
    end += times.length + values.length;
    return [first, times.length, values.length];
  });
  return { bytes: new Uint8Array(floats.buffer), places };
}

const floatViews = new WeakMap<Uint8Array, Float32Array>();

function floatsOf(bytes: Uint8Array): Float32Array {
  let floats = floatViews.get(bytes);
  if (!floats) {
    const { buffer, byteOffset, length } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    floats = new Float32Array(buffer, byteOffset, Math.floor(length / 4));
    floatViews.set(bytes, floats);
  }
  return floats;
}

/** It has no keys if the clip's asset lacks them. */
export function curveOf({ keyframes }: Clip, track: Track, assets: Assets): Curve {
  if (!track.stored) return track;
  const asset = keyframes ? findAsset(assets, keyframes) : undefined;
  const floats = asset?.type === 'keyframes' ? floatsOf(asset.bytes) : undefined;
  const [first, times, values] = track.stored;
  if (!floats || first + times + values > floats.length) return { times: [], values: [] };
  const middle = first + times;
  return { times: floats.subarray(first, middle), values: floats.subarray(middle, middle + values) };
}

const clipCurves = new WeakMap<Clip, { asset: Asset | undefined; curves: Curve[] }>();

/** By track. */
export function curvesOf(clip: Clip, assets: Assets): Curve[] {
  const asset = clip.keyframes ? findAsset(assets, clip.keyframes) : undefined;
  const known = clipCurves.get(clip);
  if (known && known.asset === asset) return known.curves;
  const curves = clip.tracks.map((track) => curveOf(clip, track, assets));
  clipCurves.set(clip, { asset, curves });
  return curves;
}

/** The time of its last key, in seconds. */
export function clipDuration(clip: Clip, assets: Assets): number {
  return curvesOf(clip, assets).reduce((longest, { times }) => Math.max(longest, times[times.length - 1] ?? 0), 0);
}

/** How many numbers make one value. */
export function valueWidth({ times, values }: Curve, interpolation: Track['interpolation']): number {
  return values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
}

/** The last key at or before `time`, or the first. */
function keyBefore(times: ArrayLike<number>, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The value at `time`, by glTF's interpolation. It is held before the first key and after the last. */
export function sampleCurve(curve: Curve, { interpolation, property }: Track, time: number): number[] {
  const { times, values } = curve;
  const width = valueWidth(curve, interpolation);
  const cubic = interpolation === 'cubic';
  const stride = cubic ? width * 3 : width;
  const key = keyBefore(times, time);
  const from = key * stride + (cubic ? width : 0);
  const to = from + stride;
  const held = interpolation === 'step' || key === times.length - 1 || time <= times[key];
  const span = held ? 0 : times[key + 1] - times[key];
  const t = held ? 0 : (time - times[key]) / span;
  if (!held && !cubic && property === 'rotation') return slerp(values, from, to, t);

  const sample: number[] = [];
  for (let i = 0; i < width; i++) {
    const value = values[from + i];
    if (held) sample.push(value);
    else if (!cubic) sample.push(value + (values[to + i] - value) * t);
    else {
      // A cubic Hermite spline, with tangents in units a second.
      const tangents = (t - 1) * values[from + width + i] + t * values[to - width + i];
      sample.push(value + (values[to + i] - value) * (t * t * (3 - 2 * t)) + span * t * (t - 1) * tangents);
    }
  }
  return sample;
}

/** Above this cosine of half the angle between two turns, they are blended in a straight line, as three.js does. */
const NEARLY_PARALLEL = 0.9995;

/** Spherical linear interpolation, the short way, of the quaternions at `a` and `b`. One of no length is no turn. */
function slerp(q: ArrayLike<number>, a: number, b: number, t: number): number[] {
  const lengthA = Math.sqrt(dot4(q, a, a));
  const lengthB = Math.sqrt(dot4(q, b, b));
  if (lengthA === 0) return slerp([0, 0, 0, 1, q[b], q[b + 1], q[b + 2], q[b + 3]], 0, 4, t);
  if (lengthB === 0) return slerp([q[a], q[a + 1], q[a + 2], q[a + 3], 0, 0, 0, 1], 0, 4, t);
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
  return [
    q[a] * ofA + q[b] * ofB,
    q[a + 1] * ofA + q[b + 1] * ofB,
    q[a + 2] * ofA + q[b + 2] * ofB,
    q[a + 3] * ofA + q[b + 3] * ofB,
  ];
}

const dot4 = (q: ArrayLike<number>, a: number, b: number): number =>
  q[a] * q[b] + q[a + 1] * q[b + 1] + q[a + 2] * q[b + 2] + q[a + 3] * q[b + 3];

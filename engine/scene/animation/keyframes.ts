import { Quaternion } from 'three';
import { type Assets, findAsset } from '../assets.ts';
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

/** The time of its last key, in seconds. */
export function clipDuration(clip: Clip, assets: Assets): number {
  return clip.tracks.reduce((longest, track) => {
    const { times } = curveOf(clip, track, assets);
    return Math.max(longest, times[times.length - 1] ?? 0);
  }, 0);
}

/** How many numbers make one value. */
export function valueWidth({ times, values }: Curve, interpolation: Track['interpolation']): number {
  return values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
}

/** The last key at or before `time`, or the first. */
function keyBefore(times: ArrayLike<number>, time: number): number {
  let [low, high] = [0, times.length - 1];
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
  const run = (key: number, part = 1): number[] => {
    const first = (cubic ? key * 3 + part : key) * width;
    const numbers = new Array<number>(width);
    for (let i = 0; i < width; i++) numbers[i] = values[first + i];
    return numbers;
  };
  const key = keyBefore(times, time);
  const from = run(key);
  if (interpolation === 'step' || key === times.length - 1 || time <= times[key]) return from;

  const to = run(key + 1);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  if (cubic) {
    // A cubic Hermite spline, with tangents in units a second.
    const [leaving, arriving] = [run(key, 2), run(key + 1, 0)];
    const eased = t * t * (3 - 2 * t);
    return from.map(
      (value, i) => value + (to[i] - value) * eased + span * t * (t - 1) * ((t - 1) * leaving[i] + t * arriving[i]),
    );
  }
  if (property !== 'rotation') return from.map((value, i) => value + (to[i] - value) * t);
  return new Quaternion().fromArray(from).normalize().slerp(new Quaternion().fromArray(to).normalize(), t).toArray();
}

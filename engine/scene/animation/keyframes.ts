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

function storedFloats({ keyframes }: Clip, assets: Assets): Float32Array | undefined {
  const asset = keyframes ? findAsset(assets, keyframes) : undefined;
  return asset?.type === 'keyframes' ? floatsOf(asset.bytes) : undefined;
}

/** It has no keys if the clip's asset lacks them. */
export function curveOf(clip: Clip, track: Track, assets: Assets): Curve {
  if (!track.stored) return track;
  const floats = storedFloats(clip, assets);
  const [first, times, values] = track.stored;
  if (!floats || first + times + values > floats.length) return { times: [], values: [] };
  const middle = first + times;
  return { times: floats.subarray(first, middle), values: floats.subarray(middle, middle + values) };
}

/** A curve as places in an array that it shares with the other tracks of its clip, so playing follows few pointers. */
export interface Keys {
  numbers: Float32Array | Float64Array;
  timesAt: number;
  valuesAt: number;
  count: number;
  /** How many numbers make one value. */
  width: number;
  interpolation: Track['interpolation'];
}

const clipKeys = new WeakMap<Clip, { floats: Float32Array | undefined; keys: Keys[] }>();

/** By track. Stored keys are read where they are, and typed ones are copied into one array. */
export function keysOf(clip: Clip, assets: Assets): Keys[] {
  const floats = storedFloats(clip, assets);
  const known = clipKeys.get(clip);
  if (known && known.floats === floats) return known.keys;
  const typed = new Float64Array(clip.tracks.reduce((sum, { times, values }) => sum + times.length + values.length, 0));
  const keys: Keys[] = [];
  let end = 0;
  for (const track of clip.tracks) {
    const { stored, interpolation } = track;
    const curve = curveOf(clip, track, assets);
    const count = curve.times.length;
    const [numbers, first] = stored && floats ? [floats, stored[0]] : [typed, end];
    if (!stored) {
      typed.set(curve.times, first);
      typed.set(curve.values, first + count);
      end += count + curve.values.length;
    }
    // Most tracks have the times of the one before, whose copy is then in the processor's cache.
    const last = keys.at(-1);
    const shared = last?.numbers === numbers && last.count === count && sameRuns(numbers, last.timesAt, first, count);
    const width = valueWidth(curve, interpolation);
    keys.push({
      numbers,
      timesAt: shared ? last.timesAt : first,
      valuesAt: first + count,
      count,
      width,
      interpolation,
    });
  }
  clipKeys.set(clip, { floats, keys });
  return keys;
}

function sameRuns(numbers: Keys['numbers'], a: number, b: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (numbers[a + i] !== numbers[b + i]) return false;
  return true;
}

/** The time of its last key, in seconds. */
export function clipDuration(clip: Clip, assets: Assets): number {
  let longest = 0;
  for (const { numbers, timesAt, count } of keysOf(clip, assets))
    if (count > 0) longest = Math.max(longest, numbers[timesAt + count - 1]);
  return longest;
}

/** How many numbers make one value. */
export function valueWidth({ times, values }: Curve, interpolation: Track['interpolation']): number {
  return values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
}

import { RADIANS } from '../../../engine/math/vectors.ts';
import type { Joint } from './skeleton.ts';

export const CLIP_SECONDS = 1;
export const KEYS_A_SECOND = 30;
export const STEPS_A_SECOND = 60;

/** A loop: its last key repeats its first. */
export interface Clip {
  times: number[];
  /** For each joint, a quaternion (x, y, z, w) a key. */
  rotations: number[][];
}

/** A stride on the spot, which begins `phase` seconds into the cycle. */
export function createClip(skeleton: Joint[], phase = 0): Clip {
  const times = Array.from({ length: CLIP_SECONDS * KEYS_A_SECOND + 1 }, (_, key) => key / KEYS_A_SECOND);
  const rotations = skeleton.map(({ motion: [bend, swing, lag] }) =>
    times.flatMap((time) => {
      const cycle = (360 * (time + phase)) / CLIP_SECONDS;
      const half = ((bend + swing * Math.sin((cycle + lag) * RADIANS)) * RADIANS) / 2;
      return [Math.sin(half), 0, 0, Math.cos(half)];
    }),
  );
  return { times, rotations };
}

/** Wraps a time, which may be negative, into the loop. */
export const looped = (seconds: number): number => seconds - CLIP_SECONDS * Math.floor(seconds / CLIP_SECONDS);

export const timeAt = (step: number): number => looped(step / STEPS_A_SECOND);

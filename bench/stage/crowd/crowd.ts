import { createBox, createFloor, FLOOR_TOP, type Geometry } from '../geometry.ts';
import { noise } from '../noise.ts';
import type { Placement } from '../placement.ts';
import { AMBIENT, type Setting, type StageLight } from '../setting.ts';
import { type Body, createBody } from './body.ts';
import { CLIP_SECONDS, type Clip, createClip, KEYS_A_SECOND } from './clip.ts';
import { createSkeleton, type Joint } from './skeleton.ts';

const SIDE = 10;
const SPACING = 1.8;
export const CHARACTERS = SIDE ** 2;
/** A ball in a character's space that holds every pose, for an engine that can be spared working out bounds. */
export const POSE_BOUNDS = { centre: [0, 0.95, 0] as const, radius: 1 };

export interface Character extends Placement {
  /** Seconds into the clip at time 0. It falls on a key, so a clip that starts there has the same keys. */
  phase: number;
}

export interface Crowd extends Setting {
  kind: 'crowd';
  floor: Geometry;
  skeleton: Joint[];
  body: Body;
  clip: Clip;
  characters: Character[];
}

/** Characters on a grid, all in view. They share a mesh and a clip, and each has its own heading and phase. */
export function createCrowd(lights: StageLight[]): Crowd {
  const skeleton = createSkeleton();
  const across = (cell: number): number => (cell - (SIDE - 1) / 2) * SPACING;
  const character = (_: unknown, i: number): Character => ({
    position: [across(i % SIDE), FLOOR_TOP, across(Math.floor(i / SIDE))],
    yaw: 360 * noise(i, 0),
    phase: Math.floor(CLIP_SECONDS * KEYS_A_SECOND * noise(i, 1)) / KEYS_A_SECOND,
  });
  return {
    kind: 'crowd',
    floor: createFloor(),
    box: createBox(),
    skeleton,
    body: createBody(skeleton),
    clip: createClip(skeleton),
    characters: Array.from({ length: CHARACTERS }, character),
    lights,
    ambient: AMBIENT,
    viewAt: () => ({ position: [0, 7, 18], target: [0, 1.5, 2] }),
  };
}

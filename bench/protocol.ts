import type { RgbaImage } from '../engine/scene/assets.ts';
import type { Spread } from './results/statistics.ts';
import type { SceneKind, SceneName } from './stage.ts';

export const RACED_WORK = ['drag', 'orbit', 'all', 'walk', 'animate'] as const;
export const WORK = [...RACED_WORK, 'main-pass', 'idle'] as const;
export type Work = (typeof WORK)[number];

export const WORK_BY_SCENE: Record<SceneKind, Work[]> = {
  spheres: ['drag', 'orbit', 'all', 'main-pass', 'idle'],
  level: ['drag', 'walk', 'main-pass', 'idle'],
  crowd: ['animate'],
};

/** One engine set-up on one scene. Each runs in its own process. */
export interface Heat {
  contestant: string;
  setUp: string;
  scene: SceneName;
  work: Work[];
  lights: string[];
  width: number;
  height: number;
  /** Each workload ends at whichever of these two comes first, but a walk takes all its frames. */
  frames: number;
  seconds: number;
  /** Where to save full-size pictures, if anywhere. */
  pictureFolder: string | null;
}

export interface Measurement {
  work: Work;
  frames: number;
  /** Milliseconds from the start of the edit until the engine's draw call returned. */
  cpu: Spread;
  /** Milliseconds from the start of the edit until the GPU finished. */
  total: Spread;
  /** Calls of `queue.submit` over all the measured frames. */
  submissions: number;
  /** Median GPU milliseconds by pass, where the contestant reports them. */
  passes: Record<string, number>;
  /** What the JavaScript heap and array buffers have grown by since before the engine started. */
  heapBytes: number;
  gpuBytes: number;
}

/** What a process sends back as each workload ends. */
export interface WorkReport {
  measurement: Measurement;
  thumbnail: RgbaImage;
}

export interface Result extends Measurement {
  contestant: string;
  scene: SceneName;
  /** The mean difference of its thumbnail from the first contestant's, in steps of 255. */
  pictureDifference: number;
}

/** A heat that did not finish, and why. The work that it did finish still counts. */
export interface Dropout {
  contestant: string;
  scene: SceneName;
  reason: string;
}

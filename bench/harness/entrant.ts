import type { Vec3 } from '../../engine/math/vectors.ts';
import type { StageLight, View } from '../stage/setting.ts';
import type { Stage } from '../stage.ts';

export interface Venue {
  gpu: GPU;
  canvas: HTMLCanvasElement;
  stage: Stage;
  setUp: string;
}

/** The edits that only one kind of scene has. */
export interface SceneEdits {
  /** Three numbers for each sphere. */
  moveCasters?(positions: Float32Array): void;
  /** Plays the crowd on to this time in its loop. */
  animate?(seconds: number): void;
}

/** An engine with the stage loaded. Each edit is made the way that engine's users would make it, and is timed. */
export interface Entrant extends SceneEdits {
  moveBox(position: Vec3): void;
  moveCamera(view: View): void;
  /** Makes an engine that keeps its picture draw it again. */
  discardPicture?(): void;
  /** Names the lights whose maps are not about to change, so that a tuned set-up can keep them. */
  keepMaps?(kept: (light: StageLight) => boolean): void;
  draw(): void;
  /** False while something that the picture needs is still loading or compiling. */
  ready?(): boolean;
  /** GPU milliseconds by pass, for each frame since the last call. */
  takePassTimes?(): Record<string, number>[];
}

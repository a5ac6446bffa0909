import type { Vec3 } from '../../engine/math/vectors.ts';
import type { Stage, StageLight } from '../stage.ts';

export interface Venue {
  gpu: GPU;
  canvas: HTMLCanvasElement;
  stage: Stage;
  setUp: string;
}

/** An engine with the stage loaded. Each edit is made the way that engine's users would make it, and is timed. */
export interface Entrant {
  moveBox(position: Vec3): void;
  /** The camera keeps looking at the origin. */
  moveCamera(position: Vec3): void;
  moveCasters(positions: Float32Array): void;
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

import type { Vec3 } from '../../engine/scene/fields.ts';
import type { Stage } from '../stage.ts';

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
  /** Looks from elsewhere while the cascades stay put, so that only the main pass is drawn. */
  moveView?(position: Vec3): void;
  /** Says whether only the camera is about to move, so that a tuned set-up can keep its spot and point maps. */
  keepLocalMaps?(keep: boolean): void;
  draw(): void;
  /** False while something that the picture needs is still loading or compiling. */
  ready?(): boolean;
  /** GPU milliseconds by pass, for each frame since the last call. */
  takePassTimes?(): Record<string, number>[];
}

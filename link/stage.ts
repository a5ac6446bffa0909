import type { FaultCode, StageSummary, Step, Write } from './protocol.ts';
import type { Recorder } from './recorder.ts';

/** Finds one engine's scenes. It is made before the page's own code runs, and only takes note until it is asked. */
export interface EngineWatcher {
  /** Whether the page has made a renderer or a scene with this engine. */
  found(): boolean;
  /** The scenes that have been drawn. Each keeps its identity. The code that reads them loads only now, and only if there are any. */
  stages(): Promise<Stage[]>;
}

/** The page's own objects behind a write's handle, as they were given to the recorder. */
export interface Subject {
  /** Undefined for the settings, the camera, and a fault of the whole scene. */
  owner: object | undefined;
  /** An instance's index, or −1. */
  index: number;
}

export interface Cure {
  steps: Step[];
  undo(): void;
}

/** A page set up to show one light at a time, in sRGB, with no tone mapping, fog or post-processing. */
export interface Rig {
  /** Where the output is not sRGB: the power that makes it linear. */
  gamma?: number;
  /**
   * Draws to the whole canvas at once, with every other light dark. The light is made white, and about as bright as
   * brings a white surface to 0.6. With no light, it draws what remains, which is subtracted from the other pictures.
   */
  draw(light: object | undefined, shadows: boolean): void;
  restore(): void;
}

/** One scene on one canvas, in one engine. */
export interface Stage {
  readonly canvas: HTMLCanvasElement;
  /** When the page last drew it, by `performance.now()`. */
  readonly drawnAt: number;
  summary(): StageSummary;
  /** Tells the recorder the scene as it was last drawn, or written to. */
  read(out: Recorder): void;
  /** Returns null, and changes nothing, unless the property is a known one. A `read` straight after shows the change. */
  write(write: Write, subject: Subject): Step[] | null;
  /** Returns null if it cannot be cured from outside the page's code. */
  cure(code: FaultCode, subject: Subject): Cure | null;
  /** Draws the page's last frame again, so that a page which draws rarely shows a change. The canvas is read straight after. */
  redraw(): void | Promise<void>;
  /** Resolves once any shaders that the rig needs are ready. */
  rig(): Promise<Rig>;
}

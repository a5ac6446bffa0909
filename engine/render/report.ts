import type { ShaderProblem } from '../shaders/custom/manifest.ts';
import type { LedgerSnapshot } from '../shadows/ledger.ts';
import type { MapSize, Plan, ShadowView } from '../shadows/plan.ts';

export type RedrawReason = 'allocated' | 'light-changed' | 'cascade-refitted' | 'caster-changed' | 'scene-changed';

export interface LayerReport extends ShadowView {
  /** Null until the layer is first drawn. */
  lastRedraw: {
    frame: number;
    reason: RedrawReason;
    /** For `caster-changed`, one of the casters that did. */
    entityId: string | null;
    /** The part of the layer that was drawn again, from 0 to 1. */
    share: number;
    casters: number;
  } | null;
}

/** A planned source as the GPU holds it now. */
export interface SourceReport extends MapSize {
  lightId: string;
  /** Its source index: its place in rank order. */
  slot: number;
  /** `waiting` for retiring maps to free bytes; `refused` by the device at every size. Neither has a map or a size. */
  state: 'queued' | 'live' | 'waiting' | 'refused';
  bytes: number;
  /** Its cascades or faces as last drawn. A new map has none until a frame has drawn into it. */
  views: LayerReport[];
}

export interface FrameStats {
  draws: number;
  shadowDraws: number;
  triangles: number;
  layersRedrawn: number;
  /** The part of the picture that was drawn again, from 0 to 1. */
  pictureShare: number;
  cpuMs: number;
}

/** Measured once the GPU has finished a frame. */
export interface FrameTiming {
  frame: number;
  /** From the start of `render` until the GPU finished. */
  totalMs: number;
  /** Empty where the adapter has no timestamps. Shadow passes are summed by source and carry its light's id. */
  passes: { name: string; lightId: string | null; ms: number }[];
}

export interface FrameReport {
  frame: number;
  width: number;
  height: number;
  plan: Plan;
  sources: SourceReport[];
  ledger: LedgerSnapshot;
  /** Of the latest frame that gave the GPU work. */
  stats: FrameStats;
  /** Whether this call gave the GPU any work. */
  submitted: boolean;
  /** The picture shows the scene, the maps equal the plan, and nothing is loading, compiling or retiring. */
  settled: boolean;
  /** The same, except that work which the picture does not need may still be going on. */
  complete: boolean;
  /** Refused allocations, images that do not decode, and the like, as sentences. */
  warnings: string[];
  /** By shader id. A shader with problems keeps drawing its last good version. */
  shaderProblems: Map<string, ShaderProblem[]>;
}

/** A frame's warnings and shader problems, a line each. */
export function frameProblems({ warnings, shaderProblems }: FrameReport): string[] {
  const inShaders = [...shaderProblems].flatMap(([id, problems]) =>
    problems.map(({ part, line, message }) => `Shader "${id}", ${part} line ${line}: ${message}`),
  );
  return [...warnings, ...inShaders];
}

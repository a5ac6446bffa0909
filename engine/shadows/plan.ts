import type { Bounds } from '../math/bounds.ts';
import type { Frustum } from '../math/frustum.ts';
import type { Rect } from '../math/rect.ts';
import type { Mat4, Vec3 } from '../math/vectors.ts';
import type { SceneGraph } from '../scene/graph.ts';
import type { PosedScene } from '../scene/pose.ts';
import type { Entity } from '../scene/schema.ts';
import type { Diagnostic } from './diagnostics.ts';
import type { AdapterTier } from './tiers.ts';

export const MIB = 1024 * 1024;

/** The part of a scene that shadow rules read. `poseScene` gives it. */
export type ShadowScene = Pick<PosedScene, 'settings' | 'camera' | 'lights'>;

/** The two limits of an adapter that change a plan. */
export interface PlanLimits {
  maxSampledTexturesPerShaderStage: number;
  maxTextureDimension2D: number;
}

export const DEFAULT_LIMITS: PlanLimits = { maxSampledTexturesPerShaderStage: 48, maxTextureDimension2D: 8192 };

/** The picture's width over its height, where a plan is made without a picture. */
export const DEFAULT_ASPECT = 16 / 9;

export type OmitReason =
  | 'disabled'
  | 'beyond-first-eight'
  | 'original-mode'
  | 'camera-gate'
  | 'shadows-off'
  | 'needs-high-quality'
  | 'out-of-view'
  | 'no-slot'
  | 'over-limit'
  | 'over-budget'
  /** The engine has no shadow for this kind of light under these settings. */
  | 'unsupported';

/** The width in texels of each of a source's views, and how many it has. */
export interface MapSize {
  resolution: number;
  layers: number;
}

export interface LightVerdict extends MapSize {
  id: string;
  illuminates: boolean;
  status: 'admitted' | 'reduced' | 'omitted';
  /** From 1; null unless the light is a candidate. */
  rank: number | null;
  reason: OmitReason | null;
  bytes: number;
  /** What a candidate asked for, and the bytes that were left when its turn came. */
  request: (MapSize & { bytesLeft: number }) | null;
}

/** A depth texture array. It may serve one light, or be an atlas for many. */
export interface ShadowTexture {
  /** The same id and size from one plan to the next keep the texture, and what is drawn in it. */
  id: string;
  /** The sources that it holds, in rank order. */
  lightIds: string[];
  width: number;
  height: number;
  layers: number;
  /** As the rules count them, which need not be four a texel. */
  bytes: number;
  /** The engine's own textures, where several are stored in this one only because so few can be bound. */
  holds?: EngineTexture[];
}

/** One texture of the real engine. */
export interface EngineTexture extends Omit<ShadowTexture, 'holds'> {
  /** For each of `lightIds`, where its views are. Without it, the one light has each whole layer as a view. */
  views?: { layer: number; viewport: Rect }[][];
}

/** Where one view is stored. All of a source's views are in one texture. */
export interface ViewPlace {
  texture: string;
  layer: number;
  viewport: Rect;
  /**
   * For rules that draw into whole texels and look up in fractions of them: what was rounded off the viewport's x,
   * y and side.
   */
  rounding?: Vec3;
}

/** A flat face of a caster that is too narrow to be found in a map. Its plane passes through the middle of its box. */
export interface EdgeOnWall {
  normal: Vec3;
  bounds: Bounds;
}

/** A view as the rules fit it, before it is joined to its place. */
export interface FittedView extends Frustum {
  label: string;
  /** A cascade serves the camera's depths from `from` to `to`, and fades into the next from `fadeFrom`. */
  slice: { from: number; fadeFrom: number; to: number } | null;
  /** How many texels from a receiver's own position its lookup can read, with the filter and the biases. */
  reach: number;
  /** Casters from this depth to `near` are flattened onto the near plane. Without it, they cast nothing. */
  casterNear?: number;
  /** For an engine that biases casters before it flattens them: its own near plane. `near` is then before them all. */
  clampedAt?: number;
  /** Every caster is within its sides, so a point beyond them is rightly lit. */
  holdsAllCasters?: boolean;
  /** On a source's first view: those that its lookups keep clear of. */
  walls?: EdgeOnWall[];
}

/** A cascade, a spot light's map or a cube face. */
export interface ShadowView extends FittedView, ViewPlace {
  clipFromWorld: Mat4;
  /** A texel's longer side in metres; if perspective, at one metre along the axis. */
  texelSize: number;
}

/** What the rules decide without looking at any entity. */
export interface Allocation {
  budgetBytes: number;
  allocatedBytes: number;
  /** In scene order. */
  lights: LightVerdict[];
  /** The lights that got maps, in rank order. A light's place here is its source index. */
  sources: LightVerdict[];
  /** At most eight, in the order of their slots. */
  textures: ShadowTexture[];
  /** By source index. */
  places: ViewPlace[][];
}

/** A plan without its views. It stays the same while things only move. */
export interface Admission extends Allocation {
  limits: PlanLimits;
  tier: AdapterTier;
  /** `needed` and `present` are zero unless it is a matter of a limit. */
  diagnostics: (Diagnostic & { needed: number; present: number })[];
}

export interface Plan extends Admission {
  /** By source index. */
  views: ShadowView[][];
}

/** What views are fitted to, besides the scene's camera and lights. */
export interface Framing {
  /** The picture's width over its height. */
  aspect: number;
  /** The box about every caster. */
  casters: Bounds;
  /** The box about everything that is shown. Null where fog or particles take shadows, which they do anywhere. */
  receivers: Bounds | null;
  /** Where each entity is. `entities` is the graph's own list, which is a new array whenever anything has moved. */
  graph: SceneGraph;
  entities: readonly Entity[];
}

/** The `reach` of a view whose casters can shade any receiver: more texels than any map has. */
export const ANYWHERE = 1e6;

import type { Vec2, Vec3 } from '../../math/vectors.ts';
import type { MaterialType } from '../../scene/material.ts';
import type { SceneUnit } from '../../scene/units.ts';
import type { OmitReason } from '../../shadows/plan.ts';
import type { Cause, ProblemPoint } from '../../shadows/problems.ts';
import type { LookupSettings } from '../../shadows/rules/shadowRules.ts';
import type { MapTexel } from '../maps/texels.ts';
import type { Named } from '../sightings.ts';
import type { TruthMark } from '../truth/marks.ts';
import type { Finding } from './findings.ts';

/** Why a pixel is lit or dark. It is plain data, and `probe --json` prints it as it is. */
export interface PixelProbe {
  /** From the top left of a picture of this size. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** Where the pixel's ray starts. In an orthographic view each pixel has its own. */
  eye: Vec3;
  /** The picture's sRGB bytes, after fog, anti-aliasing and tone mapping. */
  shown: Vec3;
  /** Every length here is in this unit, whatever its name. */
  unit: SceneUnit;
  /** Null where the pixel shows the background. */
  surface: ProbedSurface | null;
  /** In scene order; none without a surface. */
  lights: ProbedLight[];
}

export interface ProbedSurface {
  entity: Named;
  /** As drawn, after any fallback. */
  material: MaterialType;
  position: Vec3;
  normal: Vec3;
  /** Along the axis of the camera that drives the shadows. */
  cameraDepth: number;
  /** Linear, before fog and anti-aliasing: the sum of `terms` and each light's contribution. */
  color: Vec3;
  terms: {
    emission: Vec3;
    ambient: Vec3;
    reflection: Vec3;
    /** What a raw shader does to the lights together that it does to none alone. */
    other: Vec3;
  };
  /** Whatever else bears on how the numbers are read, as sentences. */
  notes: string[];
}

export interface ProbedLight extends Named {
  finding: Finding;
  /** The pixel's entry in `Truth.marks` for this light. */
  mark: TruthMark;
  /** What the remedies are for. If the pixel is wrong, it is the mark. */
  cause: Cause | null;
  /** The finding, and the plan's verdict on the light, each as a sentence. */
  explanation: string;
  verdict: string;
  /** Why the plan gives it no map, if it does not. */
  reason: OmitReason | null;
  /** It is on, in the entity's list, in range and in front of the surface. */
  reaches: boolean;
  /** Range and cone together, and N·L. */
  falloff: number;
  facing: number;
  visibility: number;
  /** The exact ray's, or the coverage behind a cut-out finer than a texel. Null if the pixel is untested. */
  trueVisibility: number | null;
  /** The pixel as evidence for `cause`. */
  point: ProblemPoint;
  cookie: Vec3;
  factor: Vec3;
  /** Its part of the surface's colour, and that part's share of the luminance. */
  contribution: Vec3;
  share: number;
  /** What darkens most of the filter's taps. */
  caster: Named | null;
  /** The exact ray from the surface toward a light that reaches it. */
  ray: ProbedRay | null;
  /** The cascade or face that serves the point, then the next cascade where the two blend. */
  lookups: MapLookup[];
}

export interface ProbedRay {
  /** The light, or for a directional one, a point past the whole scene. */
  end: Vec3;
  /** The first caster on it; failing that, the first entity that does not cast, unless that only houses the light. */
  blocker: (Named & { casts: boolean; position: Vec3; distance: number }) | null;
}

export interface MapLookup extends LookupSettings {
  layer: number;
  label: string;
  /** Its share of the visibility. */
  weight: number;
  /** After the biases, in texels from the layer's top left. A texel's centre is at a half. */
  texel: Vec2;
  /** A texel's width at the receiver, in metres. */
  texelSize: number;
  /** After the biases: the depth that is compared, and the same along the layer's axis. */
  receiver: { depth: number; metres: number };
  stored: MapTexel;
  taps: FilterTap[];
}

/** One hardware comparison, which blends the four texels about its place. */
export interface FilterTap {
  texel: Vec2;
  weight: number;
  /** From 0 to 1. */
  lit: number;
  /** The receiver's depth, tilted to follow its plane, and that of the texel under the tap. */
  receiverDepth: number;
  storedDepth: number;
  caster: Named | null;
}

import type { Bounds } from '../math/bounds.ts';
import type { Vec3 } from '../math/vectors.ts';
import type { Material } from '../scene/material.ts';
import { partMaterial, type Scene } from '../scene/schema.ts';

/** Why a pixel differs from the truth. New causes go at the end: `TRUTH_MARKS` publishes this order. */
export const TRUTH_CAUSES = [
  'acne',
  'detached',
  'leak',
  'texels',
  'range',
  'no-map',
  'near',
  'side',
  'cut-out',
  'transparent',
  'normals',
  'step',
] as const;
export type TruthCause = (typeof TRUTH_CAUSES)[number];

/** The causes that a report lists: always the first five, and the others where they have pixels. */
export function listedCauses(...counts: Record<TruthCause, number>[]): TruthCause[] {
  return TRUTH_CAUSES.filter((cause, index) => index < 5 || counts.some((count) => count[cause] > 0));
}

export const CAUSE_NAMES: Record<TruthCause, string> = {
  acne: 'Acne',
  detached: 'Detached contact',
  leak: 'Leak',
  texels: 'Too few texels',
  range: 'Out of range',
  'no-map': 'No map',
  near: 'Near plane',
  side: 'Culled faces',
  'cut-out': 'Lost cut-out',
  transparent: 'Transparent caster',
  normals: 'Shading normals',
  step: 'Cascade step',
};

/** What each cause means under any rules. */
export const CAUSE_MEANINGS: Record<TruthCause, string> = {
  acne: 'Falsely dark: a surface shadows itself.',
  detached: 'Falsely lit: bias has moved the shadow off its caster.',
  leak: 'Falsely lit: the lookup slips past the caster.',
  texels: 'A coarse texel misplaces an edge, or misses a caster.',
  range: 'Falsely lit: no map reaches this far.',
  'no-map': 'Falsely lit: the light has no map.',
  near: 'Falsely lit: the caster is inside the near plane.',
  side: 'Falsely lit: the faces that would cast are culled.',
  'cut-out': 'The map draws a cut-out with the wrong coverage.',
  transparent: 'Falsely lit: the caster is too faint for its cut-off.',
  normals: 'The shading normals disagree with the geometry.',
  step: 'The shadow jumps where two cascades meet.',
};

/** Besides wrong pixels: edges that flicker, and the reasons why a light or its shadow is withheld from a point. */
export type Cause =
  | TruthCause
  | 'shimmer'
  /** Acne that `wallBesideAcne` finds. */
  | 'wall-foot'
  | 'texture-units'
  | 'cut-off'
  | 'out-of-range'
  | 'outside-cone'
  | 'not-listed'
  | 'receiver-flag'
  | 'caster-flag'
  | 'legacy-shader'
  | 'masked'
  | 'no-strength';

/** One point of a surface that shows a problem. Positions are in the world. */
export interface ProblemPoint {
  position: Vec3;
  /** Along the axis of the camera that drives the shadows. */
  cameraDepth: number;
  receiverId: string;
  /** What stands between the point and the light, with the part of its mesh and its alpha there if those are known. */
  blocker: { id: string; position: Vec3; part?: number; alpha?: number } | null;
  /** The width in metres of a texel there, or zero if no map was read. */
  texelSize: number;
}

/** Where a problem shows. */
export interface Evidence {
  /** An even sample of its pixels, never empty. */
  points: ProblemPoint[];
  /** The box about all of its pixels, and the greatest camera depth among them. */
  bounds: Bounds;
  furthest: number;
  /** The camera depth of the light's furthest true shadow in view, right or wrong. Null if one pixel alone was judged. */
  furthestShadow: number | null;
}

export interface Problem {
  lightId: string;
  /** `no-map` also stands for a map that is smaller than the light asked for. */
  cause: Cause;
  /** Absent where no pixel shows it, as when the plan alone is asked. */
  evidence?: Evidence;
  /** The width over the height of the picture that it shows in, if there is one. */
  aspect?: number;
}

export function blockerMaterial(
  { entities }: Scene,
  { id, part = 0 }: { id: string; part?: number },
): Material | undefined {
  const entity = entities.find((each) => each.id === id);
  return entity && partMaterial(entity, part);
}

/** Where most of the acne is a dark line along the foot of a lit wall: the id of one such wall. The judge blames no other solid for acne. */
export function wallBesideAcne(scene: Scene, { cause, evidence }: Problem): string | undefined {
  const points = cause === 'acne' ? (evidence?.points ?? []) : [];
  const walls = points.flatMap(({ blocker }) =>
    blocker && (blocker.alpha ?? 1) >= (blockerMaterial(scene, blocker)?.alphaCutoff ?? 0) ? blocker.id : [],
  );
  return 2 * walls.length > points.length ? walls[0] : undefined;
}

export function evidenceAt(point: ProblemPoint): Evidence {
  const { position, cameraDepth } = point;
  return { points: [point], bounds: { min: position, max: position }, furthest: cameraDepth, furthestShadow: null };
}

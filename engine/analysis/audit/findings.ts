import { type Bounds, boundsCentre } from '../../math/bounds.ts';
import { add, distance, normalized, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import type { RgbaImage } from '../../scene/assets.ts';
import type { Camera } from '../../scene/schema.ts';
import { explainVerdict } from '../../shadows/planner.ts';
import {
  CAUSE_NAMES,
  type Evidence,
  type Problem,
  type ProblemPoint,
  type TruthCause,
} from '../../shadows/problems.ts';
import { explainProblem } from '../../shadows/remedies.ts';
import { sampleEvidence } from '../truth/evidence.ts';
import { TRUTH_MARKS, WORD } from '../truth/marks.ts';
import type { ViewInHand } from './judgeViews.ts';
import type { Level } from './level.ts';
import type { Fault, Sight } from './merge.ts';
import { Tiling } from './patches.ts';
import type { Crossing } from './pops.ts';
import type { ViewScore } from './score.ts';
import type { AuditView } from './views.ts';

/** `pop` is a shadow that comes and goes as the camera moves. Its pixels are those of `no-map`. */
export type FindingCause = TruthCause | 'pop';

export const FINDING_NAMES: Record<FindingCause, string> = { ...CAUSE_NAMES, pop: 'Shadow pops' };

export interface AuditFinding {
  cause: FindingCause;
  /** What `findRemedies` takes, with the scene in `view`. */
  problem: Problem & { cause: TruthCause };
  explanation: string;
  /** A wrong point in the world, and the box about all of them. */
  position: Vec3;
  bounds: Bounds;
  /** The view that it is worst in, and its share of the pixels that are tested there. */
  view: AuditView;
  wrongPercent: number;
  wrongPixels: number;
  /** How many views show it. */
  seenIn: number;
  /** For a pop: two cameras a hair apart, with the shadow and without. */
  pop?: { with: Camera; without: Camera };
  /** The view as it is drawn, and this finding's pixels in it as indices into `TRUTH_MARKS`. */
  picture?: { image: RgbaImage; marks: Uint8Array };
}

/** The indices of one sight's pixels, among its light's words. */
function pixelsOf({ patches }: Sight, mark: number, words: Uint32Array, tiling: Tiling): number[] {
  const held = new Uint8Array(tiling.columns * tiling.rows);
  for (const { tiles } of patches) for (const tile of tiles) held[tile] = 1;
  const markBits = WORD.mark;
  const pixels: number[] = [];
  for (let pixel = 0; pixel < words.length; pixel++)
    if ((words[pixel] & markBits) === mark && held[tiling.tileOf(pixel)]) pixels.push(pixel);
  return pixels;
}

function marksAt(pixels: number[], mark: number, length: number): Uint8Array {
  const marks = new Uint8Array(length);
  for (const pixel of pixels) marks[pixel] = mark;
  return marks;
}

/** Looks closely at a fault. Its worst view must be in hand. */
export async function describeFault(
  inHand: ViewInHand,
  fault: Fault,
  { level, scores, crossing, image }: { level: Level; scores: ViewScore[]; crossing?: Crossing; image?: RgbaImage },
): Promise<AuditFinding> {
  const { scene, report, inspection, judge, view } = inHand;
  const { lightId, cause, sights, bounds } = fault;
  const words = await judge.picture({ lightId });
  const mark = TRUTH_MARKS.indexOf(cause);
  const pixels = pixelsOf(sights[0], mark, words, new Tiling(inspection.drawn.view));
  const found = await sampleEvidence(judge, lightId, words, pixels);
  // A cure that changes a reach or a box has to suit every view.
  const furthestShadow = scores.reduce(
    (most, { furthestShadows }) => Math.max(most, furthestShadows.get(lightId) ?? 0),
    0,
  );
  // The most central point goes first, because explanations and cures quote the first.
  const spread = (point: Vec3): number =>
    found.points.reduce((sum, { position }) => sum + distance(position, point), 0);
  const points = found.points.toSorted((a, b) => spread(a.position) - spread(b.position));
  const evidence: Evidence | undefined = points.length > 0 ? { ...found, points, bounds, furthestShadow } : undefined;
  const problem = { lightId, cause, evidence };

  const verdict = report.plan.lights.find(({ id }) => id === lightId);
  const why =
    cause === 'no-map' && verdict?.reason
      ? explainVerdict(scene, report.plan, verdict)
      : explainProblem(scene, problem);
  return {
    cause: crossing ? 'pop' : cause,
    problem,
    explanation: `${crossing ? 'Its shadow comes and goes as the camera moves. ' : ''}${why}${overlapNote(level, view.camera.position, points)}`,
    position: points[0]?.position ?? boundsCentre(bounds),
    bounds,
    view,
    wrongPercent: sights[0].wrongPercent,
    wrongPixels: sights[0].pixels,
    seenIn: sights.length,
    ...(crossing && { pop: { with: crossing.mapped, without: crossing.unmapped.camera } }),
    ...(image && { picture: { image, marks: marksAt(pixels, mark, words.length) } }),
  };
}

/** Where two surfaces z-fight, the buried one shows in places. An exact ray to the eye meets what shadows it. */
function overlapNote({ rays, metre }: Level, eye: Vec3, points: ProblemPoint[]): string {
  const isBuried = ({ position, blocker }: ProblemPoint): boolean => {
    if (!blocker || distance(position, blocker.position) > metre / 20) return false;
    const toEye = normalized(subtract(eye, position));
    const cover = rays.cast(add(position, scaled(toEye, metre / 2000)), toEye, metre / 2);
    return !!cover && cover.entity.id === blocker.id;
  };
  return points.filter(isBuried).length > points.length / 2
    ? ' Two surfaces z-fight here, so the map may not be at fault.'
    : '';
}

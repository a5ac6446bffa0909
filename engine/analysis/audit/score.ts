import { distance, dot, subtract } from '../../math/vectors.ts';
import type { Light } from '../../scene/schema.ts';
import type { OmitReason } from '../../shadows/plan.ts';
import { depthOf, FIRST_CAUSE, percentOf, WORD } from '../truth/marks.ts';
import type { ViewInHand } from './judgeViews.ts';
import { findPatches, type Patch } from './patches.ts';
import type { AuditView } from './views.ts';

/** What one view gets wrong. A pixel counts once, however many lights reach it. */
export interface ViewScore {
  view: AuditView;
  tested: number;
  wrongPercent: number;
  /** What its shadow maps take. */
  bytes: number;
  patches: Patch[];
  /** By light: the depth of its furthest true shadow. */
  furthestShadows: Map<string, number>;
}

/** A light that has no map for one of these reasons was not meant to have one here. */
const INTENDED: (OmitReason | null)[] = ['disabled', 'shadows-off', 'camera-gate', 'original-mode', 'out-of-view'];
/** Each light costs a pass, so of those that want a map and have none, only this many of the nearest are traced. */
const MAX_UNMAPPED = 4;
/** A view that the audit chose, and that tests less than this share of its picture, has too few pixels to give a percentage. */
const LEAST_TESTED = 0.01;

export async function scoreView(inHand: ViewInHand, cellSize: number): Promise<ViewScore> {
  const { view, inspection, judge, report } = inHand;
  const picture = inspection.drawn.view;
  /** 1 if tested, and 3 if wrong as well. */
  const states = new Uint8Array(picture.width * picture.height);
  const patches: Patch[] = [];
  const furthestShadows = new Map<string, number>();
  for (const { id: lightId } of lightsToJudge(inHand)) {
    const words = await judge.picture({ lightId });
    const { furthest, anyWrong } = tally(words, states);
    furthestShadows.set(lightId, furthest);
    if (anyWrong) patches.push(...findPatches(picture, lightId, words, cellSize));
  }
  let [tested, wrong] = [0, 0];
  for (let pixel = 0; pixel < states.length; pixel++) {
    tested += states[pixel] & 1;
    wrong += states[pixel] >> 1;
  }
  const score = { view, bytes: report.plan.allocatedBytes, furthestShadows };
  if (!view.own && tested < states.length * LEAST_TESTED) return { ...score, tested: 0, wrongPercent: 0, patches: [] };
  return { ...score, tested, wrongPercent: percentOf(wrong, { tested }), patches };
}

function tally(words: Uint32Array, states: Uint8Array): { furthest: number; anyWrong: boolean } {
  const { mark: markBits, blocked } = WORD;
  let furthest = 0;
  let worst = 0;
  for (let pixel = 0; pixel < words.length; pixel++) {
    const word = words[pixel];
    const mark = word & markBits;
    if (mark === 0) continue;
    states[pixel] |= mark >= FIRST_CAUSE ? 3 : 1;
    if (mark > worst) worst = mark;
    if (word & blocked && word > furthest) furthest = word;
  }
  return { furthest: depthOf(furthest), anyWrong: worst >= FIRST_CAUSE };
}

/** The sources, and the lights that have lost their maps to a limit, less the lamps that cannot reach into the view. */
function lightsToJudge({ inspection }: ViewInHand): Light[] {
  const { scene, plan, sources, view } = inspection.drawn;
  const { eye, forward, right, up, halfWidth, halfHeight, perspective } = view.frustum;
  const reachesView = ({ type, position, range }: Light): boolean => {
    if (type === 'directional' || !perspective) return true;
    const offset = subtract(position, eye);
    const outside = (across: number, slope: number): number =>
      (Math.abs(across) - slope * dot(offset, forward)) / Math.hypot(1, slope);
    return Math.max(outside(dot(offset, right), halfWidth), outside(dot(offset, up), halfHeight)) < range;
  };
  const remoteness = ({ type, position, range }: Light): number =>
    type === 'directional' ? 0 : distance(position, eye) / range;
  const unmapped = scene.lights
    .filter(
      (light, i) =>
        plan.lights[i].reason &&
        !INTENDED.includes(plan.lights[i].reason) &&
        light.shadows.enabled &&
        light.intensity > 0,
    )
    .filter(reachesView)
    .sort((a, b) => remoteness(a) - remoteness(b));
  return [...sources.map(({ light }) => light).filter(reachesView), ...unmapped.slice(0, MAX_UNMAPPED)];
}

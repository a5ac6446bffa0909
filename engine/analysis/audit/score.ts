import { distance, dot, subtract } from '../../math/vectors.ts';
import type { Renderer } from '../../render/renderer.ts';
import { frameProblems } from '../../render/report.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import type { OmitReason } from '../../shadows/plan.ts';
import { percentOf } from '../truth/marks.ts';
import { drawingOrder } from './drawingOrder.ts';
import { type JudgingOptions, judgeViews, type ViewInHand } from './judgeViews.ts';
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
  /** The plan's, the frame's and the judge's. */
  warnings: string[];
}

/** A light that has no map for one of these reasons was not meant to have one here. */
const INTENDED: (OmitReason | null)[] = ['disabled', 'shadows-off', 'camera-gate', 'original-mode', 'out-of-view'];
/** Each light costs a pass, so of those that want a map and have none, only this many of the nearest are traced. */
const MAX_UNMAPPED = 4;
/** A view that the audit chose, and that tests less than this share of its picture, has too few pixels to give a percentage. */
const LEAST_TESTED = 0.01;

export async function scoreView(inHand: ViewInHand, cellSize: number): Promise<ViewScore> {
  return (await submitScore(inHand, cellSize)).score;
}

/**
 * Scores every view, and gives the scores in the order of `views`. The work is pipelined: each view is drawn while the
 * GPU still judges the one before. `onScored` is called as each score arrives.
 */
export async function scoreViews(
  renderer: Renderer,
  scene: Scene,
  views: AuditView[],
  { cellSize, onScored, ...options }: JudgingOptions & { cellSize: number; onScored(): void },
): Promise<ViewScore[]> {
  const order = await drawingOrder(scene, views, renderer.context.limits, options.width / options.height);
  const scores = new Map<AuditView, ViewScore>();
  let previous = Promise.resolve();
  try {
    await judgeViews(renderer, scene, order, options, async (inHand) => {
      await previous;
      const { score } = await submitScore(inHand, cellSize);
      previous = score.then((found) => {
        options.signal?.throwIfAborted();
        scores.set(found.view, found);
        onScored();
      });
      // It may fail before it is awaited.
      previous.catch(() => {});
      return true;
    });
  } finally {
    await Promise.allSettled([previous]);
  }
  await previous;
  return views.map((view) => scores.get(view) as ViewScore);
}

/** Resolves once the frame is no longer needed. */
async function submitScore(inHand: ViewInHand, cellSize: number): Promise<{ score: Promise<ViewScore> }> {
  const { view, inspection, report, judge, tally } = inHand;
  const picture = inspection.drawn.view;
  const lightIds = lightsToJudge(inHand).map(({ id }) => id);
  const warnings = [
    ...report.plan.diagnostics.map(({ message }) => message),
    ...frameProblems(report),
    ...judge.warnings,
  ];
  const { tallies } = await tally(lightIds);
  const score = tallies.then((lights): ViewScore => {
    const tested = lights.reduce((sum, light) => sum + light.tested, 0);
    const wrong = lights.reduce((sum, light) => sum + light.wrong, 0);
    const furthestShadows = new Map(lights.map(({ furthest }, index) => [lightIds[index], furthest]));
    const known = { view, bytes: report.plan.allocatedBytes, furthestShadows, warnings };
    if (!view.own && tested < picture.width * picture.height * LEAST_TESTED)
      return { ...known, tested: 0, wrongPercent: 0, patches: [] };
    const patches = lights.flatMap(({ tiles }, index) =>
      tiles.flatMap((ofCause) => findPatches(picture, lightIds[index], ofCause, cellSize)),
    );
    return { ...known, tested, wrongPercent: percentOf(wrong, { tested }), patches };
  });
  return { score };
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

import type { Renderer } from '../../render/renderer.ts';
import type { Scene } from '../../scene/schema.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import type { WorkOptions } from '../inspection.ts';
import { type AuditFinding, describeFault } from './findings.ts';
import { drawFloorPlan, type FloorPlan } from './floorPlan.ts';
import { judgeViews } from './judgeViews.ts';
import { cellSizeOf, type Fault, mergeFaults } from './merge.ts';
import { type Crossing, findCrossing } from './pops.ts';
import { precompileScoring } from './precompile.ts';
import { scoreViews, type ViewScore } from './score.ts';
import { type AuditView, chooseViews, type ViewOptions } from './views.ts';

export interface AuditOptions extends ViewOptions, WorkOptions {
  /** The percentage of a view's tested pixels that may be wrong. A view past it always has a finding. */
  maxWrong?: number;
  /** Draws a plan of the level, and a picture of each finding. */
  pictures?: boolean;
}

export interface Audit {
  scene: Scene;
  limits: PlanLimits;
  width: number;
  height: number;
  views: Pick<ViewScore, 'view' | 'tested' | 'wrongPercent' | 'bytes'>[];
  /** The worst first. */
  findings: AuditFinding[];
  /** How many faults were too small to list. */
  specks: number;
  /** The greatest share of wrong pixels in any view. */
  wrongPercent: number;
  /** The first view whose maps take the most bytes. */
  peak: Pick<ViewScore, 'view' | 'bytes'>;
  floorPlan?: FloorPlan;
  warnings: string[];
}

export const AUDIT_SIZE = { width: 640, height: 360 };
/**
 * A fault is listed if in some view it has this share of the tested pixels, this many pixels, and this share of the
 * score of its light's worst fault of that cause.
 */
const SPECK = { percent: 0.05, pixels: 4, ofWorst: 0.01 };
/** Of the progress bar: where choosing the views ends, and where scoring them does. */
const STAGES = { chosen: 0.03, scored: 0.85 };

/**
 * Compares the maps with the truth all over a level, and merges what is wrong by place and cause. It draws many views,
 * so nothing else may use the renderer meanwhile.
 */
export async function auditLevel(renderer: Renderer, scene: Scene, options: AuditOptions): Promise<Audit> {
  const { width, height, signal, onProgress, pictures, maxWrong = Infinity } = options;
  const { limits } = renderer.context;
  onProgress?.(0);
  precompileScoring(renderer.context, scene);
  const chosen = await chooseViews(scene, options);
  const cellSize = cellSizeOf(chosen.level);

  const scores: ViewScore[] = [];
  let scored = 0;
  const onScored = (): void => {
    scored++;
    onProgress?.(STAGES.chosen + (STAGES.scored - STAGES.chosen) * Math.min(scored / chosen.views.length, 1));
  };
  const score = async (views: AuditView[]): Promise<void> => {
    scores.push(...(await scoreViews(renderer, scene, views, { width, height, signal, cellSize, onScored })));
  };
  await score(chosen.views);

  let faults = mergeFaults(scores);
  const crossings = new Map<string, Crossing>();
  for (const fault of faults.filter(({ cause }) => cause === 'no-map')) {
    const crossing = findCrossing(scene, chosen, fault, limits, width / height);
    if (crossing) crossings.set(fault.lightId, crossing);
  }
  if (crossings.size > 0) {
    await score([...crossings.values()].map(({ unmapped }) => unmapped));
    faults = mergeFaults(scores);
  }
  const popOf = ({ cause, lightId, sights }: Fault): Crossing | undefined => {
    const crossing = cause === 'no-map' ? crossings.get(lightId) : undefined;
    return sights.some(({ score, pixels }) => score.view === crossing?.unmapped && pixels >= SPECK.pixels)
      ? crossing
      : undefined;
  };

  const listed = worthListing(faults, maxWrong);
  const findings = new Map<Fault, AuditFinding>();
  const worstViews = scores
    .map(({ view }) => view)
    .filter((view) => listed.some(({ sights }) => sights[0].score.view === view));
  await judgeViews(renderer, scene, worstViews, { width, height, signal, pictures }, async (inHand) => {
    const image = pictures ? await renderer.readPicture() : undefined;
    for (const fault of listed.filter(({ sights }) => sights[0].score.view === inHand.view)) {
      findings.set(
        fault,
        await describeFault(inHand, fault, { level: chosen.level, scores, crossing: popOf(fault), image }),
      );
      onProgress?.(STAGES.scored + ((1 - STAGES.scored) * findings.size) / listed.length);
    }
    return true;
  });

  const warnings = new Set([...chosen.warnings, ...scores.flatMap((each) => each.warnings)]);
  if (scores.every(({ tested }) => tested === 0))
    warnings.add('No shadow map reaches anything in any view, so nothing was checked.');
  const floorPlan = pictures ? await drawFloorPlan(chosen.level) : undefined;
  const peak = scores.reduce((most, each) => (each.bytes > most.bytes ? each : most));
  onProgress?.(1);
  return {
    ...{ scene, limits, width, height, floorPlan },
    views: scores.map(({ view, tested, wrongPercent, bytes }) => ({ view, tested, wrongPercent, bytes })),
    findings: listed.map((fault) => findings.get(fault) as AuditFinding),
    specks: faults.length - listed.length,
    wrongPercent: scores.reduce((most, { wrongPercent }) => Math.max(most, wrongPercent), 0),
    peak: { view: peak.view, bytes: peak.bytes },
    warnings: [...warnings],
  };
}

/** All but the specks, of which the largest is kept where a view would otherwise fail with nothing to show for it. */
function worthListing(faults: Fault[], maxWrong: number): Fault[] {
  const worst = new Map(
    faults.toReversed().map(({ cause, lightId, sights }) => [`${cause} ${lightId}`, sights[0].wrongPercent]),
  );
  const isLarge = ({ cause, lightId, sights }: Fault): boolean => {
    const least = Math.max(SPECK.percent, (worst.get(`${cause} ${lightId}`) ?? 0) * SPECK.ofWorst);
    return sights.some(({ wrongPercent, pixels }) => wrongPercent >= least && pixels >= SPECK.pixels);
  };
  const explained = new Set(faults.filter(isLarge).flatMap(({ sights }) => sights.map(({ score }) => score)));
  return faults.filter((fault) => {
    if (isLarge(fault)) return true;
    if (!fault.sights.some(({ score }) => score.wrongPercent > maxWrong && !explained.has(score))) return false;
    for (const { score } of fault.sights) explained.add(score);
    return true;
  });
}

import type { Renderer } from '../../render/renderer.ts';
import { withPose } from '../../scene/animation/evaluate.ts';
import { displayName } from '../../scene/fields.ts';
import { InputError } from '../../scene/inputError.ts';
import { poseScene } from '../../scene/pose.ts';
import type { Light, Scene } from '../../scene/schema.ts';
import { sceneCoverage } from '../../shadows/coverage.ts';
import { admitShadows } from '../../shadows/planner.ts';
import { findRemedies } from '../../shadows/remedies.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { WorkOptions } from '../inspection.ts';
import { tuneBiases, withBiases } from '../tune.ts';
import { DEFAULT_TUNING_TARGET } from '../tuningTarget.ts';
import { type AuditFinding, describeFault } from './findings.ts';
import { judgeViews } from './judgeViews.ts';
import type { Level } from './level.ts';
import { cellSizeOf, type Fault, mergeFaults } from './merge.ts';
import { precompileScoring } from './precompile.ts';
import { scoreView, type ViewScore } from './score.ts';
import { type AuditView, chooseViews, sceneInView, type ViewOptions } from './views.ts';

export interface LevelTuningOptions extends ViewOptions, WorkOptions {
  /** The percentage of each view's tested pixels that may be wrong. */
  target?: number;
  /** Cures only this light's faults. */
  lightId?: string;
  /** No change is made that takes a view's maps past this, or past the budget. */
  maxBytes?: number;
}

export interface LevelFigures {
  /** The share of wrong pixels in the worst view. */
  wrongPercent: number;
  viewsOverTarget: number;
  peakBytes: number;
}

export interface LevelTuning {
  scene: Scene;
  views: number;
  /** What was changed, in order, as phrases. Only settings and lights are. */
  changes: string[];
  before: LevelFigures;
  after: LevelFigures;
}

interface Proposal {
  label: string;
  scene: Scene;
}

/** Each round takes the worst fault that is left. */
const MAX_ROUNDS = 12;
/** A change must take at least this share of a fault's pixels from its worst view. */
const WORTHWHILE = 0.25;
/** A view is harmed if it ends past the target, and past what it started with by this factor and these points. */
const HARM = { factor: 1.05, points: 0.02 };
/** How many of a sweep's best pairs are tried, since the best in one view may harm another. */
const MAX_PAIRS = 3;

/**
 * Tunes a level over all of the audit's views. It is a greedy search: each cure for the worst fault is tried in that
 * fault's view, and kept only if it then harms no other view. Nothing else may use the renderer meanwhile.
 */
export async function tuneLevel(renderer: Renderer, given: Scene, options: LevelTuningOptions): Promise<LevelTuning> {
  const { width, height, signal, onProgress, target = DEFAULT_TUNING_TARGET, maxBytes = Infinity } = options;
  precompileScoring(renderer.context, given);
  const { level, views } = await chooseViews(given, options);
  const judging = { width, height, signal };
  let done = 0;

  /** Stops at the first view that `accepts` refuses, which is then the last of the result. */
  const scoreAll = async (
    scene: Scene,
    some: AuditView[],
    accepts = (_: ViewScore): boolean => true,
  ): Promise<ViewScore[]> => {
    const found: ViewScore[] = [];
    await judgeViews(renderer, scene, some, judging, async (inHand) => {
      found.push(await scoreView(inHand, cellSizeOf(level)));
      // Nobody knows how many trials it will take, so each view covers a share of what is left.
      done += (1 - done) / views.length / 3;
      onProgress?.(done);
      return accepts(found[found.length - 1]);
    });
    return found;
  };
  const first = new Map((await scoreAll(given, views)).map((score) => [score.view, score]));
  const isUnharmed = ({ view, wrongPercent, tested }: ViewScore): boolean => {
    const was = first.get(view) as ViewScore;
    return wrongPercent <= Math.max(target, was.wrongPercent * HARM.factor + HARM.points) && tested >= was.tested / 2;
  };
  const fitsBytes = (scene: Scene): boolean =>
    [...first.values()].every(({ view, bytes }) => {
      const { allocatedBytes, budgetBytes } = admitShadows(
        { ...scene, camera: view.camera },
        renderer.context.limits,
        width / height,
      );
      return allocatedBytes <= Math.max(Math.min(maxBytes, budgetBytes), bytes);
    });
  const excess = (all: ViewScore[]): number =>
    all.reduce((sum, { wrongPercent }) => sum + Math.max(wrongPercent - target, 0), 0);

  let [scene, scores] = [given, [...first.values()]];
  /** The views that refused earlier proposals come first, which ends a bad one's trial soonest. */
  let order = views;
  const changes: string[] = [];
  const incurable = new Set<string>();
  const keyOf = ({ cause, lightId }: Fault): string => `${cause} ${lightId}`;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fault = mergeFaults(scores.filter(({ wrongPercent }) => wrongPercent > target)).find(
      (each) => !incurable.has(keyOf(each)) && each.lightId === (options.lightId ?? each.lightId),
    );
    if (!fault) break;
    const [{ score: worst, wrongPercent: share }] = fault.sights;
    incurable.add(keyOf(fault));
    for await (const proposal of proposals(renderer, scene, fault, { level, scores }, judging)) {
      const tried = withPose(proposal.scene);
      if (!fitsBytes(tried)) continue;
      const helps = (score: ViewScore): boolean =>
        score.view !== worst.view || score.wrongPercent <= worst.wrongPercent - share * WORTHWHILE;
      const accepts = (score: ViewScore): boolean => helps(score) && isUnharmed(score);
      const found = await scoreAll(tried, [...new Set([worst.view, ...order])], accepts);
      const last = found[found.length - 1];
      if (!accepts(last)) order = [...new Set([last.view, ...order])];
      else if (excess(found) < excess(scores)) {
        [scene, scores] = [tried, found];
        changes.push(proposal.label);
        incurable.delete(keyOf(fault));
        break;
      }
    }
  }

  const figures = (all: ViewScore[]): LevelFigures => ({
    wrongPercent: all.reduce((most, { wrongPercent }) => Math.max(most, wrongPercent), 0),
    viewsOverTarget: all.filter(({ wrongPercent }) => wrongPercent > target).length,
    peakBytes: all.reduce((most, { bytes }) => Math.max(most, bytes), 0),
  });
  onProgress?.(1);
  return { scene, views: views.length, changes, before: figures([...first.values()]), after: figures(scores) };
}

/** The rules' own cures, then other biases, then a map that is fitted to the whole level at the same or a larger size. */
async function* proposals(
  renderer: Renderer,
  scene: Scene,
  fault: Fault,
  known: { level: Level; scores: ViewScore[] },
  judging: ViewOptions,
): AsyncGenerator<Proposal> {
  const { lightId, cause } = fault;
  const { view } = fault.sights[0].score;
  const { width, height, signal } = judging;
  const { limits } = renderer.context;
  const rules = rulesOf(scene);
  const light = poseScene(scene).lights.find(({ id }) => id === lightId) as Light;
  const name = displayName(light);

  const described: AuditFinding[] = [];
  await judgeViews(renderer, scene, [view], judging, async (inHand) => {
    described.push(await describeFault(inHand, fault, known));
    return false;
  });
  const casting = ({ lights }: Scene): string =>
    String(lights.map(({ enabled, shadows }) => enabled && shadows.enabled));
  for (const remedy of findRemedies(sceneInView(scene, view), limits, described[0].problem)) {
    if (!('apply' in remedy)) continue;
    const cured = remedy.apply(scene);
    // Switching a shadow off or editing the model would hide a fault, or change the game.
    if (cured.entities === scene.entities && cured.camera === scene.camera && casting(cured) === casting(scene))
      yield {
        label: `${name}: ${remedy.label.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}`,
        scene: cured,
      };
  }

  async function* swept(from: Scene, label: string): AsyncGenerator<Proposal> {
    const { plan } = await renderer.settle(sceneInView(from, view), { width, height, mapsOnly: true });
    if (!plan.sources.some(({ id }) => id === lightId)) return;
    // A sweep samples the picture, and refuses if its samples miss all that a small lamp lights.
    const sweep = await tuneBiases(renderer, lightId, { signal }).catch((error) =>
      error instanceof InputError ? null : Promise.reject(error),
    );
    if (!sweep) return;
    const { trials, best, current } = sweep;
    const better = [best, ...trials.toSorted((a, b) => a.wrong - b.wrong)].filter(({ wrong }) => wrong < current.wrong);
    const { normalBias, depthBias } = rules.presentation.biases;
    for (const pair of [...new Set(better)].slice(0, MAX_PAIRS)) {
      const values = `${normalBias.label} ${normalBias.format(pair.normalBias, scene.settings)}, ${depthBias.label} ${depthBias.format(pair.depthBias, scene.settings)}`;
      yield { label: `${label}new biases (${values})`, scene: withBiases(from, lightId, pair) };
    }
  }
  const seen = { ...scene, camera: view.camera };
  const source = admitShadows(seen, limits, width / height).sources.find(({ id }) => id === lightId);
  if (!source) return;
  const isOfBias = ['acne', 'detached', 'leak', 'normals'].includes(cause);
  if (isOfBias) yield* swept(scene, `${name}: `);
  const sizes = rules
    .mapSizes(poseScene(seen), light, limits, width / height)
    .filter((side) => side >= source.resolution);
  for (const side of sizes.slice(0, 3)) {
    const { lights, settings } = rules.fitted(seen, light, side, sceneCoverage(scene, width / height));
    const fitted = { label: `${name}: a map of ${side}² fitted to the level`, scene: { ...scene, lights, settings } };
    yield fitted;
    if (isOfBias) yield* swept(fitted.scene, `${fitted.label}, and `);
  }
}

import type { Vec3 } from '../math/vectors.ts';
import type { DrawnFrame } from '../render/frame/drawnFrame.ts';
import type { Renderer } from '../render/renderer.ts';
import type { FrameReport } from '../render/report.ts';
import { InputError } from '../scene/inputError.ts';
import { poseScene } from '../scene/pose.ts';
import type { Light, Scene } from '../scene/schema.ts';
import { sceneCoverage } from '../shadows/coverage.ts';
import type { LightVerdict, PlanLimits } from '../shadows/plan.ts';
import { admitShadows } from '../shadows/planner.ts';
import { rulesOf } from '../shadows/rules/registry.ts';
import type { WorkOptions } from './inspection.ts';
import { readSurfaces, surfaceView } from './sightings.ts';
import { percentOf } from './truth/marks.ts';
import { traceTruth } from './truth/traceTruth.ts';
import { tuneBiases, withBiases } from './tune.ts';
import { DEFAULT_TUNING_TARGET } from './tuningTarget.ts';

export interface AutoTuneOptions extends WorkOptions {
  /** The size of the picture that is judged. */
  width: number;
  height: number;
  /** By default, every source. */
  lightId?: string;
  /** The percentage of a light's tested pixels that may be wrong. */
  target?: number;
  /** Whether boxes and planes are fitted to what the camera sees, or to the whole scene. */
  cover?: 'view' | 'scene';
  /** Keeps each map at least as large as it is. */
  neverShrink?: boolean;
  /** No setting is taken that leaves the maps larger than this, unless it makes them smaller than they were. */
  maxBytes?: number;
}

export interface TunedLight {
  lightId: string;
  /** Percentages of its tested pixels. */
  wrongBefore: number;
  wrong: number;
  /** The side of its map. Null where no setting did better than its own, which it keeps. */
  mapSize: number | null;
  meetsTarget: boolean;
}

export interface AutoTuning {
  scene: Scene;
  /** In rank order, less the sources that light nothing in view. */
  lights: TunedLight[];
  bytesBefore: number;
  bytes: number;
}

/** Receivers are sampled on a grid at most this many pixels across. */
const COVERAGE_PIXELS = 256;
/** Short of the target, a larger map is worth its bytes only if it leaves less than this share of the wrong pixels. */
const WORTHWHILE = 0.8;

/**
 * Fits each source's box and planes, sweeps its biases, and gives it the smallest map that meets a target against the
 * truth. It draws many variants of the scene, so nothing else may use the renderer meanwhile.
 */
export async function autoTune(renderer: Renderer, given: Scene, options: AutoTuneOptions): Promise<AutoTuning> {
  const { width, height, signal, target = DEFAULT_TUNING_TARGET } = options;
  const show = (scene: Scene): Promise<FrameReport> => {
    signal?.throwIfAborted();
    return renderer.settle(scene, { width, height, mapsOnly: true });
  };
  /** Null if the light has no map, or lights nothing in view. */
  const measure = async (scene: Scene, lightId: string): Promise<number | null> => {
    if (!(await show(scene)).plan.sources.some(({ id }) => id === lightId)) return null;
    const truth = await traceTruth(renderer, { lightId, signal });
    return truth.tested > 0 ? percentOf(truth.wrong, truth) : null;
  };
  const withBestBiases = async (scene: Scene, lightId: string): Promise<Attempt | null> => {
    const wrong = await measure(scene, lightId);
    if (wrong === null) return null;
    if (wrong <= target) return { scene, wrong };
    const swept = withBiases(scene, lightId, (await tuneBiases(renderer, lightId, { signal })).best);
    const after = (await measure(swept, lightId)) ?? wrong;
    return after < wrong ? { scene: swept, wrong: after } : { scene, wrong };
  };

  const { plan } = await show(given);
  const sources = plan.sources.filter(({ id }) => id === (options.lightId ?? id));
  if (options.lightId !== undefined && sources.length === 0)
    throw new InputError(`The light "${options.lightId}" has no shadow map to tune.`);
  const whole = sceneCoverage(given, width / height);
  const receivers = options.cover === 'scene' ? whole.receivers : await visibleReceivers(renderer.drawnFrame());
  const rules = rulesOf(given);

  let scene = given;
  const lights: TunedLight[] = [];
  for (const [index, { id: lightId, resolution }] of sources.entries()) {
    const wrongBefore = await measure(scene, lightId);
    if (wrongBefore === null) continue;
    const light = poseScene(scene).lights.find(({ id }) => id === lightId) as Light;
    const sizes = rules
      .mapSizes(poseScene(scene), light, plan.limits, whole.aspect)
      .filter((side) => !options.neverShrink || side >= resolution);
    let best: Attempt & Pick<TunedLight, 'mapSize'> = { scene, wrong: wrongBefore, mapSize: null };
    for (const [step, mapSize] of sizes.entries()) {
      options.onProgress?.((index + step / sizes.length) / sources.length);
      if (best.wrong <= target && mapSize >= resolution) break;
      const fitted = rules.fitted(scene, light, mapSize, { ...whole, receivers });
      if (takesFromOthers(scene, fitted, lightId, plan.limits, width / height)) break;
      const [held, needed] = [scene, fitted].map(
        (each) => admitShadows(each, plan.limits, width / height).allocatedBytes,
      );
      if (needed > (options.maxBytes ?? Infinity) && needed >= held) break;
      const attempt = await withBestBiases(fitted, lightId);
      if (attempt && attempt.wrong <= Math.max(target, best.wrong * WORTHWHILE)) best = { ...attempt, mapSize };
      if (attempt && attempt.wrong <= target) break;
    }
    scene = best.scene;
    lights.push({ lightId, wrongBefore, wrong: best.wrong, mapSize: best.mapSize, meetsTarget: best.wrong <= target });
  }

  // A setting that lights share, such as an atlas's size, may have changed under one that was tuned earlier.
  for (const tuned of lights.slice(0, -1)) {
    tuned.wrong = (await measure(scene, tuned.lightId)) ?? tuned.wrong;
    tuned.meetsTarget = tuned.wrong <= target;
  }
  options.onProgress?.(1);
  return { scene, lights, bytesBefore: plan.allocatedBytes, bytes: (await show(scene)).plan.allocatedBytes };
}

interface Attempt {
  scene: Scene;
  wrong: number;
}

/** Whether a change passes the budget, or costs another source its map. */
function takesFromOthers(before: Scene, after: Scene, lightId: string, limits: PlanLimits, aspect: number): boolean {
  const [was, now] = [before, after].map((scene) => admitShadows(scene, limits, aspect));
  const loses = ({ id, status }: LightVerdict, i: number): boolean =>
    id !== lightId && status === 'admitted' && now.lights[i].status !== 'admitted';
  return now.allocatedBytes > Math.max(now.budgetBytes, was.allocatedBytes) || was.lights.some(loses);
}

async function visibleReceivers(drawn: DrawnFrame): Promise<Vec3[]> {
  const { frustum, width, height } = drawn.view;
  const scale = Math.min(COVERAGE_PIXELS / Math.max(width, height), 1);
  const view = surfaceView(drawn, frustum, Math.ceil(width * scale), Math.ceil(height * scale));
  const { sightings } = await readSurfaces(drawn, (await drawn.surfaceDrawer('surface'))({ view }));
  const points = sightings.flatMap((seen) => (seen?.entity.receiveShadows ? [seen.position] : []));
  return points.length > 0 ? points : [drawn.scene.camera.target];
}

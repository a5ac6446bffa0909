import { dequal } from 'dequal';
import { stable } from '../cache/cached.ts';
import { clipFromWorld } from '../math/frustum.ts';
import { SceneGraph } from '../scene/graph.ts';
import { poseScene } from '../scene/pose.ts';
import type { Light, Scene } from '../scene/schema.ts';
import { ignoringMoves } from './diagnostics.ts';
import type {
  Admission,
  Allocation,
  Framing,
  LightVerdict,
  Plan,
  PlanLimits,
  ShadowScene,
  ShadowView,
  ViewPlace,
} from './plan.ts';
import { DEFAULT_ASPECT, DEFAULT_LIMITS } from './plan.ts';
import { rulesOf } from './rules/registry.ts';
import { adapterTier, tierDiagnostics } from './tiers.ts';

/** Decides which lights get shadow maps, how large, and from where they are drawn. It depends only on its arguments. */
export function planShadows(scene: Scene, limits: Partial<PlanLimits> = {}, { aspect = DEFAULT_ASPECT } = {}): Plan {
  const graph = new SceneGraph(scene);
  const casters = graph.meshBounds(undefined, (entity) => entity.castShadows);
  const receivers = scene.fog.enabled || scene.entities.some(({ particles }) => particles) ? null : graph.meshBounds();
  const framing = { aspect, casters, receivers, graph, entities: graph.entities };
  const [admission, posed] = [admitShadows(scene, limits, aspect), poseScene(scene)];
  const views = sourceLights(posed, admission).map((light, i) => fitViews(posed, light, admission.places[i], framing));
  return { ...admission, views };
}

/** A plan without its views, which needs no bounds. */
export function admitShadows(stored: Scene, given: Partial<PlanLimits> = {}, aspect = DEFAULT_ASPECT): Admission {
  const scene = poseScene(stored);
  const limits = { ...DEFAULT_LIMITS, ...given };
  const tier = adapterTier(limits.maxSampledTexturesPerShaderStage);
  const rules = rulesOf(scene);
  const allocation = rules.admit(scene, limits, aspect);
  const own = rules.diagnostics?.(scene, ignoringMoves(scene.entities), allocation, limits) ?? [];
  const diagnostics = [...tierDiagnostics(scene, tier), ...own]
    .map((each) => ({ needed: 0, present: 0, ...each }))
    .sort((a, b) => a.code.localeCompare(b.code, 'en'));
  return { limits, tier, ...allocation, diagnostics };
}

export function fitViews(scene: ShadowScene, light: Light, places: ViewPlace[], framing: Framing): ShadowView[] {
  return rulesOf(scene)
    .fit(scene, light, places, framing)
    .map((view, index) => {
      const { width, height } = places[index].viewport;
      const texelSize = 2 * Math.max(view.halfWidth / width, view.halfHeight / height);
      return { ...view, ...places[index], clipFromWorld: clipFromWorld(view), texelSize };
    });
}

/** By source index. */
export function sourceLights({ lights }: ShadowScene, allocation: Pick<Allocation, 'lights' | 'sources'>): Light[] {
  return allocation.sources.map((verdict) => lights[allocation.lights.indexOf(verdict)]);
}

/** One plain sentence that says what a light got, and why. */
export function explainVerdict(scene: Scene, plan: Admission, verdict: LightVerdict): string {
  return rulesOf(scene).explain(poseScene(scene), plan, verdict);
}

interface AdmissionCache {
  /** By scene, then by aspect. */
  known: WeakMap<Scene, Map<number, Admission>>;
  keep(admission: Admission): Admission;
}

const caches = new Map<string, AdmissionCache>();

/** `admitShadows` through the one cache that the editor and the renderer share. Equal results are the same object. */
export function currentAdmission(stored: Scene, limits: PlanLimits, pictureAspect = DEFAULT_ASPECT): Admission {
  const scene = poseScene(stored);
  const aspect = rulesOf(scene).admitsByView ? pictureAspect : DEFAULT_ASPECT;
  const key = `${limits.maxSampledTexturesPerShaderStage} ${limits.maxTextureDimension2D}`;
  const cache = caches.get(key) ?? { known: new WeakMap(), keep: stable<Admission>(dequal) };
  caches.set(key, cache);
  const byAspect = cache.known.get(scene) ?? new Map<number, Admission>();
  const admission = byAspect.get(aspect) ?? cache.keep(admitShadows(scene, limits, aspect));
  cache.known.set(scene, byAspect.set(aspect, admission));
  return admission;
}

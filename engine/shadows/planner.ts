import { dequal } from 'dequal';
import { cached, stable } from '../cache/cached.ts';
import { clipFromWorld } from '../math/frustum.ts';
import { SceneGraph } from '../scene/graph.ts';
import { poseScene } from '../scene/pose.ts';
import { DEFAULT_CAMERA, type Entity, type Light, type Scene, type Settings } from '../scene/schema.ts';
import { ignoringMoves } from './diagnostics.ts';
import type {
  Admission,
  Allocation,
  FittedView,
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
import { adapterTier, TEXTURES_NEEDED, tierDiagnostics } from './tiers.ts';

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
  const { settings, fog, camera, lights, entities } = poseScene(stored);
  return admit(settings, fog, camera, lights, entities, { ...DEFAULT_LIMITS, ...given }, aspect);
}

function admit(
  settings: Settings,
  fog: Scene['fog'],
  camera: ShadowScene['camera'],
  lights: ShadowScene['lights'],
  entities: Entity[],
  limits: PlanLimits,
  aspect: number,
): Admission {
  const scene = { settings, fog, camera, lights, entities };
  const tier = adapterTier(limits.maxSampledTexturesPerShaderStage);
  const rules = rulesOf(scene);
  const allocation = rules.admit(scene, limits, aspect);
  const own = rules.diagnostics?.(scene, ignoringMoves(entities), allocation, limits) ?? [];
  const diagnostics = [...tierDiagnostics(scene, tier), ...own]
    .map((each) => ({ needed: 0, present: 0, ...each }))
    .sort((a, b) => a.code.localeCompare(b.code, 'en'));
  return { limits, tier, ...allocation, diagnostics };
}

/** For rules that give the same list while it is unchanged. */
const placedViews = new WeakMap<FittedView[], { places: ViewPlace[]; views: ShadowView[] }>();

export function fitViews(scene: ShadowScene, light: Light, places: ViewPlace[], framing: Framing): ShadowView[] {
  const fitted = rulesOf(scene).fit(scene, light, places, framing);
  const known = placedViews.get(fitted);
  if (known?.places === places) return known.views;
  const views = fitted.map((view, index) => {
    const { width, height } = places[index].viewport;
    const texelSize = 2 * Math.max(view.halfWidth / width, view.halfHeight / height);
    return Object.assign({}, view, places[index], { clipFromWorld: clipFromWorld(view), texelSize });
  });
  placedViews.set(fitted, { places, views });
  return views;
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
  limits: PlanLimits;
  admit: typeof admit;
  keep(admission: Admission): Admission;
}

const NO_ENTITIES: Entity[] = [];
const GATE_CAMERAS = [false, true].map((shadows) => ({ ...DEFAULT_CAMERA, shadows }) as ShadowScene['camera']);
const caches = new Map<string, AdmissionCache>();

/** `admitShadows` through the one cache that the editor and the renderer share. Equal results are the same object. */
export function currentAdmission(stored: Scene, limits: PlanLimits, pictureAspect = DEFAULT_ASPECT): Admission {
  const scene = poseScene(stored);
  const aspect = rulesOf(scene).admitsByView ? pictureAspect : DEFAULT_ASPECT;
  const key = `${limits.maxSampledTexturesPerShaderStage} ${limits.maxTextureDimension2D}`;
  const cache = caches.get(key) ?? {
    known: new WeakMap(),
    limits: { ...limits },
    admit: cached(admit),
    keep: stable<Admission>(dequal),
  };
  caches.set(key, cache);
  const byAspect = cache.known.get(scene) ?? new Map<number, Admission>();
  const known = byAspect.get(aspect);
  if (known) return known;
  // Only diagnostics read the entities, and Standard's is the one that holds under all rules.
  const readsEntities =
    rulesOf(scene).diagnostics || limits.maxSampledTexturesPerShaderStage < TEXTURES_NEEDED.standard;
  const entities = readsEntities ? ignoringMoves(scene.entities) : NO_ENTITIES;
  const gateAlone = rulesOf(scene).ignoresCameraPose?.(scene.settings);
  const camera = gateAlone ? GATE_CAMERAS[Number(scene.camera.shadows)] : scene.camera;
  const admission = cache.keep(
    cache.admit(scene.settings, scene.fog, camera, scene.lights, entities, cache.limits, aspect),
  );
  cache.known.set(scene, byAspect.set(aspect, admission));
  return admission;
}

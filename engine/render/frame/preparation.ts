import { cached, stable } from '../../cache/cached.ts';
import { sameFields, sameItems } from '../../cache/equality.ts';
import type { PosedScene } from '../../scene/pose.ts';
import type { Settings } from '../../scene/schema.ts';
import type { LightingFeatures } from '../../shaders/lighting/lighting.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Specialisation } from '../../shadows/rules/shadowRules.ts';
import { copyPipeline } from '../device/screenPass.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import { isPending } from '../device/tasks.ts';
import type { MaterialAssets } from '../materials/assets.ts';
import type { BatchDraw, CasterDraws, Drawables } from '../materials/batchDraws.ts';
import { batchDraws, CasterDrawCache, earlyDrawables } from '../materials/batchDraws.ts';
import type { CookieArray } from '../materials/cookies.ts';
import { specialisedDraws } from '../materials/specialise.ts';
import type { RenderOptions } from '../options.ts';
import { type Deferred, DeferredShading } from '../passes/deferredShading.ts';
import type { FinishStep } from '../passes/finishPass.ts';
import { finishSteps } from '../passes/finishPass.ts';
import type { ParticlePipelines } from '../passes/particlePass.ts';
import { particlePipelines } from '../passes/particlePass.ts';
import { eraseViewDepthPipeline } from '../passes/picturePass.ts';
import { erasePipeline } from '../passes/shadowPass.ts';
import type { FrameTargets } from '../passes/targets.ts';
import { Targets } from '../passes/targets.ts';
import { Edges, type Wireframe, wireframePipeline } from '../passes/wireframePass.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import { MAX_MIRRORS } from '../visibility/mirrors.ts';
import type { Batch, Batching } from '../world/batches.ts';
import type { Geometry, MeshPlaces } from '../world/geometry.ts';
import type { World } from '../world/world.ts';
import type { SceneSetup } from './lighting.ts';

/** A mirror that gets a view of its own. */
export interface Mirror {
  entity: number;
  materialKey: string;
}

/** The pipelines, bind groups and targets that a frame draws with. Each member stays the same object while it is unchanged. */
export interface Prepared {
  drawables: Drawables;
  cookies: CookieArray;
  pictureDraws: BatchDraw[];
  /** Set if some of those are deferred. */
  chainEnds: Uint32Array | undefined;
  wireframe: Wireframe | undefined;
  /** By source index. */
  casterDraws: CasterDraws[];
  targets: FrameTargets;
  finish: FinishStep[];
  /** All that is drawn writes its depth, so the resolve can tell the background by that, and the samples' colours need no clearing. */
  fillsBackground: boolean;
  mirrors: Mirror[];
  /** The indices of the emitters that are shown, and the pipelines for them if there are any. */
  emitters: number[];
  particlePipelines: ParticlePipelines | undefined;
  present: Task<GPURenderPipeline> | undefined;
}

/** The step that loads assets, compiles pipelines and allocates targets. Each part runs again only when its arguments change. */
export class Preparation {
  private readonly run = {
    meshes: cached(holdMeshes),
    mirrors: cached(findMirrors),
    targets: cached(acquireTargets),
    finish: cached(finishSteps),
    earlyDrawables: cached(earlyDrawables),
    earlyPictureDraws: cached(batchDraws),
    earlyCasterDraws: cached(casterDrawsOf),
    pictureDraws: cached(batchDraws),
    casterDraws: cached(casterDrawsOf),
    specialisation: cached(specialisationOf),
    anyBlended: cached(anyBlended),
    specialisedDraws: cached(specialisedDraws),
    quickest: cached(quickest),
    particles: cached(particlePipelines),
    pipelines: cached(checkPipelines),
  };
  private readonly keep = {
    drawables: stable<Drawables>(sameFields),
    lighting: stable<LightingFeatures>(sameFields),
    casterDraws: stable<CasterDraws[]>(sameItems),
    mirrors: stable<Mirror[]>(sameItems),
    specialisation: stable<Specialisation>((a, b) => a.key === b.key),
  };
  private readonly casterDraws = new CasterDrawCache();
  private readonly earlyCasterDraws = new CasterDrawCache();
  private readonly edges = new Edges();
  private readonly targets: Targets;
  private readonly deferredShading: DeferredShading;
  private readonly services: Services;
  private readonly geometry: Geometry;
  private readonly assets: MaterialAssets;
  private readonly fogDamage: GPUBuffer;
  private readonly finishConstants: GPUBuffer;

  constructor(
    services: Services,
    geometry: Geometry,
    assets: MaterialAssets,
    fogDamage: GPUBuffer,
    finishConstants: GPUBuffer,
  ) {
    this.services = services;
    this.geometry = geometry;
    this.assets = assets;
    this.fogDamage = fogDamage;
    this.finishConstants = finishConstants;
    this.targets = new Targets(services);
    this.deferredShading = new DeferredShading(services, geometry);
  }

  /** `prepared` is null while anything that the frame needs is compiling or loading. */
  prepare(
    scene: PosedScene,
    setup: SceneSetup,
    world: World,
    sources: Source[],
    options: RenderOptions,
  ): { prepared: Prepared | null; warnings: string[] } {
    const { run, keep, services } = this;
    const { batching, graph } = world;
    const { batches } = batching;
    const { settings } = scene;
    const rules = rulesOf(scene);
    const { width, height, view = 'lit' } = options;
    const samples = settings.antialias ? 4 : 1;
    const effects = view === 'lit' && !options.lookThrough;

    for (const swap of world.takeSwaps()) this.geometry.swap(swap);
    const { places, leftOut } = run.meshes(this.geometry, batches);
    const skinning = this.geometry.skin(services);
    const shownMirrors = run.mirrors(batching).filter(({ entity }) => graph.shown[entity]);
    const mirrors = shownMirrors.slice(0, MAX_MIRRORS);
    const fog = effects && scene.fog.enabled && scene.fog.density > 0;
    const targets = run.targets(
      this.targets,
      width,
      height,
      samples,
      fog,
      ...mirrors.map(({ materialKey }) => materialKey),
    );
    const {
      loaded,
      provisional,
      warnings: imageWarnings,
    } = this.assets.update(scene, batches, samples, targets.mirrors);

    const lighting = keep.lighting({ cookies: services.tier.cookies, shadows: rules.shader });
    const finish = run.finish(services, lighting, targets, this.assets.white, this.fogDamage, this.finishConstants);
    const emitters = view === 'lit' ? world.emitters.filter((index) => graph.shown[index]) : [];
    const particles = emitters.length > 0 ? run.particles(services, lighting, samples) : undefined;
    const present = options.target && copyPipeline(services, 'copyMain', options.target.format);

    const warnings = [...imageWarnings];
    if (shownMirrors.length > MAX_MIRRORS)
      warnings.push(`Only the first ${MAX_MIRRORS} of the ${shownMirrors.length} mirrors reflect.`);
    if (leftOut > 0)
      warnings.push(`${leftOut} meshes are not drawn: they do not fit in this adapter’s largest buffer.`);
    const aids = options.lookThrough ? undefined : options.aids;
    const pass = view !== 'lit' ? 'debug' : aids?.headlight || aids?.cutaway ? 'aided' : 'color';
    const erase = erasePipeline(services);
    const eraseView = fog || targets.samplesKept ? eraseViewDepthPipeline(services, samples) : undefined;
    if (!loaded) {
      // Only their pipelines are wanted. They are cached apart, so that the maps outlast the wait.
      const early = run.earlyDrawables(batches, places, provisional);
      run.earlyPictureDraws(services, early, pass, null, samples);
      run.earlyCasterDraws(services, this.earlyCasterDraws, early, setup, sources);
      return { prepared: null, warnings };
    }

    const drawables = keep.drawables({ batches, places, materials: loaded.materials });
    const general = run.pictureDraws(services, drawables, pass, null, samples);
    if (!aids?.wireframe) this.edges.release();
    const wireframe = aids?.wireframe ? this.edges.hold(services, places, general, samples) : undefined;
    if (aids?.wireframe && !wireframe) warnings.push('The wireframe does not fit in this adapter’s largest buffer.');
    const casterDraws = keep.casterDraws(run.casterDraws(services, this.casterDraws, drawables, setup, sources));
    const { pending, errors } = run.pipelines(
      general,
      casterDraws,
      finish,
      erase,
      eraseView,
      present,
      skinning,
      particles?.simulate,
      particles?.draw,
      wireframe && wireframePipeline(services, samples),
    );
    warnings.push(...errors);
    if (pending) return { prepared: null, warnings };

    // A software adapter takes far longer to build a pipeline than a quicker one would save.
    const specialising =
      pass === 'color' && !options.mapsOnly && !services.software && !rules.lightsPerVertex(settings);
    const wanted = specialising && run.specialisation(settings, sources);
    const fixed = wanted ? keep.specialisation(wanted) : undefined;
    const fillsBackground = targets.samplesKept && emitters.length === 0 && !wireframe && !run.anyBlended(general);
    // Nothing can be blended over a sample that is not lit yet, and a mirror's view is resolved by its render pass.
    const deferring = fixed && fillsBackground && mirrors.length === 0;
    const deferred = deferring
      ? this.deferredShading.prepare(
          { drawables, forward: general, plainResolve: finish[0], lighting, fixed },
          batching,
        )
      : undefined;
    const specialised = fixed && run.specialisedDraws(services, drawables, samples, fixed, deferred?.draws);
    const prepared = {
      drawables,
      casterDraws,
      targets,
      fillsBackground,
      emitters,
      present,
      wireframe,
      cookies: loaded.cookies,
      ...run.quickest(general, finish, specialised, deferred),
      mirrors: keep.mirrors(effects ? mirrors : []),
      particlePipelines: particles,
    };
    return { prepared, warnings };
  }

  destroy(): void {
    this.targets.destroy();
    this.deferredShading.destroy();
    this.edges.release();
  }
}

function holdMeshes(geometry: Geometry, batches: Batch[]): { places: MeshPlaces; leftOut: number } {
  const meshes = new Set(batches.map(({ mesh }) => mesh));
  const places = geometry.hold(meshes);
  return { places, leftOut: meshes.size - places.size };
}

function findMirrors({ batches, entityOfInstance }: Batching): Mirror[] {
  const reflecting = batches.filter(({ material }) => material.type === 'classic' && material.mirror > 0);
  const entities = new Map(
    reflecting.map(({ materialKey, firstInstance }) => [materialKey, entityOfInstance[firstInstance]]),
  );
  return [...entities].map(([materialKey, entity]) => ({ materialKey, entity }));
}

function acquireTargets(
  targets: Targets,
  width: number,
  height: number,
  samples: number,
  fog: boolean,
  ...mirrors: string[]
): FrameTargets {
  return targets.acquire({ width, height, samples, fog, mirrors });
}

function casterDrawsOf(
  services: Services,
  cache: CasterDrawCache,
  drawables: Drawables,
  setup: SceneSetup,
  sources: Source[],
): CasterDraws[] {
  return cache.update(
    services,
    drawables,
    sources.map(({ light }) => rulesOf(setup).casting(setup, light)),
  );
}

function specialisationOf(settings: Settings, sources: Source[]): Specialisation | undefined {
  return rulesOf({ settings }).specialise?.(
    settings,
    sources.map(({ light }) => light),
  );
}

const anyBlended = (draws: BatchDraw[]): boolean => draws.some(({ blended }) => blended);

/** The specialised draws and their resolve once all of them are built, and until then the general ones. */
function quickest(
  general: BatchDraw[],
  finish: FinishStep[],
  specialised: BatchDraw[] | undefined,
  deferred: Deferred | undefined,
): Pick<Prepared, 'pictureDraws' | 'chainEnds' | 'finish'> {
  const steps = deferred ? finish.with(0, deferred.resolve) : finish;
  const built = specialised && [...specialised, ...steps].every(({ pipeline }) => pipeline.value);
  return built
    ? { pictureDraws: specialised, chainEnds: deferred?.chainEnds, finish: steps }
    : { pictureDraws: general, chainEnds: undefined, finish };
}

function checkPipelines(
  picture: BatchDraw[],
  bySource: CasterDraws[],
  finish: FinishStep[],
  ...others: (Task<unknown> | undefined)[]
): { pending: boolean; errors: string[] } {
  const casters = [...new Set(bySource)].flatMap(({ draws }) => draws);
  const tasks = [
    ...[...picture, ...casters, ...finish].map(({ pipeline }) => pipeline),
    ...casters.map(({ fromOutside }) => fromOutside),
    ...others,
  ];
  const needed = [...new Set(tasks)].filter((task) => task !== undefined);
  const errors = needed.flatMap(({ error }) => (error ? [`The device could not build a pipeline: ${error}`] : []));
  return { pending: needed.some(isPending), errors: [...new Set(errors)] };
}

import type { Scene } from '../../scene/schema.ts';
import type { DebugView } from '../../shaders/mesh/debugViews.ts';
import { Memo, sameItems } from '../device/memo.ts';
import { copyPipeline } from '../device/screenPass.ts';
import { isPending, type Task } from '../device/tasks.ts';
import type { DrawnMaterial } from '../materials/materials.ts';
import { Specialiser } from '../materials/specialise.ts';
import type { RenderOptions } from '../options.ts';
import { type FinishStep, finishSteps } from '../passes/finishPass.ts';
import { erasePipeline } from '../passes/shadowPass.ts';
import type { FrameTargets } from '../passes/targets.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import { type BatchDraw, batchDraws, sampleCount } from '../visibility/drawLists.ts';
import { MAX_MIRRORS } from '../visibility/mirrors.ts';
import type { Resources } from './resources.ts';

/** A mirror that gets a view of its own. */
export interface Mirror {
  entity: number;
  materialKey: string;
}

/** The pipelines, bind groups and targets that a frame draws with. Each member stays the same object while it is unchanged. */
export interface Prepared {
  view: DebugView;
  materials: DrawnMaterial[];
  pictureDraws: BatchDraw[];
  casterDraws: BatchDraw[];
  targets: FrameTargets;
  finish: FinishStep[];
  mirrors: Mirror[];
  /** The indices of the emitters that are shown. */
  emitters: number[];
  present: Task<GPURenderPipeline> | undefined;
  /** Nothing that it needs is still compiling or loading. */
  ready: boolean;
  warnings: string[];
}

/** Gets everything ready for a frame, doing again only what the scene's changes call for. */
export class Preparation {
  private readonly memos = {
    batches: new Memo<{ batchMirrors: Mirror[] }>(),
    targets: new Memo<{ targets: FrameTargets; finish: FinishStep[] }>(),
    assets: new Memo<{ materials: DrawnMaterial[]; ready: boolean; warnings: string[] }>(),
    picture: new Memo<BatchDraw[]>(),
    casters: new Memo<BatchDraw[]>(),
    pipelines: new Memo<{ ready: boolean; warnings: string[] }>(),
  };
  private materials: DrawnMaterial[] = [];
  private readonly resources: Resources;
  /** A software adapter takes far longer to build a pipeline than a quicker one would save. */
  private readonly specialiser: Specialiser | null;

  constructor(resources: Resources, software: boolean) {
    this.resources = resources;
    this.specialiser = software ? null : new Specialiser(resources.services);
  }

  prepare(scene: Scene, sources: Source[], options: RenderOptions): Prepared {
    const { memos, resources } = this;
    const { services, world, geometry, shaders } = resources;
    const { batching, graph } = world;
    const { settings } = scene;
    const { width, height, view = 'lit' } = options;
    const samples = sampleCount(settings);
    const effects = view === 'lit' && !options.lookThrough;

    const { batchMirrors } = memos.batches.get([batching], () => {
      geometry.hold(new Set(batching.batches.map(({ mesh }) => mesh)));
      const reflecting = batching.batches.filter(({ material }) => material.type === 'classic' && material.mirror > 0);
      const byKey = new Map(
        reflecting.map(({ materialKey, firstSlot }) => [
          materialKey,
          { materialKey, entity: batching.entityOfSlot[firstSlot] },
        ]),
      );
      return { batchMirrors: [...byKey.values()] };
    });
    const shownMirrors = batchMirrors.filter(({ entity }) => graph.shown[entity]);
    const mirrors = shownMirrors.slice(0, MAX_MIRRORS);
    const mirrorKeys = mirrors.map(({ materialKey }) => materialKey);
    const fog = effects && scene.fog.enabled && scene.fog.density > 0;
    const { targets, finish } = memos.targets.get([width, height, samples, fog, ...mirrorKeys], () => {
      const acquired = resources.targets.acquire({ width, height, samples, fog, mirrors: mirrorKeys });
      return { targets: acquired, finish: finishSteps(resources, acquired) };
    });

    shaders.update(scene.shaders, samples);
    const cookies = JSON.stringify(scene.lights.map(({ enabled, cookie }) => cookie && [enabled, cookie]));
    const assetInputs = [
      batching,
      scene.assets,
      scene.shaders,
      settings.mode,
      cookies,
      services.tasks.finished,
      ...targets.mirrors.values(),
    ];
    const { materials, ...assets } = memos.assets.get(assetInputs, () => this.loadAssets(scene, targets));

    const draws = (pass: 'color' | 'debug' | 'coverage', drawn = materials): BatchDraw[] =>
      batchDraws(services, geometry, batching.batches, drawn, pass, settings);
    const picturePass = view === 'lit' ? 'color' : 'debug';
    // While images load, materials lack their maps, and pipelines built for them would never be used.
    const pictureDraws = memos.picture.get([batching, materials, assets.ready, samples, picturePass], () =>
      assets.ready ? draws(picturePass) : [],
    );
    const casterDraws = memos.casters.get([batching, materials, assets.ready, settings.casterSide], () =>
      assets.ready ? draws('coverage') : [],
    );
    const emitters = view === 'lit' ? world.emitters.filter((index) => graph.shown[index]) : [];
    const present = options.target && copyPipeline(services, 'copyMain', options.target.format);

    const pipelines = memos.pipelines.get(
      [pictureDraws, casterDraws, finish, present, emitters.length, services.tasks.finished],
      () => {
        const needed: Task<unknown>[] = [...pictureDraws, ...casterDraws, ...finish]
          .map(({ pipeline }) => pipeline)
          .concat(casterDraws.flatMap(({ fromOutside }) => fromOutside ?? []));
        needed.push(
          erasePipeline(services),
          ...(present ? [present] : []),
          ...(emitters.length > 0 ? resources.particles.pipelines(samples) : []),
        );
        const errors = new Set(
          needed.flatMap(({ error }) => (error ? [`The device could not build a pipeline: ${error}`] : [])),
        );
        return { ready: !needed.some(isPending), warnings: [...errors] };
      },
    );

    const warnings = [...assets.warnings, ...pipelines.warnings];
    if (shownMirrors.length > MAX_MIRRORS)
      warnings.push(`Only the first ${MAX_MIRRORS} of the ${shownMirrors.length} mirrors reflect.`);
    if (geometry.leftOut > 0)
      warnings.push(`${geometry.leftOut} meshes are not drawn: they do not fit in this adapter’s largest buffer.`);
    const ready = assets.ready && pipelines.ready;
    const specialiser =
      ready && view === 'lit' && settings.mode === 'extended' && !options.mapsOnly && this.specialiser;
    return {
      view,
      materials,
      pictureDraws: specialiser
        ? specialiser.quickest(pictureDraws, materials, settings, sources, (fixed) => draws('color', fixed))
        : pictureDraws,
      casterDraws,
      targets,
      finish,
      mirrors: effects ? mirrors : [],
      emitters,
      present,
      ready,
      warnings,
    };
  }

  private loadAssets(
    scene: Scene,
    targets: FrameTargets,
  ): { materials: DrawnMaterial[]; ready: boolean; warnings: string[] } {
    const { world, images, cookies, shaders } = this.resources;
    const materials = this.resources.materials.update(scene, world.batching.batches, targets.mirrors);
    if (!sameItems(materials, this.materials)) this.materials = materials;
    const cookiesReady = cookies.update(scene, images);
    images.update();
    const ready = cookiesReady && !images.loading && !shaders.awaitingFirstVersion;
    return { materials: this.materials, ready, warnings: images.warnings() };
  }
}

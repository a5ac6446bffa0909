import type { PosedScene } from '../../scene/pose.ts';
import { partMaterial } from '../../scene/schema.ts';
import type { Plan } from '../../shadows/plan.ts';
import { sourceLights } from '../../shadows/planner.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import type { Drawables } from '../materials/batchDraws.ts';
import type { LightingRun } from '../passes/lightingPass.ts';
import { compileLightingPass } from '../passes/lightingPass.ts';
import type { PassContext } from '../passes/passContext.ts';
import type { SurfaceQuery, Surfaces } from '../passes/surfacePass.ts';
import { compileSurfacePass } from '../passes/surfacePass.ts';
import type { FrameTargets } from '../passes/targets.ts';
import type { NeutralShadows } from '../shadows/shadowGroup.ts';
import type { ShadowMaps } from '../shadows/shadowMaps.ts';
import { CASTS, SHOWN, type World } from '../world/world.ts';
import type { DrawnFrame, DrawnInstance } from './drawnFrame.ts';
import type { Lighting } from './lighting.ts';
import { LightingBuffers } from './lighting.ts';
import type { FrameState } from './upload.ts';

/** What the renderer keeps of its latest frame. */
export interface FinishedFrame {
  scene: PosedScene;
  plan: Plan;
  drawables: Drawables;
  state: FrameState;
}

/** Gives analysis its view of a finished frame. */
export function inspectFrame(
  context: PassContext,
  maps: ShadowMaps,
  neutral: NeutralShadows,
  { scene, plan, drawables, state }: FinishedFrame,
  signal: AbortSignal,
): DrawnFrame {
  const { services, world } = context;
  const { lightingInput, picture } = state;
  const { targets } = picture;
  /** Makes a pass refuse to run once the frame is stale, and default to the frame's lighting. */
  const guarded =
    <Query extends { lighting?: Lighting }, Result>(run: (query: Query & { lighting: Lighting }) => Result) =>
    (query: Query): Result => {
      signal.throwIfAborted();
      return run({ ...query, lighting: query.lighting ?? picture.lighting });
    };

  return {
    scene,
    plan,
    sources: state.sources.map((source) => ({
      light: source.light,
      views: source.views,
      state: maps.stateOf(source),
      map: source.map?.array,
    })),
    view: picture.view,
    origin: world.origin,
    picture: {
      view: targets.picture.view,
      debugView: lightingInput.debugView,
      fog: targets.fog !== undefined,
      particles: picture.emitters.length > 0,
    },
    instances: {
      count: world.batching.instances.length,
      bounds: world.boxes.bounds(SHOWN),
      at: (index) => {
        signal.throwIfAborted();
        return describeInstance(world, drawables, targets, index);
      },
    },
    gpu: services,
    signal,

    async surfaceDrawer(kind, casting) {
      signal.throwIfAborted();
      return guarded<SurfaceQuery, Surfaces>(await compileSurfacePass(context, drawables, kind, casting));
    },
    async lightingRunner(program) {
      return guarded<LightingRun, void>(await compileLightingPass(services, rulesOf(scene).shader, program));
    },
    relit(setup, submit) {
      signal.throwIfAborted();
      const lights = sourceLights(setup, plan);
      const sources = state.sources.map((source) => ({ ...source, light: lights[source.index] }));
      const buffers = new LightingBuffers(services, neutral);
      try {
        return submit(buffers.upload({ ...lightingInput, setup, sources }));
      } finally {
        buffers.destroy();
      }
    },
  };
}

function describeInstance(
  { graph, batching, boxes }: World,
  { materials, places }: Drawables,
  targets: FrameTargets,
  index: number,
): DrawnInstance {
  const [batch, entityIndex] = [batching.batchOfInstance[index], batching.entityOfInstance[index]];
  const { mesh, part, materialKey } = batching.batches[batch];
  const entity = graph.entities[entityIndex];
  const flags = places.has(mesh) ? boxes.flags[index] : 0;
  return {
    entity,
    mesh,
    part,
    batch,
    material: partMaterial(entity, part),
    drawn: materials[batch],
    shown: (flags & SHOWN) !== 0,
    casts: (flags & CASTS) !== 0,
    bounds: graph.worldBounds(entityIndex),
    worldFromLocal: graph.worldMatrix(entityIndex),
    mirrorView: targets.mirrors.get(materialKey),
  };
}

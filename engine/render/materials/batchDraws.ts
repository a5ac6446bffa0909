import { cached } from '../../cache/cached.ts';
import { prune } from '../../cache/prune.ts';
import { countVertices } from '../../scene/mesh.ts';
import { isSolid } from '../../scene/solids.ts';
import { MAX_MESH_VERTICES } from '../../shaders/mesh/mergedCasters.ts';
import type { Casting, Faces } from '../../shadows/casting.ts';
import { castingFaces, castsCutOut } from '../../shadows/casting.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { Batch } from '../world/batches.ts';
import type { MeshPlaces } from '../world/geometry.ts';
import type { DrawnMaterial } from './materials.ts';
import type { CasterState, MeshPass } from './meshPipelines.ts';
import { isLit, meshPipeline } from './meshPipelines.ts';

/** How to draw one batch in one kind of pass. */
export interface BatchDraw {
  pipeline: Task<GPURenderPipeline>;
  /** For a solid caster seen from outside, whose front faces alone give the same map. */
  fromOutside?: Task<GPURenderPipeline>;
  /** For a caster or an occluder whose depth needs only its positions, and that has few enough of them to join a merged draw. */
  mergeable?: CasterState;
  /** Takes the place of the geometry's own index buffer. */
  indices?: GPUBuffer;
  group: GPUBindGroup;
  blended: boolean;
  indexCount: number;
  firstIndex: number;
  baseVertex: number;
}

/** The batches, with where their meshes are and how their materials are drawn. */
export interface Drawables {
  batches: Batch[];
  places: MeshPlaces;
  /** By batch. */
  materials: DrawnMaterial[];
}

const CULL_MODES: Record<Faces, GPUCullMode> = { both: 'none', front: 'back', back: 'front' };

/** With a `casting`, the batches are drawn as a shadow map takes them, and otherwise as the picture shows them. */
export function batchDraws(
  services: Services,
  { batches, places, materials }: Drawables,
  pass: MeshPass,
  casting: Casting | null,
  samples = 1,
): BatchDraw[] {
  return batches.map(({ mesh, changing, part, material, flipped: mirrored }, index) => {
    const flipped = (mirrored && !casting?.ignoresMirroring) !== (casting?.rowsUpward ?? false);
    const { program, group, type } = materials[index];
    const faces = casting ? castingFaces(casting, material) : material.twoSided ? 'both' : 'front';
    const place = faces ? places.get(mesh) : undefined;
    const blended = material.alphaMode === 'blend';
    // A custom shader may discard whatever its material says.
    const cutOut = program.cutOut && (!casting || type === 'custom' || castsCutOut(casting, material));
    const { depthBias = 0, slopeBias = 0, inset = 0 } = casting ?? {};
    const cullMode = CULL_MODES[faces ?? 'both'];
    const byTexture = casting?.cutsByTexture && material.alphaMode === 'mask';
    const state = {
      byTexture,
      pass,
      cullMode,
      flipped,
      blended,
      samples,
      cutOut,
      depthBias,
      slopeBias,
      inset: inset !== 0,
      occluder: pass === 'color' && !cutOut,
    };
    const depthOnly = pass === 'coverage' && !cutOut;
    const solid =
      depthOnly && cullMode === 'none' && inset === 0 && slopeBias === 0 && !changing && isSolid(mesh, part);
    const small = countVertices(mesh) <= MAX_MESH_VERTICES;
    const indexCount = place ? mesh.parts[part].indexCount : 0;
    return {
      pipeline: meshPipeline(services, program, state),
      fromOutside: solid ? meshPipeline(services, program, { ...state, cullMode: 'back' }) : undefined,
      mergeable: (state.occluder || (depthOnly && inset === 0)) && small && indexCount > 0 ? state : undefined,
      indices: undefined,
      group: depthOnly && inset === 0 ? services.layouts.emptyGroup : group,
      blended: blended && isLit(pass),
      indexCount,
      firstIndex: (place?.firstIndex ?? 0) + mesh.parts[part].firstIndex,
      baseVertex: place?.baseVertex ?? 0,
    };
  });
}

/** The batches whose pipelines can compile while images load. A cut-out's program depends on its images, and a custom one may be on its way. */
export function earlyDrawables(batches: Batch[], places: MeshPlaces, materials: DrawnMaterial[]): Drawables {
  const known = (_: unknown, index: number): boolean => {
    const { alphaMode, type } = batches[index].material;
    return alphaMode === 'opaque' && type !== 'custom';
  };
  return { batches: batches.filter(known), places, materials: materials.filter(known) };
}

/** The draws into one light's views. */
export interface CasterDraws {
  casting: Casting;
  draws: BatchDraw[];
}

/** Gives each casting its draws, which stay the same object while the drawables do and some light uses them. */
export class CasterDrawCache {
  private readonly known = new Map<string, { casting: Casting; make: typeof casterDraws }>();

  update(services: Services, drawables: Drawables, castings: Casting[]): CasterDraws[] {
    const keys = castings.map((casting) => JSON.stringify(casting));
    prune(this.known, new Set(keys));
    return keys.map((key, index) => {
      const entry = this.known.get(key) ?? { casting: castings[index], make: cached(casterDraws) };
      this.known.set(key, entry);
      return entry.make(services, drawables, entry.casting);
    });
  }
}

function casterDraws(services: Services, drawables: Drawables, casting: Casting): CasterDraws {
  return { casting, draws: batchDraws(services, drawables, 'coverage', casting) };
}

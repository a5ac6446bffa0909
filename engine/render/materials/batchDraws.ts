import { isSolid } from '../../scene/solids.ts';
import type { Faces } from '../../shadows/rules/shadowRules.ts';
import type { Services } from '../device/services.ts';
import type { Task } from '../device/tasks.ts';
import type { Batch } from '../world/batches.ts';
import type { MeshPlaces } from '../world/geometry.ts';
import type { DrawnMaterial } from './materials.ts';
import type { MeshPass } from './meshPipelines.ts';
import { meshPipeline } from './meshPipelines.ts';

/** How to draw one batch in one kind of pass. */
export interface BatchDraw {
  pipeline: Task<GPURenderPipeline>;
  /** For a solid caster seen from outside, whose front faces alone give the same map. */
  fromOutside?: Task<GPURenderPipeline>;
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

/** `faces` are those drawn of a one-sided material. */
export function batchDraws(
  services: Services,
  { batches, places, materials }: Drawables,
  pass: MeshPass,
  faces: Faces,
  samples = 1,
): BatchDraw[] {
  return batches.map(({ mesh, part, material, flipped }, index) => {
    const { program, group } = materials[index];
    const place = places.get(mesh);
    const blended = material.alphaMode === 'blend';
    const cullMode = CULL_MODES[material.twoSided ? 'both' : faces];
    const state = { pass, cullMode, flipped, blended, samples };
    const depthOnly = pass === 'coverage' && !program.cutOut;
    const solid = depthOnly && cullMode === 'none' && isSolid(mesh, part);
    return {
      pipeline: meshPipeline(services, program, state),
      fromOutside: solid ? meshPipeline(services, program, { ...state, cullMode: 'back' }) : undefined,
      group: depthOnly ? services.layouts.emptyGroup : group,
      blended: blended && pass === 'color',
      indexCount: place ? mesh.parts[part].indexCount : 0,
      firstIndex: (place?.firstIndex ?? 0) + mesh.parts[part].firstIndex,
      baseVertex: place?.baseVertex ?? 0,
    };
  });
}

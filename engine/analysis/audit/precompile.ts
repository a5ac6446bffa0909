import type { GpuContext } from '../../render/device/device.ts';
import { createServices } from '../../render/device/services.ts';
import { compileLightingPass } from '../../render/passes/lightingPass.ts';
import type { Entity, Scene } from '../../scene/schema.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { withMain } from '../pixelProgram.ts';
import { compilePlain } from '../plainCompute.ts';
import { judgeProgram } from '../truth/judgeShader.ts';
import { screenProgram } from '../truth/screenShader.ts';
import { UNDECIDED_PROGRAM } from '../truth/undecided.ts';
import { TALLY_PROGRAM } from './tally.ts';

/**
 * Starts compiling the programs that score a view, so that they build while the views are chosen and the first is
 * drawn. They go into the context's store through services of their own, so no frame waits for them.
 */
export function precompileScoring(context: GpuContext, scene: Scene): void {
  const services = createServices(context, () => {});
  const cutOuts = scene.entities.some(castsCutOut);
  // Dawn compiles two at a time, so the slowest starts as soon as the trivial ones are done. Whoever needs a pipeline
  // reports its failure.
  void Promise.allSettled([
    ...[UNDECIDED_PROGRAM, TALLY_PROGRAM].map((program) => compilePlain(services.pipelines, program)),
    ...[judgeProgram, screenProgram].map((program) =>
      compileLightingPass(services, rulesOf(scene).shader, withMain(program(cutOuts))),
    ),
  ]);
}

/** A forecast of `Casters.cutOuts`. If it is wrong, the right programs are compiled when they are first run. */
const castsCutOut = ({ mesh, visible, castShadows, material, extraMaterials }: Entity): boolean =>
  !!mesh && visible && castShadows && [material, ...extraMaterials].some((each) => each && each.alphaMode !== 'opaque');

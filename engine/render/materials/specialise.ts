import type { Specialisation } from '../../shadows/rules/shadowRules.ts';
import type { Services } from '../device/services.ts';
import type { BatchDraw, Drawables } from './batchDraws.ts';
import { batchDraws } from './batchDraws.ts';
import type { DrawnMaterial } from './materials.ts';
import { builtInProgram } from './meshPipelines.ts';

/**
 * The picture's draws with a specialisation's values fixed. The general pipelines read those from buffers, so any change
 * is drawn at once; these are quicker, and are built in the background. A batch that has a `deferred` draw keeps that.
 */
export function specialisedDraws(
  services: Services,
  drawables: Drawables,
  samples: number,
  fixed: Specialisation,
  deferred?: (BatchDraw | undefined)[],
): BatchDraw[] {
  const materials = drawables.materials.map((material, batch): DrawnMaterial => {
    const { features } = material.program;
    if (!features || deferred?.[batch]) return material;
    const program = builtInProgram(services, features, fixed.lightLoop);
    return { ...material, program: { ...program, key: `${program.key}, ${fixed.key}`, constants: fixed.constants } };
  });
  const draws = services.tasks.optional(() =>
    batchDraws(services, { ...drawables, materials }, 'color', null, samples),
  );
  return draws.map((draw, batch) => deferred?.[batch] ?? draw);
}

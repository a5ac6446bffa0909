import { LIGHT_TYPES, maxShadowLights, type Settings, SHADOW_FILTERS } from '../../scene/schema.ts';
import { activeFilter } from '../../shadows/rules/blitz3d/filters.ts';
import { Memo } from '../device/memo.ts';
import type { Services } from '../device/services.ts';
import type { Source } from '../shadows/shadowMaps.ts';
import type { BatchDraw } from '../visibility/drawLists.ts';
import type { DrawnMaterial } from './materials.ts';
import { builtInProgram } from './meshPipelines.ts';

/**
 * The general pipelines read the filter, the light policy and each source's kind from a buffer, so a change of any is
 * drawn at once. Pipelines with them fixed are quicker. They are built in the background, and take over when all are ready.
 */
export class Specialiser {
  private readonly draws = new Memo<BatchDraw[]>();
  private readonly ready = new Memo<boolean>();
  private readonly services: Services;

  constructor(services: Services) {
    this.services = services;
  }

  /** `general` is what `drawsFor` makes of `materials`. */
  quickest(
    general: BatchDraw[],
    materials: DrawnMaterial[],
    settings: Settings,
    sources: Source[],
    drawsFor: (materials: DrawnMaterial[]) => BatchDraw[],
  ): BatchDraw[] {
    const filter = activeFilter(settings);
    const submitted = settings.lightPolicy === 'submitted' && settings.shadowLightLimit <= maxShadowLights('submitted');
    // The other policies rank by distance, so an orbit would keep asking for new pipelines.
    const kinds = submitted ? sources.map(({ light }) => light.type) : [];
    const draws = this.draws.get([general, filter, submitted, ...kinds], () => {
      const suffix = [filter, ...(submitted ? ['submitted', ...kinds] : [])].join(', ');
      const constants = {
        b3dFixedFilter: SHADOW_FILTERS.indexOf(filter),
        b3dSourceCount: kinds.length,
        b3dSourceKinds: kinds.reduce((bits, kind, slot) => bits | (LIGHT_TYPES.indexOf(kind) << (2 * slot)), 0),
      };
      const fix = (material: DrawnMaterial): DrawnMaterial => {
        const { features } = material.program;
        if (!features) return material;
        const program = builtInProgram(this.services, { ...features, bySource: submitted });
        return { ...material, program: { ...program, key: `${program.key}, ${suffix}`, constants } };
      };
      return drawsFor(materials.map(fix));
    });
    const built = (): boolean => draws.every(({ pipeline }) => pipeline.value);
    return this.ready.get([draws, this.services.tasks.finished], built) ? draws : general;
  }
}

import { activeFilter } from '../plan/filters.ts';
import { maxShadowLights, type Settings, SHADOW_FILTERS } from '../scene/schema.ts';
import type { BatchDraw } from './drawLists.ts';
import type { DrawnMaterial } from './materials.ts';
import { Memo } from './memo.ts';
import type { Services } from './services.ts';

/**
 * The general pipelines read the filter and the light policy from a buffer, so a change of either is drawn at once.
 * Pipelines with the two fixed are quicker. They are built in the background, and take over when all are ready.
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
    drawsFor: (materials: DrawnMaterial[]) => BatchDraw[],
  ): BatchDraw[] {
    const filter = activeFilter(settings);
    const submitted = settings.lightPolicy === 'submitted' && settings.shadowLightLimit <= maxShadowLights('submitted');
    const draws = this.draws.get([general, filter, submitted], () => {
      const constants = { b3dFixedFilter: SHADOW_FILTERS.indexOf(filter), b3dSubmittedOnly: Number(submitted) };
      const fix = ({ program, ...material }: DrawnMaterial): DrawnMaterial => ({
        ...material,
        program: { ...program, key: `${program.key}, ${filter}${submitted ? ', submitted' : ''}`, constants },
      });
      return drawsFor(materials.map((material) => (material.type === 'custom' ? material : fix(material))));
    });
    const built = (): boolean => draws.every(({ pipeline }) => pipeline.value);
    return this.ready.get([draws, this.services.tasks.finished], built) ? draws : general;
  }
}

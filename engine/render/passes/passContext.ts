import type { Services } from '../device/services.ts';
import type { PassTimer } from '../device/timer.ts';
import type { ViewBuffer } from '../frame/viewBuffer.ts';
import type { StillMaps } from '../shadows/stillMaps.ts';
import type { DrawLists } from '../visibility/drawLists.ts';
import type { FogDamageBuffer } from '../visibility/fogDamage.ts';
import type { MergedCasters } from '../visibility/mergedCasters.ts';
import type { World } from '../world/world.ts';

/** What every pass is recorded with. */
export interface PassContext {
  services: Services;
  world: World;
  lists: DrawLists;
  views: ViewBuffer;
  timer: PassTimer;
  stillMaps: StillMaps;
  merger: MergedCasters;
  fogDamage: FogDamageBuffer;
  finishConstants: GPUBuffer;
}

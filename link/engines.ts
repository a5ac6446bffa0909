import { watchBabylon } from './babylon/watcher.ts';
import { watchPlayCanvas } from './playcanvas/watcher.ts';
import type { EngineWatcher } from './stage.ts';
import { watchThree } from './three/watcher.ts';

/** Call it before the page makes its renderer. */
export const watchEngines = (): EngineWatcher[] => [watchThree(), watchBabylon(), watchPlayCanvas()];

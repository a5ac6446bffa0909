import type { EngineWatcher } from './stage.ts';

/** Call it before the page makes its renderer. */
export const watchEngines = (): EngineWatcher[] => [];

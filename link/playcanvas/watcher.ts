import type { EngineWatcher } from '../stage.ts';
import { trapProperty } from '../trap.ts';
import { PlayCanvasStage } from './stage.ts';
import type { App } from './types.ts';

/**
 * An application is known by a property that only it is given. The engine's own hook for inspectors is left alone: it
 * has room for one inspector, and only the latest releases call it.
 */
export function watchPlayCanvas(): EngineWatcher {
  const stages = new Map<App, PlayCanvasStage>();
  let found = false;
  const note = (app: App | null | undefined): void => {
    if (!app?.graphicsDevice || stages.has(app)) return;
    found = true;
    stages.set(app, new PlayCanvasStage(app));
    app.once('destroy', () => stages.delete(app));
  };
  trapProperty('defaultLayerWorld', (app) => note(app as App));
  // A classic script may have made its application before a module could import the link.
  const noteGlobal = (): void => note(Reflect.get(globalThis, 'pc')?.app);
  return {
    found() {
      noteGlobal();
      return found;
    },
    stages() {
      noteGlobal();
      return [...stages].flatMap(([app, stage]) => (app.graphicsDevice && stage.drawnAt > 0 ? [stage] : []));
    },
  };
}

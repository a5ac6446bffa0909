import type { EngineWatcher } from '../stage.ts';
import { stageLoader } from '../stageLoader.ts';
import { trapProperty } from '../trap.ts';
import type { App } from './types.ts';

/**
 * An application is known by a property that only it is given. The engine's own hook for inspectors is left alone: it
 * has room for one inspector, and only the latest releases call it.
 */
export function watchPlayCanvas(): EngineWatcher {
  /** Whether each has drawn a frame. */
  const apps = new Map<App, boolean>();
  const stagesOf = stageLoader<App>(async () => (await import('./stage.ts')).PlayCanvasStage);
  let found = false;
  const note = (app: App | null | undefined): void => {
    if (!app?.graphicsDevice || apps.has(app)) return;
    found = true;
    apps.set(app, false);
    app.once('postrender', () => apps.set(app, true));
    app.once('destroy', () => apps.delete(app));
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
      return stagesOf([...apps.keys()].filter((app) => app.graphicsDevice && apps.get(app)));
    },
  };
}

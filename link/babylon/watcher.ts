import type { EngineWatcher } from '../stage.ts';
import { stageLoader } from '../stageLoader.ts';
import { trapProperty } from '../trap.ts';
import { type GeneratorClass, globalLibrary, type Scene, seenClasses } from './types.ts';

/** Babylon.js announces nothing, so scenes and classes are known by a property that only they are given. */
export function watchBabylon(): EngineWatcher {
  const scenes = new Set<Scene>();
  const stagesOf = stageLoader<Scene>(async () => (await import('./stage.ts')).BabylonStage);
  let found = false;
  const note = (scene: Scene): void => {
    if (!scene._isScene) return;
    found = true;
    if (scenes.has(scene) || scene.isDisposed) return;
    scenes.add(scene);
    scene.onDisposeObservable.add(() => scenes.delete(scene));
  };
  // The scene is still being constructed.
  trapProperty('cameraToUseForPointers', (scene) => queueMicrotask(() => note(scene as Scene)));
  trapProperty('DEFAULT_ALPHA_CUTOFF', (owner) => {
    seenClasses.ShadowGenerator ??= owner as GeneratorClass;
  });
  trapProperty('DEFAULT_CASCADES_COUNT', (owner) => {
    seenClasses.CascadedShadowGenerator ??= owner as GeneratorClass;
  });
  // A classic script may have made its scene before a module could import the link.
  const noteGlobal = (): void =>
    globalLibrary()
      ?.EngineStore?.Instances.flatMap((engine) => engine.scenes)
      .forEach(note);
  return {
    found() {
      noteGlobal();
      return found;
    },
    stages() {
      noteGlobal();
      // The scene of a utility layer is not among its engine's.
      const isDrawn = (scene: Scene): boolean => scene.getFrameId() > 0 && scene.getEngine().scenes.includes(scene);
      return stagesOf([...scenes].filter(isDrawn));
    },
  };
}

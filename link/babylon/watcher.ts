import type { EngineWatcher } from '../stage.ts';
import { trapProperty } from '../trap.ts';
import { BabylonStage } from './stage.ts';
import { type GeneratorClass, globalLibrary, type Scene } from './types.ts';
import { seenClasses } from './writeGenerator.ts';

/** Babylon.js announces nothing, so scenes and classes are known by a property that only they are given. */
export function watchBabylon(): EngineWatcher {
  const stages = new Map<Scene, BabylonStage>();
  let found = false;
  const note = (scene: Scene): void => {
    if (!scene._isScene) return;
    found = true;
    if (stages.has(scene) || scene.isDisposed) return;
    stages.set(scene, new BabylonStage(scene));
    scene.onDisposeObservable.add(() => stages.delete(scene));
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
      ?.EngineStore?.Instances.flatMap(({ scenes }) => scenes)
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
      return [...stages].flatMap(([scene, stage]) => (isDrawn(scene) ? [stage] : []));
    },
  };
}

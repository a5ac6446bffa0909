import type { Stage } from './stage.ts';

/** Gives each of an engine's scenes one stage. `load` imports the class, so a page fetches the reader of its own engine alone. */
export function stageLoader<Scene extends object>(
  load: () => Promise<new (scene: Scene) => Stage>,
): (scenes: Scene[]) => Promise<Stage[]> {
  const stages = new WeakMap<Scene, Stage>();
  return async (scenes) => {
    if (scenes.length === 0) return [];
    const StageClass = await load();
    return scenes.map((scene) => {
      if (!stages.has(scene)) stages.set(scene, new StageClass(scene));
      return stages.get(scene) as Stage;
    });
  };
}

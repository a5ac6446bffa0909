import { DISTINCT_MESHES } from '../stage/spheres.ts';
import type { SceneName } from '../stage.ts';

export function sceneTitle(scene: SceneName): string {
  if (scene === 'level' || scene === 'crowd') return scene;
  const [count, kind] = scene === 'distinct' ? [DISTINCT_MESHES, 'different meshes'] : [scene, 'casters'];
  return `${count.toLocaleString('en')} ${kind}`;
}

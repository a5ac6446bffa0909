import { exportThree } from '../../engine/index.ts';
import type { RealEngine } from '../realEngine.ts';
import { randomize } from '../three/randomize.ts';
import { legacyScenes } from '../three/scenes.ts';

export const engine: RealEngine = {
  rules: 'three-legacy',
  page: new URL('page.ts', import.meta.url),
  packages: { three: 'three-legacy' },
  exportCode: (scene) => exportThree(scene).content,
  scenes: legacyScenes,
  randomize: (scene, choose) => randomize(scene, choose, 'three-legacy'),
};

import { exportThree } from '../../engine/index.ts';
import type { RealEngine } from '../realEngine.ts';
import { randomize } from './randomize.ts';
import { scenes } from './scenes.ts';

export const engine: RealEngine = {
  rules: 'three',
  page: new URL('page.ts', import.meta.url),
  packages: { three: 'three' },
  exportCode: (scene) => exportThree(scene).content,
  pageOptions: ({ settings }) => ({ renderer: settings.three.renderer }),
  scenes,
  randomize: (scene, choose) => randomize(scene, choose, 'three'),
};

import { exportPlayCanvas } from '../../engine/index.ts';
import type { RealEngine } from '../realEngine.ts';
import { randomize, SCENES } from './scenes.ts';

export const engine: RealEngine = {
  rules: 'playcanvas',
  page: new URL('page.ts', import.meta.url),
  packages: { playcanvas: 'playcanvas' },
  exportCode: (scene) => exportPlayCanvas(scene).content,
  scenes: SCENES,
  randomize,
};

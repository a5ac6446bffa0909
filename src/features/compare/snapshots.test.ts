import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { createScene, DEFAULT_LIMITS } from '../../../engine/index.ts';
import { openScene } from '../../editor/document.ts';
import { setView } from '../../editor/view.ts';
import { getLimits } from '../../session/plan.ts';
import { startReplay } from '../bugReport/reportStore.ts';
import { restoreSnapshot, takeSnapshot, useSnapshots } from './snapshots.ts';

vi.stubGlobal('navigator', {});

const SIXTEEN = { ...DEFAULT_LIMITS, maxSampledTexturesPerShaderStage: 16 };

test.each([
  ['an ordinary scene', () => {}],
  [
    'a report with the same limits',
    (scene) => startReplay(scene, { limits: SIXTEEN, adapterLimits: SIXTEEN, size: {}, view: {}, probes: [] }),
  ],
])('a snapshot restored over %s keeps its profile', async (_, afterOpening) => {
  openScene(createScene(), '');
  setView({ profile: { maxSampledTexturesPerShaderStage: 16 } });
  takeSnapshot('Small');
  const other = createScene();
  openScene(other, '');
  afterOpening(other);
  await restoreSnapshot(useSnapshots.getState().snapshots[0]);
  expect(getLimits()).toEqual(SIXTEEN);
});

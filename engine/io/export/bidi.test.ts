import { expect, test } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { summarizeReport } from '../bundle/summary.ts';
import { parseScene } from '../scene/parse.ts';
import { serializeScene } from '../scene/serialize.ts';
import { exportBabylon, exportBlitz, exportThree } from './index.ts';

const name = 'lamp\u202egnp.exe\u2066';
const scene = createScene({
  name,
  lights: [{ id: 'a', name, type: 'spot' }],
  entities: [{ id: 'b', name, mesh: 'box', castShadows: false }],
});
const report = {
  note: name,
  limits: { maxSampledTexturesPerShaderStage: 16, maxTextureDimension2D: 8192 },
  size: { width: 1, height: 1 },
  plan: { budgetBytes: 1, allocatedBytes: 0, lights: [], diagnostics: [{ code: 'a', message: name }] },
};

test.each([
  ['the Blitz3D export', exportBlitz(scene).content],
  ['the Babylon.js export', exportBabylon(scene).content],
  ['the three.js export', exportThree(scene).content],
  ['a report’s summary', summarizeReport(scene, report)],
  ['a scene file', serializeScene(scene)],
])('%s spells out the marks that reorder text', (_, text) => {
  expect(text).toContain('lamp\\u202egnp.exe\\u2066');
  expect(text).not.toMatch(/\p{Bidi_Control}/u);
});

test('a scene file keeps the name itself', () => {
  expect(parseScene(serializeScene(scene)).scene.name).toBe(name);
});

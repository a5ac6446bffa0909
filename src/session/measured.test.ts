import { beforeEach, expect, test } from 'vitest';
import { createScene, withBiases } from '../../engine/index.ts';
import { edit, getScene, moveCamera, startDocument, undo } from '../editor/document.ts';
import { editSettings } from '../editor/edits.ts';
import { freezeCamera, setView } from '../editor/view.ts';
import { getConditions, Measured } from './measured.ts';

beforeEach(() => startDocument(createScene({ lights: [{ id: 'sun', type: 'directional' }] })));

test('an edit outdates a result, and undoing it makes the result current again', () => {
  const score = new Measured(42, getConditions());
  expect(score.read()).toEqual({ current: 42 });
  editSettings('Lower', { quality: 'low' });
  expect(score.read()).toEqual({ outdated: 42 });
  undo();
  expect(score.read()).toEqual({ current: 42 });
});

test.each([
  ['the camera', () => moveCamera({ position: [1, 2, 3], target: [0, 0, 0] })],
  ['the view camera', () => freezeCamera(true)],
  ['the profile', () => setView({ profile: { maxSampledTexturesPerShaderStage: 16 } })],
])('a change of %s outdates a result', (_, change) => {
  const score = new Measured(42, getConditions());
  change();
  expect(score.read()).toEqual({ outdated: 42 });
});

test('a result outlives a change to the notes, or to a field that it does not depend on', () => {
  const biases = { normalBias: 3, depthBias: 0.5 };
  const sweep = new Measured('sweep', getConditions(), (scene) => withBiases(scene, 'sun', biases));
  edit('Tune', (scene) => ({ ...withBiases(scene, 'sun', biases), notes: 'Tuned.' }));
  expect(getScene().lights[0].shadows.normalBias).toBe(3);
  expect(sweep.read()).toEqual({ current: 'sweep' });
});

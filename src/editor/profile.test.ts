import { expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { redo, startDocument, undo } from './document.ts';
import { editSettings } from './edits.ts';
import { editWithProfile } from './profile.ts';
import { useView } from './view.ts';

test('a profile that came with an edit goes when that edit is undone, and no sooner', () => {
  const textures = () => useView.getState().profile.maxSampledTexturesPerShaderStage;
  startDocument(createScene());
  editWithProfile('Restore', (scene) => ({ ...scene, name: 'Restored' }), { maxSampledTexturesPerShaderStage: 16 });
  editSettings('Lower', { quality: 'low' });
  const seen = [undo, undo, redo, redo, undo, undo].map((travel) => {
    travel();
    return textures();
  });
  expect(seen).toEqual([16, undefined, 16, 16, 16, undefined]);
});

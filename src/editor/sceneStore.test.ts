import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { edit, openScene, redo, startDocument, undo } from './document.ts';
import { createSceneStore } from './sceneStore.ts';
import { setView, useView } from './view.ts';

beforeEach(() => startDocument(createScene()));

test('a scene store outlives an edit, and only its kept fields outlive the scene', () => {
  const store = createSceneStore({ result: 0, tool: 'move' }, { keep: ['tool'] });
  store.setState({ result: 5, tool: 'scale' });
  edit('Rename', (scene) => ({ ...scene, name: 'Renamed' }));
  expect(store.getState()).toEqual({ result: 5, tool: 'scale' });
  openScene(createScene(), 'Open');
  expect(store.getState()).toEqual({ result: 0, tool: 'scale' });
  store.setState({ result: 7 });
  undo();
  expect(store.getState()).toEqual({ result: 0, tool: 'scale' });
});

test('a profile holds for its own scene, through undo and redo', () => {
  const textures = () => useView.getState().profile.maxSampledTexturesPerShaderStage;
  setView({ profile: { maxSampledTexturesPerShaderStage: 30 } });
  openScene(createScene(), 'Open');
  expect(textures()).toBeUndefined();
  setView({ profile: { maxSampledTexturesPerShaderStage: 16 } });
  undo();
  expect(textures()).toBe(30);
  redo();
  expect(textures()).toBe(16);
  openScene(createScene(), 'Open');
  expect(textures()).toBeUndefined();
});

import { expect, test } from 'vitest';
import { createScene, HLSL_EXAMPLES, SHADER_EXAMPLES } from '../../../engine/index.ts';
import { endTyping, getScene, startDocument, undo, useDocument } from '../../editor/document.ts';
import { editSettings } from '../../editor/edits.ts';
import { typeInto, withExample, withLanguage, withoutShader } from './shaderEdits.ts';

const RAW = SHADER_EXAMPLES.find(({ id }) => id === 'raw');
const SCENE = createScene({
  entities: [
    { id: 'crate', mesh: 'box', material: { type: 'standard', color: [1, 0, 0] }, extraMaterials: [{}] },
    { id: 'floor', mesh: 'plane' },
    { id: 'group' },
  ],
});

test('an example goes on every part of the chosen meshes, and touches nothing else', () => {
  const [crate, floor, group] = withExample(SCENE, RAW, ['crate', 'group']).entities;
  expect(crate.material).toMatchObject({ type: 'custom', shader: 'raw', color: [1, 0, 0] });
  expect(crate.extraMaterials).toMatchObject([{ type: 'custom', shader: 'raw' }]);
  expect(floor).toBe(SCENE.entities[1]);
  expect(group).toBe(SCENE.entities[2]);
});

test('a second copy gets an id and a name of its own', () => {
  const { shaders } = withExample(withExample(SCENE, RAW, []), RAW, []);
  expect(shaders[1]).toMatchObject({ id: 'raw-2', name: `${RAW.name} 2` });
});

test('deleting a shader leaves no material that names it', () => {
  const { shaders, entities } = withoutShader(withExample(SCENE, RAW, ['crate']), 'raw');
  expect(shaders).toEqual([]);
  for (const material of [entities[0].material, ...entities[0].extraMaterials])
    expect(material).toMatchObject({ type: 'classic', shader: null });
});

test('a spell of typing is one undo step, and another edit or leaving the editor ends it', () => {
  startDocument(withExample(SCENE, RAW, []));
  typeInto('raw', 'source', 'a');
  typeInto('raw', 'source', 'ab');
  endTyping();
  typeInto('raw', 'source', 'abc');
  editSettings('Change quality', { quality: 'low' });
  typeInto('raw', 'source', 'abcd');
  expect(useDocument.getState().past).toHaveLength(4);
  for (const source of ['abc', 'abc', 'ab', RAW.source]) {
    undo();
    expect(getScene().shaders[0].source).toBe(source);
  }
});

test('a change of language swaps an untouched example for its twin, and keeps any other text', () => {
  const inHlsl = (shader) => {
    const scene = withExample(SCENE, shader, []);
    return withLanguage(scene, scene.shaders[0], 'hlsl').shaders[0];
  };
  expect(inHlsl(RAW)).toEqual({ ...HLSL_EXAMPLES[1], id: 'raw' });
  expect(inHlsl({ ...RAW, source: '// mine' })).toEqual({ ...RAW, source: '// mine', language: 'hlsl' });
});

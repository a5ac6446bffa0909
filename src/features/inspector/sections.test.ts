import { expect, test } from 'vitest';
import { createEntity, createScene, LIGHT_TYPES } from '../../../engine/index.ts';
import { describeItem } from './sections.ts';
import { withField } from './subject.ts';

const texture = { image: 'builtin:tiles' };
const maps = Object.fromEntries(
  ['baseColor', 'metallicRoughness', 'normal', 'occlusion', 'emissive'].map((map) => [map, texture]),
);
const SCENE = createScene({
  shaders: [{ id: 'toon' }],
  lights: LIGHT_TYPES.map((type) => ({ id: type, type, cookie: 'builtin:window' })),
  entities: ['classic', 'standard', 'custom'].map((type) => {
    const material = { type, alphaMode: 'mask', layers: [texture], maps };
    return { id: type, mesh: 'box', particles: {}, material, extraMaterials: [material] };
  }),
});

const flatten = (section) => [section, ...section.sections.flatMap(flatten)];
const isLeaf = (value) => typeof value !== 'object' || value === null || typeof value[0] === 'number';
const leafPaths = (value, path = []) =>
  isLeaf(value) ? [path.join('.')] : Object.entries(value).flatMap(([key, inner]) => leafPaths(inner, [...path, key]));

function withoutControl(kind, items, values = items[0]) {
  const fields = items.flatMap((item) => flatten(describeItem(SCENE, kind, item)).flatMap(({ fields }) => fields));
  const shown = fields.map(({ path, store }) => [...path, ...(store ? ['image'] : [])].join('.'));
  return leafPaths(values).filter((path) => !shown.includes(path));
}

test('every value in a scene has a control, but for ids and shader code', () => {
  const { format, version, camera, cameras, lights, entities, assets, ...own } = SCENE;
  expect(withoutControl('scene', [SCENE], own)).toEqual(['shaders.0.id', 'shaders.0.manifest', 'shaders.0.source']);
  expect(withoutControl('camera', [camera, { ...camera, projection: 'orthographic' }])).toEqual([]);
  expect(withoutControl('light', lights)).toEqual(['id']);
  expect(withoutControl('entity', entities)).toEqual(['id']);
});

test('what the add buttons make is what a file’s defaults make, and layers stop at eight', () => {
  let scene = createScene({ entities: [{ id: 'a', mesh: 'asset:0' }] });
  const actionFor = (label) =>
    flatten(describeItem(scene, 'entity', scene.entities[0])).find(({ action }) => action?.label === label)?.action;
  for (const label of ['Add particles', ...Array(8).fill('Add layer')]) {
    scene = withField(scene, { kind: 'entity', ids: ['a'] }, actionFor(label).path, actionFor(label).change);
  }
  expect(actionFor('Add layer')).toBeUndefined();
  scene = withField(scene, { kind: 'entity', ids: ['a'] }, ['extraMaterials'], actionFor('Add material').change);
  const material = { layers: Array(8).fill({ image: 'builtin:checker' }) };
  expect(scene.entities[0]).toEqual(
    createEntity({ id: 'a', mesh: 'asset:0', particles: {}, material, extraMaterials: [{}] }),
  );
});

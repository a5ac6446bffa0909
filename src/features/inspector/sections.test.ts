import { expect, test } from 'vitest';
import { createEntity, createScene, LIGHT_TYPES, RULES_NAMES, withSettings } from '../../../engine/index.ts';
import { describeItem } from './sections.ts';
import { shownItem, withField } from './subject.ts';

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

const fieldsOf = (scene, kind, item) => flatten(describeItem(scene, kind, item)).flatMap(({ fields }) => fields);
const pathOf = ({ path, store }) => [...path, ...(store ? ['image'] : [])].join('.');
const UNDER_ALL_RULES = RULES_NAMES.map((rules) => withSettings(SCENE, { rules }));

function withoutControl(kind, items, values = items[0]) {
  const shown = UNDER_ALL_RULES.flatMap((scene) => items.flatMap((item) => fieldsOf(scene, kind, item).map(pathOf)));
  return leafPaths(values).filter((path) => !shown.includes(path));
}

/** Like `withoutControl`, for fields that the rules show only after some choice. It tries each choice that reveals one. */
function unreachable(kind, values) {
  const shown = new Set();
  const subjects = [{ kind: 'scene', ids: [] }, ...LIGHT_TYPES.map((id) => ({ kind: 'light', ids: [id] }))];
  function explore(scene) {
    const fields = subjects.flatMap((subject) =>
      fieldsOf(scene, subject.kind, shownItem(scene, subject)).map((field) => ({ subject, field })),
    );
    const before = shown.size;
    for (const { subject, field } of fields) shown.add(`${subject.kind} ${pathOf(field)}`);
    if (shown.size === before) return;
    for (const { subject, field } of fields.filter(({ field }) => ['settings', 'shadows'].includes(field.path[0]))) {
      const choices = field.control.kind === 'boolean' ? [!field.value] : Object.values(field.control.options ?? {});
      const numbers = field.control.step === 1 && field.control.max <= 4 ? [field.control.max] : [];
      for (const value of [...choices, ...numbers]) explore(withField(scene, subject, field.path, () => value));
    }
  }
  explore(SCENE);
  return leafPaths(values).filter((path) => !shown.has(`${kind} ${path}`));
}

test('every value in a scene has a control, but for ids, shader code, skins, a page’s origin and what the Timeline sets', () => {
  const { format, version, camera, cameras, lights, entities, assets, animation, page, ...own } = SCENE;
  expect(unreachable('scene', own)).toEqual(['shaders.0.id', 'shaders.0.manifest', 'shaders.0.source']);
  expect(withoutControl('camera', [camera, { ...camera, projection: 'orthographic' }])).toEqual([]);
  expect(unreachable('light', lights[0])).toEqual(['id']);
  expect(withoutControl('entity', entities)).toEqual(['id', 'skin']);
});

test('the inspector shows no field that the rules in force ignore', () => {
  const scene = withSettings(SCENE, { rules: 'three' });
  const [sun, spot] = scene.lights.map((light) => fieldsOf(scene, 'light', light).map(pathOf));
  expect(sun).toContain('shadows.three.camera.left');
  expect(spot).not.toContain('shadows.three.camera.left');
  expect(sun.filter((path) => /^shadows\.(priority|resolution|depthBias|babylon|playcanvas)/.test(path))).toEqual([]);
  expect(fieldsOf(scene, 'scene', scene).map(pathOf)).not.toContain('settings.quality');
  expect(fieldsOf(scene, 'camera', scene.camera).map(pathOf)).not.toContain('shadows');
  expect(fieldsOf(SCENE, 'entity', SCENE.entities[0]).map(pathOf)).not.toContain('material.shadowSide');
});

test('a switch that an engine may leave unset is a list of three', () => {
  const scene = withSettings(SCENE, { rules: 'babylon' });
  const field = fieldsOf(scene, 'light', scene.lights[0]).find(({ label }) => label === 'useRedTextureFormat');
  expect(Object.values(field.control.options)).toEqual([true, false, null]);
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

import { SphereGeometry } from 'three';
import { assetReference } from '../scene/assets.ts';
import { encodeMesh } from '../scene/mesh.ts';
import { createEntity } from '../scene/schema.ts';
import { addImage, edited, FLOOR, plainScene, SUN, withSettings } from './scenes.ts';

/** Seeded choices, from the Park–Miller generator. */
export function chooser(seed) {
  let state = seed;
  const between = (low, high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
  return { between, pick: (list) => list[Math.floor(between(0, list.length))] };
}

/** Four lights over a floor with a parent, its child and some loose casters. */
export function yard(settings, resolution) {
  const shadows = { resolution };
  return plainScene({
    settings: { shadowLightLimit: 4, shadowDistance: 30, ambient: [0.1, 0.1, 0.1], ...settings },
    lights: [
      { ...SUN, direction: [0.6, -1, 0.3], intensity: 1, shadows },
      { id: 'left', type: 'spot', position: [-4, 5, 1], direction: [4, -5, -1], intensity: 40, shadows },
      { id: 'right', type: 'spot', position: [4, 3, -2], direction: [-4, -3, 2], intensity: 30, shadows },
      { id: 'bulb', type: 'point', position: [0, 2.5, 1], intensity: 8, range: 9, shadows },
    ],
    entities: [
      FLOOR,
      ...[0, 1, 2, 3, 4].map((i) => ({ id: `box ${i}`, mesh: 'box', position: [i * 1.6 - 3, 0.5, (i % 3) - 1] })),
      { id: 'child', parent: 'box 0', mesh: 'box', position: [0, 1, 0], scale: [0.3, 1, 0.3] },
    ],
  });
}

/** Edits by name. Each takes a scene and a chooser, and gives the next scene. */
export const ENTITY_EDITS = {
  move: (scene, { between, pick }) =>
    edited(scene, 'entities', pick(scene.entities.slice(1)).id, {
      position: [between(-4, 4), between(0, 3), between(-4, 4)],
      rotation: [between(0, 90), between(0, 90), 0],
    }),
  stretch: (scene, { between, pick }) =>
    edited(scene, 'entities', pick(scene.entities.slice(1)).id, { scale: [between(-1, 2), between(0.1, 2), 1] }),
  flag: (scene, { pick }) => {
    const [entity, flag] = [pick(scene.entities.slice(1)), pick(['castShadows', 'receiveShadows', 'visible'])];
    return edited(scene, 'entities', entity.id, { [flag]: !entity[flag] });
  },
  paint: (scene, { between, pick }) => {
    const { id, material } = pick(scene.entities);
    return edited(scene, 'entities', id, { material: { ...material, color: [between(0, 1), 0.5, between(0, 1)] } });
  },
  add: (scene, { between }) => {
    const entity = createEntity({
      id: `box ${between(0, 1)}`,
      mesh: 'box',
      position: [between(-4, 4), 1, between(-4, 4)],
    });
    return { ...scene, entities: [...scene.entities, entity] };
  },
  remove: (scene) => ({ ...scene, entities: scene.entities.slice(0, Math.max(7, scene.entities.length - 2)) }),
};

const editShadows = (change) => (scene, choose) => {
  const { id, shadows } = choose.pick(scene.lights);
  return edited(scene, 'lights', id, { shadows: { ...shadows, ...change(choose) } });
};

export const editSetting =
  (name, values) =>
  (scene, { pick }) =>
    withSettings(scene, { [name]: pick(values) });

export const LIGHTING_EDITS = {
  priority: editShadows(({ pick }) => ({ priority: pick([0, 1, 2]) })),
  bias: editShadows(({ between }) => ({ normalBias: between(0, 8), depthBias: between(0, 0.1) })),
  limit: editSetting('shadowLightLimit', [1, 2, 3, 4, 4]),
  filter: editSetting('filter', ['auto', 'hard', '3x3', 'pcss']),
  policy: editSetting('lightPolicy', ['submitted', 'nearest-camera-first', 'nearest-per-entity']),
  listLength: editSetting('lightsPerEntity', [2, 8]),
  aim: (scene, { between, pick }) =>
    edited(scene, 'lights', pick(scene.lights).id, {
      position: [between(-4, 4), between(2, 6), between(-4, 4)],
      direction: [between(-1, 1), -1, between(-1, 1)],
    }),
  orbit: (scene, { between }) => ({
    ...scene,
    camera: { ...scene.camera, position: [between(-8, 8), between(3, 9), 8] },
  }),
};

/** Brings in a new mesh with a new texture, which also becomes a cookie. */
export function importModel(scene, { between, pick }) {
  const { attributes, index } = new SphereGeometry(between(0.3, 1), 6, 4);
  const [positions, normals, uv0] = [attributes.position.array, attributes.normal.array, attributes.uv.array];
  const bytes = encodeMesh({ positions, normals, uv0, indices: Uint32Array.from(index.array) });
  const assets = { ...scene.assets, [assetReference(bytes)]: { type: 'mesh', name: 'Model', bytes } };
  const image = addImage(assets, [[[between(0, 255), between(0, 255), 255]]], 4);
  const entity = createEntity({
    id: `model ${between(0, 1)}`,
    mesh: assetReference(bytes),
    material: { layers: [{ image }] },
  });
  return edited({ ...scene, assets, entities: [...scene.entities, entity] }, 'lights', pick(scene.lights).id, {
    cookie: image,
  });
}

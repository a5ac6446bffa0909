import { expect, test } from 'vitest';
import { classicLayers, materialImages } from './material.ts';
import { createEntity, createLight, createMaterial, createScene, partMaterial } from './schema.ts';

test('the defaults that scene files rely on', () => {
  const { settings, camera } = createScene();
  expect(settings).toMatchObject({
    ...{ mode: 'extended', quality: 'high', shadowLightLimit: 1, budgetMiB: 512, lightPolicy: 'submitted' },
    ...{ lightsPerEntity: 8, shadowDistance: 100, ambient: [0.1, 0.1, 0.1], toneMapping: 'neutral' },
  });
  expect(camera).toMatchObject({
    position: [0, 5, 10],
    target: [0, 0, 0],
    fov: 50,
    near: 0.1,
    far: 500,
    shadows: true,
  });
  expect(createLight({ id: 'lamp', type: 'spot' })).toMatchObject({
    ...{ enabled: true, position: [0, 5, 0], direction: [0, -1, 0], color: [1, 1, 1], intensity: 1, range: 20 },
    ...{ innerAngle: 30, outerAngle: 40, cookie: null },
    shadows: { enabled: true, priority: 0, strength: 1, tint: [0, 0, 0], resolution: null, cascades: null },
  });
  expect(createEntity({ id: 'crate' })).toMatchObject({
    ...{ mesh: null, position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] },
    ...{ castShadows: true, receiveShadows: true },
    material: {
      type: 'classic',
      color: [0.8, 0.8, 0.8],
      emission: [0, 0, 0],
      specular: 0,
      metallic: 0,
      roughness: 0.5,
    },
  });
});

test.each([
  [{ shadowLightLimit: 4 }, { shadowLightLimit: 5 }],
  [{ shadowLightLimit: 1 }, { shadowLightLimit: 0 }],
  [{ lightPolicy: 'nearest-per-entity', shadowLightLimit: 8 }, { shadowLightLimit: 9 }],
  [{ budgetMiB: 512 }, { budgetMiB: 512.1 }],
  [{ budgetMiB: 0.001 }, { budgetMiB: 0 }],
  [{ lightsPerEntity: 8 }, { lightsPerEntity: 9 }],
  [{ lightsPerEntity: 1 }, { lightsPerEntity: 1.5 }],
])('settings take %j and refuse %j', (settings, change) => {
  expect(createScene({ settings }).settings).toMatchObject(settings);
  expect(() => createScene({ settings: { ...settings, ...change } })).toThrow(Object.keys(change)[0]);
});

test('a value out of range is bad input, named by its path', () => {
  expect(() => createScene({ lights: [{ id: 'a', type: 'spot', range: -1 }] })).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringMatching(/^lights\[0]\.range: /) }),
  );
});

test.each([{ resolution: 128 }, { resolution: 1000 }, { resolution: 16384 }, { cascades: 0 }, { cascades: 5 }])(
  'shadows refuse %j',
  (shadows) => {
    expect(() => createLight({ id: 'sun', type: 'directional', shadows })).toThrow(Object.keys(shadows)[0]);
  },
);

test('a part without a material of its own takes the first', () => {
  const entity = createEntity({ id: 'chair', material: { name: 'wood' }, extraMaterials: [{ name: 'cloth' }] });
  expect([0, 1, 2].map((part) => partMaterial(entity, part).name)).toEqual(['wood', 'cloth', 'wood']);
});

const maps = { baseColor: { image: 'base', scale: [2, 3] }, normal: { image: 'bumps' } };
const layers = [{ image: 'paint', blend: 'add' }];

test('drawn as Classic, Standard keeps its base texture and no other', () => {
  expect(classicLayers(createMaterial({ type: 'standard', maps, layers }))).toMatchObject([
    { image: 'base', scale: [2, 3], blend: 'multiply', gain: 1 },
  ]);
  expect(classicLayers(createMaterial({ maps, layers }))).toMatchObject(layers);
});

test('a material holds on to the images that its type does not draw', () => {
  expect(materialImages(createMaterial({ maps, layers })).sort()).toEqual(['base', 'bumps', 'paint']);
});

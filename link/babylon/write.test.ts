import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Euler, Matrix4, Quaternion, Vector3 as Vector } from 'three';
import { expect, test } from 'vitest';
import { paste, rounded, valueAt } from '../testing/stageReading.ts';
import { yard } from './testing/yard.ts';

const shadow = (name, fields) =>
  Object.entries(fields).map(([key, value]) => ['light', name, `shadows.babylon.${key}`, value]);

const WRITES = [
  ...shadow('sun', { mapSize: 2048, bias: 0.002, normalBias: 0.03, darkness: 0.5, forceBackFacesOnly: true }),
  ...shadow('sun', { filter: 'FILTER_PCSS', filteringQuality: 'QUALITY_LOW', useRedTextureFormat: true }),
  ...shadow('sun', { shadowMinZ: 2, shadowMaxZ: 30, shadowFrustumSize: 12, shadowOrthoScale: 0 }),
  ...shadow('sun', { generator: 'CascadedShadowGenerator' }),
  ...shadow('spot', { shadowAngleScale: 0.8 }),
  ...Object.entries({ enabled: false, position: [1, 6, 2], direction: [0.6, -0.8, 0], color: [1, 0.5, 0] }).map(
    (field) => ['light', 'spot', ...field],
  ),
  ...Object.entries({ intensity: 7, range: 15, outerAngle: 30, 'shadows.enabled': true }).map((field) => [
    ...['light', 'spot'],
    ...field,
  ]),
  ['light', 'sun', 'shadows.enabled', false],
  ['node', 'ground', 'castShadows', true],
  ['node', 'crate', 'castShadows', false],
  ['node', 'crate', 'receiveShadows', true],
  ['node', 'cart', 'visible', false],
  ['material', 'crate', 'twoSided', true],
  ['material', 'crate', 'color', [0.2, 0.4, 0.6]],
  ['material', 'crate', 'alphaMode', 'blend'],
  ['camera', '', 'far', 80],
];

const fieldsOf = (seen, target, name) =>
  target === 'camera' ? seen.update.camera.fields : (seen[target](name).fields ?? seen[target](name));

test.each(WRITES)('%s %s: %s reads back, pastes and is undone', async (target, name, property, value) => {
  const [page, copy] = [yard(), yard()];
  const before = await page.read();
  await copy.read();
  const steps = before.write(target, name, property, value);
  const after = await page.read();
  expect(rounded(valueAt(fieldsOf(after, target, name), property))).toEqual(value);

  paste(steps, copy[name || 'camera'], copy.scope);
  expect(rounded((await copy.read()).update)).toEqual(rounded(after.update));

  after.write(target, name, property, valueAt(fieldsOf(before, target, name), property));
  expect(rounded((await page.read()).update)).toEqual(rounded(before.update));
  expect([page.sun.getShadowGenerator(), page.spot.getShadowGenerator()]).toEqual([page.generator, null]);
  expect(page.spot.range).toBe(Number.MAX_VALUE);
});

test('cascades take their own settings, and a new map stays frozen', async () => {
  const { read, sun, generator, crate } = yard();
  generator.dispose();
  const cascades = new CascadedShadowGenerator(256, sun).addShadowCaster(crate);
  cascades.getShadowMap().refreshRate = 0;
  const cascaded = { numCascades: 2, shadowMaxZ: 40, lambda: 0.9, stabilizeCascades: true };
  const seen = await read();
  for (const [key, value] of Object.entries(cascaded))
    seen.write('light', 'sun', `shadows.babylon.cascaded.${key}`, value);
  expect(cascades).toMatchObject(cascaded);
  expect(cascades.getShadowMap().refreshRate).toBe(0);
  expect([...cascades.getShadowMap().renderList]).toEqual([crate]);
});

test.each([false, true])('a side of the box is written where it is read, right-handed: %s', async (rightHanded) => {
  const { read, sun } = yard({ rightHanded });
  await read();
  sun.autoUpdateExtends = false;
  (await read()).write('light', 'sun', 'shadows.babylon.orthoLeft', -7);
  expect(rightHanded ? -sun.orthoRight : sun.orthoLeft).toBe(-7);
  expect((await read()).light('sun').shadows.babylon.orthoLeft).toBe(-7);
});

test.each([
  ['a left-handed scene', false, false],
  ['a right-handed scene', true, false],
  ['a glTF model', false, true],
])('a transform is written to %s', async (_, rightHanded, isGltf) => {
  const { read, cart, crate } = yard({ rightHanded });
  if (isGltf) {
    cart.scaling = new Vector3(1, 1, -1);
    crate.sideOrientation = 0;
  }
  const quaternion = new Quaternion().setFromEuler(new Euler(0.3, 0.6, 0.9));
  const wanted = new Matrix4().compose(new Vector(1, 2, 3), quaternion, new Vector(1, 2, 3));
  const transform = { position: [1, 2, 3], quaternion: quaternion.toArray(), scale: [1, 2, 3] };
  for (const name of ['crate', 'ground']) (await read()).write('node', name, 'transform', transform);
  const seen = await read();
  expect(rounded(seen.world('cart').invert().multiply(seen.world('crate')))).toEqual(rounded(wanted));
  expect(rounded(seen.world('ground'))).toEqual(rounded(wanted));
  // The page may be animating `rotation`, which a quaternion would override.
  expect(crate.rotationQuaternion).toBeNull();
});

test.each(['name', 'constructor', '__proto__', 'shadows.babylon.dispose', 'shadows.three.bias'])(
  'the unknown property %s is refused',
  async (property) => {
    const { read } = yard();
    const seen = await read();
    expect(seen.write('light', 'sun', property, 1)).toBeNull();
    expect(rounded((await read()).update)).toEqual(rounded(seen.update));
  },
);

import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { paste, rounded, valueAt } from '../testing/stageReading.ts';
import { yard } from './testing/yard.ts';

const each = (target, name, prefix, fields) =>
  Object.entries(fields).map(([key, value]) => [target, name, prefix + key, value]);

const WRITES = [
  ...each('light', 'sun', 'shadows.playcanvas.', {
    ...{ shadowBias: 0.2, normalOffsetBias: 0.05, shadowIntensity: 0.5, shadowType: 'SHADOW_PCF5_16F' },
    ...{ shadowResolution: 2048, shadowDistance: 25, numCascades: 3, cascadeDistribution: 0.8, cascadeBlend: 0.1 },
    'shadowBounds.enabled': true,
  }),
  ...each('light', 'spot', '', { enabled: false, position: [1, 6, 2], direction: [0.6, -0.8, 0], color: [1, 0.5, 0] }),
  ...each('light', 'spot', '', { intensity: 7, range: 15, innerAngle: 10, outerAngle: 50, 'shadows.enabled': true }),
  ...each('settings', '', 'playcanvas.', { shadowsEnabled: false, shadowType: 'SHADOW_PCF1_32F' }),
  ...each('settings', '', 'playcanvas.', { shadowAtlasResolution: 512, atlasSplit: [2] }),
  ...each('node', 'ground', '', { castShadows: true, receiveShadows: false, visible: false }),
  ...each('material', 'crate', '', { twoSided: true, color: [0.2, 0.4, 0.6], alphaMode: 'mask' }),
  ['camera', '', 'far', 80],
];

const fieldsOf = (seen, target, name) =>
  name ? (seen[target](name).fields ?? seen[target](name)) : (seen.update[target].fields ?? seen.update[target]);

test.each(WRITES)('%s %s: %s reads back, pastes and is undone', async (target, name, property, value) => {
  const [page, copy] = [yard(), yard()];
  const before = await page.read();
  const steps = before.write(target, name, property, value);
  const after = await page.read();
  expect(rounded(valueAt(fieldsOf(after, target, name), property))).toEqual(value);

  paste(steps, copy[name || 'camera'], copy.scope);
  expect(rounded((await copy.read()).update)).toEqual(rounded(after.update));

  after.write(target, name, property, valueAt(fieldsOf(before, target, name), property));
  expect(rounded((await page.read()).update)).toEqual(rounded(before.update));
  expect(page.spot.getLocalEulerAngles().y).toBeCloseTo(20);
});

test('a box may be given before or after it is turned on', async () => {
  const { read, sun } = yard();
  const seen = await read();
  for (const field of Object.entries({ center: [1, 2, 3], enabled: true, halfExtents: [4, 5, 6] }))
    seen.write('light', 'sun', `shadows.playcanvas.shadowBounds.${field[0]}`, field[1]);
  expect(sun.light.shadowBounds).toMatchObject({ center: { x: 1, y: 2, z: 3 }, halfExtents: { x: 4, y: 5, z: 6 } });
});

test('a transform is written in the parent’s space', async () => {
  const { read } = yard();
  const quaternion = new Quaternion().setFromEuler(new Euler(0.3, 0.6, 0.9));
  const transform = { position: [1, 2, 3], quaternion: quaternion.toArray(), scale: [1, 2, 3] };
  (await read()).write('node', 'crate', 'transform', transform);
  const wanted = new Matrix4().compose(new Vector3(4, 2, 3), quaternion, new Vector3(1, 2, 3));
  expect(rounded((await read()).world('crate'))).toEqual(rounded(wanted));
});

test.each(['name', 'constructor', '__proto__', 'shadows.playcanvas.entity', 'shadows.three.bias'])(
  'the unknown property %s is refused',
  async (property) => {
    const { read } = yard();
    const seen = await read();
    expect(seen.write('light', 'sun', property, 1)).toBeNull();
    expect(rounded((await read()).update)).toEqual(rounded(seen.update));
  },
);

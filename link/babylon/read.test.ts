import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import { describe, expect, test } from 'vitest';
import { rounded } from '../testing/stageReading.ts';
import { yard } from './testing/yard.ts';

describe.each([false, true])('with useRightHandedSystem %s', (rightHanded) => {
  const x = rightHanded ? 1 : -1;
  const across = (from, to) => (rightHanded ? [from, to] : [-to, -from]);

  test('things keep their side of the picture, and faces their facing', async () => {
    const { read, ground, scene } = yard({ rightHanded });
    const mirrored = Object.assign(ground.clone('mirrored'), { scaling: new Vector3(-1, 1, 1) });
    const seen = await read();
    expect(seen.node('crate').parent).toBe(seen.node('cart').handle);
    expect(rounded(seen.bounds('crate')).map(([along]) => along)).toEqual(across(2, 4));
    for (const { name } of [ground, mirrored]) expect(rounded(seen.facing(name))).toEqual([0, 1, 0]);
    expect(rounded(seen.light('sun'))).toMatchObject({ position: [-6 * x, 8, 0], direction: [0.6 * x, -0.8, 0] });
    expect(rounded(seen.light('spot'))).toMatchObject({ position: [4 * x, 5, 0], outerAngle: 45 });

    const { matrix, fields } = seen.update.camera;
    const onScreen = Vector3.TransformCoordinates(new Vector3(3, 1, 0), scene.getTransformMatrix());
    expect(Math.sign(matrix[0] * 3 * x)).toBe(Math.sign(onScreen.x));
    expect(rounded(matrix.slice(4, 15))).toEqual([0, 1, 0, 0, 0, 0, -1, 0, 0, 2, -10]);
    expect(fields.fov).toBeCloseTo((0.8 * 180) / Math.PI, 3);
  });

  test('instances, skins and morphs are read where they are drawn', async () => {
    const { read, crate, scene } = yard({ rightHanded });
    Object.assign(crate.createInstance('copy'), { parent: null }).position.set(10, 0, 0);
    CreateBox('row', { size: 2 }, scene).thinInstanceAdd([Matrix.Identity(), Matrix.Translation(5, 0, 0)]);
    const limb = CreateBox('limb', { size: 2 }, scene);
    limb.skeleton = new Skeleton('rig', 'rig', scene);
    new Bone('bone', limb.skeleton, null, Matrix.Identity()).setPosition(new Vector3(7, 0, 0));
    limb.setVerticesData('matricesIndices', Array(96).fill(0));
    limb.setVerticesData('matricesWeights', Array(24).fill([1, 0, 0, 0]).flat());
    const target = new MorphTarget('double', 0.5, scene);
    target.setPositions(limb.getVerticesData('position').map((value) => 2 * value));
    limb.morphTargetManager = new MorphTargetManager(scene);
    limb.morphTargetManager.addTarget(target);
    limb.skeleton.prepare(true);
    const seen = await read();
    const span = (name) => rounded(seen.bounds(name)).map(([along]) => along);
    expect([span('copy'), span('row 1'), span('limb')]).toEqual([across(9, 11), across(4, 6), across(5.5, 8.5)]);
    expect(seen.node('copy').geometry).toBe(seen.node('crate').geometry);
  });

  test('a box fitted to a hidden caster is carried as the box that it came to', async () => {
    const { read, generator, scene } = yard({ rightHanded });
    expect((await read()).light('sun').shadows.babylon).toMatchObject({ autoUpdateExtends: true, orthoLeft: null });
    const ghost = Object.assign(CreateBox('ghost', { size: 2 }, scene), { isVisible: false });
    ghost.position.set(3, 1, 9);
    generator.addShadowCaster(ghost);
    const seen = await read();
    // The light travels along ±X, so the right of its box is ±Z.
    const [orthoLeft, orthoRight] = across(-1, 10);
    expect(rounded(seen.light('sun').shadows.babylon)).toMatchObject({
      autoUpdateExtends: false,
      orthoLeft,
      orthoRight,
    });
    expect(seen.update.omitted.join()).toMatch(/fixed here: sun/);
  });
});

test('a mesh that is not visible still shows its children', async () => {
  const { read, ground, crate } = yard();
  Object.assign(crate, { parent: ground });
  ground.isVisible = false;
  const seen = await read();
  expect(seen.node('ground')).toMatchObject({ visible: true, geometry: 0 });
  expect(seen.node('crate').geometry).not.toBe(0);
});

test('a hemispheric light takes one of the four places', async () => {
  const { read, scene } = yard();
  new HemisphericLight('sky', Vector3.Up(), scene);
  for (const name of ['third', 'dropped']) new PointLight(name, Vector3.Up(), scene);
  const seen = await read();
  expect(seen.update.settings.babylon.maxSimultaneousLights).toBe(3);
  expect(seen.write('settings', '', 'babylon.maxSimultaneousLights', 4)).toMatchObject([{ value: 5 }]);
  expect((await read()).update.settings.babylon.maxSimultaneousLights).toBe(4);
});

test('what differs from light to light is listed by name', async () => {
  const { read, spot, ground, sun } = yard();
  new ShadowGenerator(256, spot).addShadowCaster(ground);
  sun.excludedMeshes.push(ground);
  const { omitted } = (await read()).update;
  expect(omitted).toContainEqual(expect.stringMatching(/cast for spot here and not in the page: crate\.$/));
  expect(omitted).toContainEqual(expect.stringMatching(/sun lights these here and not in the page: ground\.$/));
});

test.each([
  ['shadows-off', ({ scene }) => Object.assign(scene, { shadowsEnabled: false })],
  ['frozen-maps', ({ generator }) => Object.assign(generator.getShadowMap(), { refreshRate: 0 })],
  ['unlit-material', ({ crate }) => Object.assign(crate.material, { disableLighting: true })],
])('%s is found and cured, and the cure can be taken back', async (code, plant) => {
  const page = yard();
  expect((await page.read()).update.faults).toEqual([]);
  plant(page);
  const seen = await page.read();
  expect(seen.update.faults).toMatchObject([{ code }]);
  const cure = seen.cure(seen.update.faults[0]);
  expect((await page.read()).update.faults).toEqual([]);
  cure.undo();
  expect(rounded((await page.read()).update)).toEqual(rounded(seen.update));
});

test('measuring runs none of the page’s own steps, and leaves it as it was', async () => {
  const { read, scene, stage, sun } = yard();
  const before = rounded((await read()).update);
  let steps = 0;
  scene.registerBeforeRender(() => steps++);
  const rig = await stage.rig();
  rig.draw(sun, false);
  rig.restore();
  expect(steps).toBe(0);
  expect(rounded((await read()).update)).toEqual(before);
  expect(steps).toBe(1);
});

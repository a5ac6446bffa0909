import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { adoptEdit } from '../../scene/animation/edits.ts';
import { sceneAtHour, sceneAtTime, withPose } from '../../scene/animation/evaluate.ts';
import { poseScene } from '../../scene/pose.ts';
import { createScene } from '../../scene/schema.ts';
import { meshAsset, postMesh, withPost } from '../../testing/rigs.ts';
import { edited } from '../../testing/scenes.ts';
import { randomRig } from '../import/testing/animatedGltf.ts';
import { open, rounded } from '../import/testing/files.ts';
import { expectSameCorners, sceneCorners, threePlayer } from '../testing/player.ts';
import { exportBlitz, exportGltf, exportThree } from './index.ts';

async function validExport(scene) {
  const written = await exportGltf(scene);
  const { issues } = await validateBytes(written.content);
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  return written;
}

async function expectPlaysAlike(scene) {
  const { content, omitted } = await validExport(scene);
  const [player, reopened] = [await threePlayer(content), await open({ 'a.glb': content })];
  for (const time of [null, 0.3, 0.9]) {
    const ours = sceneCorners(sceneAtTime(scene, time));
    expectSameCorners(ours, player.play(0, time), `three.js at ${time}`);
    expectSameCorners(ours, sceneCorners(sceneAtTime(reopened.scene, time)), `reopened at ${time}`);
  }
  return omitted.join(' ');
}

test.each(['LINEAR', 'STEP', 'CUBICSPLINE'])('three.js plays the export of an edited %s rig alike', async (kind) => {
  let scene = sceneAtTime((await open({ 'rig.glb': await randomRig(kind) })).scene, 0.7);
  expect(await expectPlaysAlike(scene)).toContain('The time. The file has the clips');
  for (const [id, changes] of [
    ['elbow', { position: [1, 2, 3], rotation: [10, 20, 30], scale: [2, 1, 1] }],
    ['sleeve', { position: [4, 0, 0], rotation: [0, 90, 0], morphWeights: [1, 1] }],
  ])
    scene = adoptEdit(scene, edited(scene, 'entities', id, changes));
  await expectPlaysAlike(scene);
});

test('vertices that no joint pulls, and hidden joints, are written so that they play alike', async () => {
  const mesh = postMesh();
  mesh.skin.weights = mesh.skin.weights.map((_, vertex) => mesh.skin.joints[vertex]);
  const { reference, asset } = meshAsset(mesh);
  const scene = edited(withPost(createScene(), 'post', [1, 2, 3]), 'entities', 'post hip', { visible: false });
  await expectPlaysAlike({ ...edited(scene, 'entities', 'post', { mesh: reference }), assets: { [reference]: asset } });
});

test('the properties of lights and cameras go by KHR_animation_pointer, and the rest is named', async () => {
  const track = (kind, target, property, ...values) => ({ kind, target, property, times: [0, 2], values });
  const tracks = [
    track('light', 'lamp', 'intensity', 10, 30),
    track('light', 'lamp', 'outerAngle', 40, 60),
    track('light', 'lamp', 'position', 0, 0, 0, 0, 8, 0),
    track('camera', 'dolly', 'fov', 30, 50),
  ];
  const lights = [
    { id: 'sun', type: 'directional' },
    { id: 'lamp', type: 'spot' },
  ];
  const still = createScene({
    camera: { parent: 'dolly' },
    lights,
    entities: [{ id: 'dolly' }],
    animation: { time: 0.5, clips: [{ id: 'a', tracks }] },
  });
  const scene = sceneAtHour(withPose(still), 12);
  const { content, omitted } = await validExport(scene);
  const {
    camera,
    lights: [sun, lamp],
  } = poseScene(sceneAtTime((await open({ 'a.glb': content })).scene, 1));
  expect(rounded([lamp.intensity, lamp.outerAngle, camera.fov, ...lamp.position])).toEqual([20, 50, 40, 0, 2, 0]);
  expect(rounded(sun.direction)).toEqual(rounded([0, -Math.SQRT1_2, -Math.SQRT1_2]));
  expect(omitted.join(' ')).toMatch(/place or aim a light itself.*The sun’s day/);
  expect(exportThree(scene).omitted).toContain('The animation of lights. Each is as it is shown now.');
});

test('a Blitz3D listing has the pose that is shown, and says so', () => {
  const scene = withPost(createScene(), 'post');
  const [upright, bent] = [null, 1].map((time) => exportBlitz(sceneAtTime(scene, time)));
  // Bent and widened, the post's top corner is at (-1, 1.4).
  expect([upright, bent].map(({ content }) => /-1, ?1\.4,/.test(content))).toEqual([false, true]);
  expect(bent.omitted).toContain('Animation. Everything is in the pose that is shown now.');
});

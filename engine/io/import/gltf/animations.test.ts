import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { activeDuration, sceneAtTime } from '../../../scene/animation/evaluate.ts';
import { poseScene } from '../../../scene/pose.ts';
import { describeContent } from '../../content.ts';
import { expectSameCorners, sceneCorners, threePlayer } from '../../testing/player.ts';
import { animated, randomRig } from '../testing/animatedGltf.ts';
import { entityNamed, open, refusal, rounded } from '../testing/files.ts';
import { expectSceneOrRefusal } from '../testing/fuzz.ts';
import { CORNERS, data, gltf, litGltf } from '../testing/gltf.ts';
import { hasModels, MODELS, NO_MODELS, openShared } from '../testing/sharedModels.ts';

async function expectPlayedAsInThree(glb, { scene, added }, shares) {
  const player = await threePlayer(glb);
  expect(scene.animation.clips.map(({ name }) => name)).toEqual(player.gltf.animations.map(({ name }) => name));
  expectSameCorners(sceneCorners(scene, added), player.play(0, null), 'at rest');
  // Each pose is reached from the last, so one clip must leave nothing behind for the next.
  let posed = scene;
  for (const [index, { id }] of scene.animation.clips.entries()) {
    const { duration } = player.gltf.animations[index];
    for (const time of shares.map((share) => share * duration)) {
      posed = sceneAtTime(posed, time, [id]);
      expectSameCorners(sceneCorners(posed, added), player.play(index, time), `${id} at ${time}`);
    }
    expect(activeDuration(posed)).toBe(duration);
  }
}

test.each(['LINEAR', 'STEP', 'CUBICSPLINE'])(
  '%s nodes, skins and morphs are posed as three.js poses them',
  async (kind) => {
    const glb = await randomRig(kind);
    await expectPlayedAsInThree(glb, await open({ 'rig.glb': glb }), [0, 0.13, 0.25, 0.4, 0.77, 1, 3]);
  },
);

describe.skipIf(!hasModels)(hasModels ? 'real models' : NO_MODELS, () => {
  test.each(['fox-skinned/Fox.glb', 'kenney-character/character.glb'])('%s plays as in three.js', async (path) => {
    await expectPlayedAsInThree(new Uint8Array(readFileSync(MODELS + path)), await openShared(path), [0, 0.31, 0.8, 2]);
  });
});

const SLIDE = [{ node: 0, path: 'translation' }, [0, 2], data('VEC3', [0, 0, 0, 4, 0, 0])];
const scalars = (...values) => data('SCALAR', values);

test('a light and a camera move with their nodes, and pointers drive their properties', async () => {
  const light = '/extensions/KHR_lights_punctual/lights/0';
  const { nodes, extensions } = litGltf([[{ type: 'spot', spot: {} }, { name: 'Torch' }]]);
  const file = animated(
    [
      [{ node: 1, path: 'rotation' }, [0, 2], data('VEC4', [0, 0, 0, 1, 0, 1, 0, 0])],
      ['/nodes/2/translation', [0, 2], data('VEC3', [0, 0, 4, 0, 0, 8])],
      [`${light}/intensity`, [0, 2], scalars(10, 30)],
      [`${light}/range`, [0, 2], scalars(2, 4)],
      [`${light}/color`, [0, 2], data('VEC3', [1, 0, 0, 0, 0, 1])],
      [`${light}/spot/outerConeAngle`, [0, 2], scalars(Math.PI / 6, Math.PI / 3)],
      ['/cameras/0/perspective/yfov', [0, 2], scalars(Math.PI / 4, Math.PI / 2)],
      ['/nodes/1/extensions/KHR_node_visibility/visible', [0, 2], data('SCALAR', Uint8Array.of(1, 0)), 'STEP'],
      ['/materials/0/emissiveFactor', [0], data('VEC3', [1, 1, 1])],
    ],
    {
      extensionsUsed: ['KHR_lights_punctual', 'KHR_animation_pointer'],
      extensions,
      nodes: [...nodes, { name: 'Dolly', camera: 0 }],
      scenes: [{ nodes: [0, 1, 2] }],
      cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    },
  );
  const { scene, warnings } = await open({ 'a.gltf': file });
  expect(warnings).toEqual(['Left out the animation of /materials/emissiveFactor.']);
  const { lights, cameras } = poseScene(sceneAtTime(scene, 1));
  const [{ direction, color, intensity, range, outerAngle, enabled }] = lights;
  // A quarter turn about Y takes -Z to -X.
  expect(rounded([...direction, ...color, intensity, range, outerAngle])).toEqual([-1, 0, 0, 0.5, 0, 0.5, 20, 3, 45]);
  expect(rounded([...cameras[0].position, cameras[0].fov])).toEqual([0, 0, 6, 67.5]);
  expect([enabled, sceneAtTime(scene, 2).lights[0].enabled]).toEqual([true, false]);
});

test('quantized rotations are read, and default morph weights shape a model that has no clips', async () => {
  const half = data('VEC4', Uint8Array.of(0, 0, 255, 0), { normalized: true });
  const turned = await open({ 'a.gltf': animated([[{ node: 0, path: 'rotation' }, [0], half]]) });
  expect(rounded(describeContent({ ...turned, scene: sceneAtTime(turned.scene, 0) }).bounds.min)).toEqual([-1, -1, 0]);

  const meshes = [{ primitives: [{ attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] }], weights: [0.5] }];
  const morphed = await open({ 'a.gltf': gltf({ meshes }, [CORNERS]) });
  expect(describeContent(morphed).bounds.max).toEqual([1.5, 1.5, 0]);
  expect(entityNamed(morphed, 'Thing').morphWeights).toEqual([]);
});

test.each([
  ['go back in time', [2, 0], SLIDE[2]],
  ['has 6 numbers for its 3 times, but needs 3 for each', [0, 1, 2], SLIDE[2]],
  ['not a number', [0], data('VEC3', [0, NaN, 0])],
  ['out of range', [Infinity], data('VEC3', [0, 0, 0])],
])('a channel is left out, and the rest plays, if its keys are wrong: %s', async (cause, times, output) => {
  const opened = await open({ 'a.gltf': animated([SLIDE, [{ node: 0, path: 'scale' }, times, output]]) });
  expect(opened.warnings).toEqual([
    expect.stringMatching(`^Left out the scale of "thing" from the clip "Act": .*${cause}`),
  ]);
  expect(sceneAtTime(opened.scene, 1).entities[0]).toMatchObject({ position: [2, 0, 0], scale: [1, 1, 1] });
});

const [ACT] = animated([SLIDE]).animations;

test.each([
  [/animations\[0\] refers to samplers\[0\]/, { animations: [{ ...ACT, samplers: [] }] }],
  [/animations\[0\] refers to accessors\[9\]/, { animations: [{ ...ACT, samplers: [{ input: 9, output: 0 }] }] }],
  [
    /interpolation "BEZIER"/,
    { animations: [{ ...ACT, samplers: [{ input: 1, output: 2, interpolation: 'BEZIER' }] }] },
  ],
  [/limit of 4,096 animation clips/, { animations: Array(4097).fill(ACT) }],
  [/limit of 4,096 joints in one skin/, { skins: [{ joints: Array(4097).fill(0) }] }],
  [/limit of 1,024 morph targets/, { meshes: [{ primitives: [{ attributes: {}, targets: Array(1025).fill({}) }] }] }],
])('a file is refused: %s', async (cause, fields) => {
  expect(await refusal({ 'a.gltf': animated([SLIDE], fields) })).toMatch(cause);
});

test('any damage to a rig gives a scene or a clear error', async () => {
  const whole = await randomRig('CUBICSPLINE');
  const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.constantFrom(0x30, 0x31, 0x39, 0x7f, 0xff)), {
    maxLength: 3,
  });
  const files = damage.map((changes) => ({
    'a.glb': changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), whole),
  }));
  await expectSceneOrRefusal(files, 100);
});

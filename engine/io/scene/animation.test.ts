import { expect, test } from 'vitest';
import { sceneAtHour, sceneAtTime } from '../../scene/animation/evaluate.ts';
import { createScene } from '../../scene/schema.ts';
import { withPost } from '../../testing/rigs.ts';
import { reducedScenes } from '../bundle/reduce.ts';
import { randomRig } from '../import/testing/animatedGltf.ts';
import { open } from '../import/testing/files.ts';
import { decodeLink, encodeLink } from '../link.ts';
import { sceneCorners } from '../testing/player.ts';
import { parseScene } from './parse.ts';
import { joinScene, splitScene } from './pieces.ts';
import { serializeScene } from './serialize.ts';

const DOOR = { target: 'door', property: 'position', times: [0, 2], values: [0, 0, 0, 4, 0, 0] };
const typed = (animation, entities = [{ id: 'door', mesh: 'box', position: [9, 0, 0] }]) =>
  parseScene(JSON.stringify({ format: 'shadowscope-scene', version: 1, entities, animation }));

test('a file and an autosave keep the clips, the time, the hour and the rest pose', async () => {
  const { scene: rest } = await open({ 'rig.glb': await randomRig('CUBICSPLINE') });
  const scene = sceneAtHour(sceneAtTime(rest, 0.8), 23);
  for (const reopened of [parseScene(serializeScene(scene)), joinScene(splitScene(scene), scene.assets)]) {
    expect(reopened).toEqual({ scene, warnings: [] });
    expect(sceneAtHour(sceneAtTime(reopened.scene, null), null)).toEqual(rest);
  }
});

test('a typed clip opens at its time, and travels in a link', () => {
  const { scene } = typed({ time: 1, clips: [{ id: 'open', tracks: [DOOR] }] });
  expect(scene.entities[0].position).toEqual([2, 0, 0]);
  const linked = decodeLink(encodeLink(scene)).scene;
  expect([1, null].map((time) => sceneAtTime(linked, time).entities[0].position)).toEqual([
    [2, 0, 0],
    [9, 0, 0],
  ]);
});

test('a scene with no animation is saved with no word of it', () => {
  expect(serializeScene(createScene({ entities: [{ id: 'a', mesh: 'box' }] }))).not.toMatch(/animation|skin|morph/);
});

test.each([
  [{ target: 'dor' }, 'drives "dor", which is no entity’s id'],
  [{ property: 'intensity' }, 'drives intensity, which no entity has'],
  [{ property: 'rotation' }, 'has 6 numbers for its 2 times, but needs 4 for each'],
  [{ stored: [0, 2, 6] }, 'has no keys'],
])('a track with %j is left out, with the cause', (fault, cause) => {
  const { scene, warnings } = typed({ time: 2, clips: [{ id: 'a', tracks: [DOOR, { ...DOOR, ...fault }] }] });
  expect(warnings).toEqual([`animation.clips[0].tracks[1] ${cause}, so it was left out.`]);
  expect(scene.entities[0].position).toEqual([4, 0, 0]);
});

test('too many posed vertices are refused before any is posed', () => {
  const crowd = Array.from({ length: 7000 }, (_, i) => ({ id: `a${i}`, mesh: 'sphere', morphWeights: [1] }));
  expect(() => typed({}, crowd)).toThrow(/limit of 8,000,000 skinned or morphed vertices/);
});

test('a reduced report keeps the joints and the clip of what it keeps', () => {
  const scene = sceneAtTime(withPost(withPost(createScene(), 'kept'), 'other', [9, 0, 0]), 0.5);
  const [reduced] = reducedScenes(scene, { eye: [0, 1, 5], point: [0, 1, 0], entityIds: ['kept'] });
  const reopened = parseScene(serializeScene(reduced));
  expect([reopened.warnings, reopened.scene.animation.clips.length]).toEqual([[], 1]);
  expect(sceneCorners(reopened.scene)).toEqual(sceneCorners(scene, ['other']));
});

import { expect, test } from 'vitest';
import { activeDuration, sceneAtTime } from '../../../scene/animation/evaluate.ts';
import { describeContent } from '../../content.ts';
import { sceneCorners } from '../../testing/player.ts';
import { b3d, chunk, node, triangleMesh } from '../testing/b3d.ts';
import { float32, int32, open, refusal, rounded } from '../testing/files.ts';
import { EXPECTED, hasModels, openShared } from '../testing/sharedModels.ts';

const anim = (frames, fps) => chunk('ANIM', int32(0, frames), float32(fps));
const keys = (flags, ...rows) =>
  chunk(
    'KEYS',
    int32(flags),
    rows.map(([frame, ...values]) => [int32(frame), float32(...values)]),
  );
const bone = (...pulls) =>
  chunk(
    'BONE',
    pulls.map(([vertex, weight]) => [int32(vertex), float32(weight)]),
  );

/** In our space, the triangle's corners are (0, 0, -2), (1, 0, -2) and (0, 1, -2): the file's vertices 0, 2 and 1. */
async function cornersAt(time, file) {
  const { scene, added } = await open({ 'a.b3d': file });
  return rounded(sceneCorners(sceneAtTime(scene, time), added));
}

test('a node follows its keys at the file’s frame rate, mirrored into our space', async () => {
  // The keys are out of order, and in two chunks.
  const moves = [keys(1, [20, 0, 0, 4], [0, 0, 0, 0]), keys(2, [0, 1, 1, 1], [20, 3, 1, 1])];
  const file = b3d(node('Door', {}, triangleMesh(), anim(20, 10), moves));
  expect(await cornersAt(1, file)).toEqual([0, 0, -4, 2, 0, -4, 0, 1, -4]);
  expect(await cornersAt(9, file)).toEqual([0, 0, -6, 3, 0, -6, 0, 1, -6]);
  expect(await cornersAt(0.25, b3d(node('Door', {}, triangleMesh(), keys(1, [0, 0, 0, 0], [60, 4, 0, 0]))))).toContain(
    2,
  );
});

test('a key turns a node as the same rest rotation does', async () => {
  const rotation = [0.5, 0.1, -0.7, 0.5];
  const keyed = b3d(node('Door', {}, triangleMesh(), keys(4, [0, ...rotation])));
  const rested = await cornersAt(null, b3d(node('Door', { rotation }, triangleMesh())));
  expect(await cornersAt(0, keyed)).toEqual(rested.map((value) => expect.closeTo(value, 4)));
});

test('bones pull their vertices about their own rest places, by weight', async () => {
  // The arm rests at x = 3 in the mesh, and makes a half turn about Z. The hand, below it, slides up by 4.
  const hand = node('Hand', { position: [1, 0, 0] }, bone([1, 0.25]), keys(1, [0, 1, 0, 0], [10, 1, 4, 0]));
  const arm = node(
    'Arm',
    { position: [3, 0, 0] },
    bone([2, 1], [1, 0.25]),
    keys(4, [0, 1, 0, 0, 0], [10, 0, 0, 0, 1]),
    hand,
  );
  const file = b3d(node('Body', { position: [10, 0, 0] }, triangleMesh(), anim(10, 10), arm));
  expect(await cornersAt(0, file)).toEqual([10, 0, -2, 11, 0, -2, 10, 1, -2]);
  // No bone pulls the first corner. The arm takes (1, 0) to (5, 0), and (0, 1) to (6, -1), which the hand takes to (6, -5).
  expect(await cornersAt(1, file)).toEqual([10, 0, -2, 15, 0, -2, 16, -3, -2]);
});

test('keys that are cut short are refused', async () => {
  const file = b3d(node('Door', {}, triangleMesh(), keys(1, [0, 1, 2])));
  expect(await refusal({ 'a.b3d': file })).toMatch(/a KEYS chunk ends in the middle of a value/);
});

test.skipIf(!hasModels)('Minetest’s character stands, sits and lies in the frames that its game names', async () => {
  const path = 'b3d-character/character.b3d';
  const opened = await openShared(path);
  const sizeAt = (frame) => {
    const { min, max } = describeContent({ ...opened, scene: sceneAtTime(opened.scene, frame / 60) }).bounds;
    return { height: max[1] - min[1], depth: max[2] - min[2] };
  };
  const [, tall] = EXPECTED[path].bounds.max;
  expect(activeDuration(opened.scene)).toBeCloseTo(221 / 60);
  expect(sizeAt(1).height).toBeCloseTo(tall, 1);
  expect(sizeAt(100).height).toBeLessThan(tall * 0.8);
  expect(sizeAt(164).depth).toBeCloseTo(tall, 0);
});

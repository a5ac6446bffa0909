import { expect, test } from 'vitest';
import { cameraFrustum } from '../../scene/camera.ts';
import { createScene } from '../../scene/schema.ts';
import { WORD } from '../truth/marks.ts';
import { mergeFaults } from './merge.ts';
import { findPatches } from './patches.ts';

const SIDE = 20;
const DEPTH = new Uint32Array(Float32Array.of(10).buffer)[0] & WORD.depth;

/** From 10 m above `cameraX`, a pixel is a metre of floor. Each fault is a cause and the world's X along one row. */
function view(cameraX, faults, lightId = 'sun') {
  const { camera } = createScene({ camera: { position: [cameraX, 10, 0], target: [cameraX, 0, 0], fov: 90 } });
  const picture = { frustum: cameraFrustum(camera as never, 1), width: SIDE, height: SIDE };
  const pairsByCause = new Map();
  for (const [cause, ...xs] of faults) {
    if (!pairsByCause.has(cause)) pairsByCause.set(cause, new Uint32Array(SIDE * SIDE * 2));
    // In so small a picture, a tile is a pixel.
    for (const pixel of xs.map((x) => SIDE * 10 + 10 + x - cameraX))
      pairsByCause.get(cause).set([DEPTH | 1, pixel], pixel * 2);
  }
  const patches = [...pairsByCause].flatMap(([cause, pairs]) => findPatches(picture, lightId, { cause, pairs }, 1));
  return { tested: 100, patches } as never;
}

const summary = (...views) =>
  mergeFaults(views).map(
    ({ lightId, cause, bounds, sights }) =>
      `${lightId} ${cause} ${bounds.min[0].toFixed(1)} ${sights.map((sight) => sight.wrongPercent)}`,
  );

test('one place seen from two views is one fault, and another place, cause or light is another', () => {
  const views = [
    view(0, [
      ['acne', 1, 2],
      ['acne', -8],
      ['leak', 3, 4, 5, 6],
    ]),
    view(5, [['acne', 2, 3, 4]]),
    view(0, [['acne', 1, 2]], 'lamp'),
  ];
  expect(summary(...views)).toEqual(['sun leak 3.5 4', 'sun acne 1.5 3,2', 'lamp acne 1.5 2', 'sun acne -7.5 1']);
});

test('a fault that follows the camera is one fault wherever it shows', () => {
  expect(summary(view(0, [['range', 0]]), view(50, [['range', 50, 51]]))).toEqual(['sun range 0.5 2,1']);
});

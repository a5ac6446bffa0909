import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsCorners } from '../../math/bounds.ts';
import { projectedRect, unionRect } from '../../math/rect.ts';
import { cameraFrustum } from '../../scene/camera.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { createLight, createScene } from '../../scene/schema.ts';
import { fitViews } from '../../shadows/planner.ts';
import { anyCamera, placeIn, seenAt, threeCamera, vector } from '../../testing/frusta.ts';
import { box, direction, forAll, real, shares, within } from '../../testing/random.ts';
import { shadowVolume } from './damage.ts';

const AHEAD = cameraFrustum({ position: [0, 0, 0], target: [0, 0, -1], fov: 90, near: 0.1, far: 50 }, 1);
const rectOf = (min, max) => projectedRect(boundsCorners({ min, max }), AHEAD, 100, 100);
const SCENE = createScene();
const ROOM = { min: [-12, -1, -12], max: [12, 12, 12] };

const PLACE = { texture: 'light', layer: 0, viewport: { x: 0, y: 0, width: 256, height: 256 } };
const layerOf = (light) =>
  fitViews(SCENE, createLight({ id: 'light', ...light }), [PLACE], {
    aspect: 1,
    casters: ROOM,
    graph: new SceneGraph(),
    entities: [],
  })[0];

test('a card’s rectangle is its pixels and one more on each side', () => {
  // Ten metres away, a pixel is 0.2 m wide: the card covers columns 55.5 to 60.5 and rows 29.5 to 39.5.
  expect(rectOf([1.1, 2.1, -10], [2.1, 4.1, -10])).toEqual({ x: 54, y: 28, width: 8, height: 13 });
});

test('a box behind, beside or beyond the view has no rectangle, and one around the eye has all of it', () => {
  expect(rectOf([-1, -1, 1], [1, 1, 2])).toBeNull();
  expect(rectOf([20, -1, -5], [22, 1, -4])).toBeNull();
  expect(rectOf([-1, -1, -60], [1, 1, -55])).toBeNull();
  expect(rectOf([-1, -1, -1], [1, 1, 1])).toEqual({ x: 0, y: 0, width: 100, height: 100 });
});

test('every visible point of a box is in its rectangle, even where the box crosses the near plane', () => {
  forAll({ camera: anyCamera, at: shares, around: box(0, 6), offset: shares }, ({ camera, at, around, offset }) => {
    const world = seenAt(threeCamera(camera, 2), at[0], at[1], camera.near + 1e-6 + at[2] * 4);
    const shift = world.sub(vector(within(around, offset)));
    const corners = boundsCorners(around).map((corner) => vector(corner).add(shift).toArray());
    const { x, y, width, height } = projectedRect(corners, cameraFrustum(camera, 2), 200, 100);
    const [column, row] = [at[0] * 200, (1 - at[1]) * 100];
    expect(column >= x && column <= x + width && row >= y && row <= y + height).toBe(true);
  });
});

test('a union holds both rectangles, and null adds nothing', () => {
  const a = { x: 1, y: 8, width: 2, height: 2 };
  expect(unionRect(a, { x: 5, y: 3, width: 4, height: 1 })).toEqual({ x: 1, y: 3, width: 8, height: 7 });
  expect([unionRect(a, null), unionRect(null, a), unionRect(null, null)]).toEqual([a, a, null]);
});

test.each(['directional', 'spot'])(
  'a %s light’s shadow volume holds every receiver that can read the caster',
  (type) => {
    const inputs = {
      slant: real(-0.6, 0.6),
      caster: box(3, 2),
      at: shares,
      stray: shares,
      toward: fc.array(direction),
    };
    const REACH = 6;
    let checked = 0;
    const check = ({ slant, caster, at, stray, toward }) => {
      const layer = layerOf({ type, position: [0, 9, 0], direction: [slant, -1, 0.2], outerAngle: 60 });
      const hull = shadowVolume(caster, layer, REACH, ROOM).map(vector);
      // The receiver lies behind a point of the caster, up to the reach away from it along each axis of the map.
      const blocker = placeIn(layer, vector(within(caster, at)));
      const depth = blocker.depth + stray[2] * 6;
      const spread = layer.halfWidth * (layer.perspective ? depth : 1);
      const [x, y] = [blocker.x, blocker.y].map(
        (place, axis) => (place + ((2 * stray[axis] - 1) * REACH) / 128) * spread,
      );
      const receiver = vector(layer.eye)
        .addScaledVector(vector(layer.right), x)
        .addScaledVector(vector(layer.up), y)
        .addScaledVector(vector(layer.forward), depth);
      if (receiver.toArray().some((value, axis) => value < ROOM.min[axis] || value > ROOM.max[axis])) return;
      checked++;
      // A point is in a convex hull just when no direction takes it further than every corner.
      for (const axis of [...toward, layer.forward, layer.right, layer.up].map(vector)) {
        expect(receiver.dot(axis)).toBeLessThanOrEqual(Math.max(...hull.map((corner) => corner.dot(axis))) + 1e-9);
      }
    };
    forAll(inputs, check, 400);
    expect(checked).toBeGreaterThan(40);
  },
);

test('a shadow volume ends at the last receiver, and is unbounded if the light is inside the caster', () => {
  const caster = { min: [-1, 4, -1], max: [1, 6, 1] };
  const heights = shadowVolume(caster, layerOf({ type: 'directional' }), 0, ROOM).map(([, y]) => y);
  expect([...new Set(heights)].sort((a, b) => a - b)).toEqual([-3, -1, 4, 6]);
  expect(shadowVolume(caster, layerOf({ type: 'spot', position: [0, 5, 0] }), 0, ROOM)).toBeNull();
});

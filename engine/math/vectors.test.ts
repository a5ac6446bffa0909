import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, direction, expectClose, forAll, point } from '../testing/random.ts';
import { boundsCentre, boundsCorners, distanceToBounds, emptyBounds, includePoint, isEmptyBounds } from './bounds.ts';
import { lookBasis } from './vectors.ts';

test('centre and distance agree with three.js', () => {
  forAll({ bounds: box(5, 10), from: point(10) }, ({ bounds, from }) => {
    const three = new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
    expectClose(boundsCentre(bounds), three.getCenter(new Vector3()).toArray());
    expect(distanceToBounds(bounds, from)).toBeCloseTo(three.distanceToPoint(new Vector3(...from)), 9);
  });
});

test('empty bounds grow back into a box from its eight corners', () => {
  const original = { min: [-1, 2, 3], max: [4, 5, 6] };
  const corners = boundsCorners(original);
  const grown = emptyBounds();
  expect(isEmptyBounds(grown)).toBe(true);
  for (const corner of corners) {
    includePoint(grown, corner);
    expect(isEmptyBounds(grown)).toBe(false);
  }
  expect(grown).toEqual(original);
  expect(new Set(corners.map(String)).size).toBe(8);
});

test('a basis is orthonormal, right-handed and without roll, for any direction', () => {
  forAll({ direction }, ({ direction }) => {
    const { right, up, forward } = lookBasis(direction);
    expectClose(forward, new Vector3(...direction).normalize().toArray());
    expectClose(new Vector3(...up).cross(new Vector3(...right)).toArray(), forward);
    expectClose([Math.hypot(...right), Math.hypot(...up), right[1]], [1, 1, 0]);
    expect(up[1]).toBeGreaterThanOrEqual(-0);
  });
});

test('a direction of no length looks straight down', () => {
  const { right, up, forward } = lookBasis([0, 0, 0]);
  expectClose([...right, ...up, ...forward], [1, 0, 0, 0, 0, -1, 0, -1, 0]);
});

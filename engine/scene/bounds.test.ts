import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { boundsCentre, boundsCorners, distanceToBounds, emptyBounds, includePoint, isEmptyBounds } from './bounds.ts';
import { box, expectClose, forAll, point } from './testing/random.ts';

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

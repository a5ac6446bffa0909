import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { lookBasis } from './math.ts';
import { direction, expectClose, forAll } from './testing/random.ts';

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

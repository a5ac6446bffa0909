import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { house } from './testing/house.ts';
import { storeysBelow, walk } from './walking.ts';

describe.each([1, 0.01])('in a room with %d metres to a unit', (unit) => {
  const scene = createScene(house(unit));
  const inUnits = (metres) => new Vector3(...metres).divideScalar(unit);
  const walked = (from, by) => walk(scene, inUnits(from), inUnits(by)).multiplyScalar(unit);

  test('the roof and the floor can be stood on, and only the floor is indoors', () => {
    const storeys = storeysBelow(scene, inUnits([0.1, 9, 0.2])).map(({ eye, indoors }) => [eye.y * unit, indoors]);
    expect(storeys).toEqual([
      [expect.closeTo(3.2 + 1.65), false],
      [expect.closeTo(1.65), true],
    ]);
  });

  test('a walker stops short of a wall, and slides along it', () => {
    const { x, y, z } = walked([0, 1.65, -4], [1, 0, -9]);
    expect([x, y]).toEqual([expect.closeTo(1), expect.closeTo(1.65)]);
    expect(z).toBeGreaterThan(-4.75);
    expect(z).toBeLessThan(-4.5);
  });

  test('it climbs a step, but not a table, and cannot leave by a corner', () => {
    expect(walked([0, 1.65, 0.1], [3, 0, 0]).toArray()).toEqual([3, 1.95, 0.1].map((n) => expect.closeTo(n)));
    expect(walked([0, 1.65, 0.1], [-4, 0, 0]).x).toBeGreaterThan(-2.5);
    const { x, z } = walked([-4, 1.65, 3], [-9, 0, 9]);
    expect(Math.max(-x, z)).toBeLessThan(5);
  });

  test('it stops at the edge of the world', () => {
    expect(walked([0, 4.85, 0.1], [20, 0, 0]).x).toBeCloseTo(5.2, 0);
  });
});

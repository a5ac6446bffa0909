import fc from 'fast-check';
import { expect } from 'vitest';

/** Checks a property on the same inputs every run. A failing input is not shrunk, which for geometry can take minutes. */
export function forAll(shape, check, numRuns = 200) {
  fc.assert(
    fc.property(fc.record(shape), (values) => void check(values)),
    { seed: 1, numRuns, endOnFailure: true },
  );
}

/** Spread evenly, where `fc.double` would crowd around zero. */
export const real = (min, max) => fc.integer({ min: 0, max: 100_000 }).map((step) => min + ((max - min) * step) / 1e5);
export const triple = (part) => fc.tuple(part, part, part);
export const point = (extent) => triple(real(-extent, extent));

/** Of any length, and often along an axis or a hair off the vertical. */
export const direction = fc
  .oneof(point(3), point(3), triple(fc.constantFrom(-1, 0, 1)), fc.constantFrom([1e-9, -1, 0], [0, 1, -1e-12]))
  .filter((vector) => Math.hypot(...vector) > 0.01);

export const box = (extent, largest) =>
  fc
    .tuple(point(extent), triple(real(0, largest)))
    .map(([min, size]) => ({ min, max: min.map((low, axis) => low + size[axis]) }));

/** Shares from 0 to 1 along each axis, often at the very ends. */
export const shares = triple(fc.oneof(real(0, 1), fc.constantFrom(0, 1)));
export const within = ({ min, max }, share) => min.map((low, axis) => low + (max[axis] - low) * share[axis]);

export function expectClose(actual, expected, tolerance = 1e-9) {
  expect(actual.length).toBe(expected.length);
  const gap = Math.max(...Array.from(actual, (value, i) => Math.abs(value - expected[i])));
  if (!(gap <= tolerance)) expect([...actual]).toEqual([...expected]);
}

import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { boxHandles, nearestAlong, placeSide } from './shadowBox.ts';

// Seen from 10 m up, looking down. It spans x from -2 to 6, and z from -3 to 3.
const box = {
  ...{ eye: [0, 10, 0], right: [1, 0, 0], up: [0, 0, -1], forward: [0, -1, 0] },
  ...{ centre: [2, 0], halfWidth: 4, halfHeight: 3, near: 8, far: 500, perspective: false },
};
const handles = Object.fromEntries(
  boxHandles(box, [1, 0, 1], 4, { metresPerUnit: 1 }).map((handle) => [handle.side, handle]),
);

test('the sides’ handles are level with the focus, and a distant plane’s handle stays within reach', () => {
  expect(handles.left).toMatchObject({ metres: -2, position: [-2, 0, 0] });
  expect(handles.top).toMatchObject({ metres: 3, position: [2, 0, -3] });
  expect(handles.near).toMatchObject({ metres: 8, position: [4, 2, 0] });
  expect(handles.far).toMatchObject({ metres: 500, shownAt: 14, position: [4, -4, 0] });
});

test('a side follows the pointer’s ray in steps, and cannot cross the opposite one', () => {
  const towards = (...point) => new Ray(new Vector3(0, 5, 8)).lookAt(new Vector3(...point));
  expect(nearestAlong(handles.right, towards(9, 0, 0))).toBeCloseTo(3);
  expect(nearestAlong(handles.right, new Ray(new Vector3(), new Vector3(1, 0, 0)))).toBeUndefined();
  expect(placeSide(box, 'right', 9.04, 0.1)).toBe(9);
  expect(placeSide(box, 'right', -7, 0.1)).toBe(-1.9);
  expect(placeSide(box, 'left', 7, 0.1)).toBe(5.9);
});

test('a box whose rows run upward has the same labels in the same places', () => {
  const places = (each) =>
    boxHandles(each, [0, 0, 0], 4, { metresPerUnit: 1 }).map(({ label, position }) => `${label} at ${position}`);
  const upright = { ...box, centre: [2, 1] };
  expect(places(upright)).toContain('top 4 m at 2,0,-4');
  expect(places({ ...box, up: [0, 0, 1], centre: [2, -1] }).sort()).toEqual(places(upright).sort());
});

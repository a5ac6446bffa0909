import { Box3, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { batchModels } from './batches.ts';
import { createLevel } from './level.ts';
import { cuboid } from './shapes.ts';
import { createMaterial } from './textures.ts';

const level = createLevel([]);
const triangles = (models) =>
  models.reduce((sum, { geometry, placements }) => sum + (geometry.indices.length / 3) * (placements?.length ?? 1), 0);

test('the level has about a million triangles, and hundreds of materials that each have their own image', () => {
  expect(Math.abs(triangles(level.models) - 1e6)).toBeLessThan(1e5);
  // Two for each of 128 houses, 36 pavements, the road, the glass and 12 parts of props.
  expect(new Set(level.models.map((model) => model.material)).size).toBe(306);
  expect(new Set(level.materials.map(({ image }) => image.data.subarray(0, 8192).join())).size).toBe(306);
});

test('leaves cover the area of their ellipses', () => {
  const { image, cutOut } = createMaterial('leaves', [0, 255, 0], 1);
  const covered = image.data.filter((value, i) => i % 4 === 3 && value === 255).length;
  expect(covered / (image.width * image.height)).toBeCloseTo(Math.PI * 0.48 * 0.27, 2);
  expect(cutOut).toBe(true);
});

test('a cuboid’s triangles wind the way that their normals point, which is outwards', () => {
  const { positions, normals, indices } = cuboid([0, 0, 0], [2, 2, 2]);
  for (let first = 0; first < 36; first += 3) {
    const corners = [...indices.subarray(first, first + 3)].map((i) => new Vector3().fromArray(positions, i * 3));
    const normal = new Vector3().fromArray(normals, indices[first] * 3);
    expect(new Triangle(...corners).getNormal(new Vector3()).dot(normal)).toBe(1);
    expect(corners[0].dot(normal)).toBe(1);
  }
});

test.each([false, true])('batching keeps every triangle (tiled: %s)', (tiled) => {
  const batches = batchModels(level.models, tiled);
  expect(triangles(batches)).toBe(triangles(level.models));
  const glass = batches.filter(({ material }) => material === 1);
  expect(glass).toHaveLength(tiled ? 9 : 1);
});

test('a whole lap of the walk is at eye height, at an even pace, and a metre clear of every wall and prop', () => {
  const obstacles = level.models.flatMap(({ geometry, placements }) => {
    const box = new Box3().setFromArray(geometry.positions);
    if (!placements) return box;
    // Wide enough for any yaw.
    const reach = Math.hypot(Math.max(-box.min.x, box.max.x), Math.max(-box.min.z, box.max.z));
    box.set(new Vector3(-reach, box.min.y, -reach), new Vector3(reach, box.max.y, reach));
    return placements.map(({ position }) => box.clone().translate(new Vector3(...position)));
  });
  const eyeAt = (step) => new Vector3(...level.viewAt(step).position);
  // A lap is 4 × 22 m and a circle of radius 5 m: 478 steps.
  for (let step = -12; step < 480; step++) {
    const eye = eyeAt(step);
    expect(eye.y).toBe(1.7);
    expect(eye.distanceTo(eyeAt(step + 1))).toBeCloseTo(0.25, 3);
    expect(Math.min(...obstacles.map((box) => box.distanceToPoint(eye)))).toBeGreaterThan(1);
  }
});

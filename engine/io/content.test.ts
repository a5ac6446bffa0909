import { expect, test } from 'vitest';
import { createScene } from '../scene/schema.ts';
import { describeContent } from './content.ts';

test('the bounds fit the vertices of a turned mesh, not its turned box', () => {
  const scene = createScene({ entities: [{ id: 'ball', mesh: 'sphere', position: [3, 0, 0], rotation: [0, 45, 0] }] });
  const { min, max } = describeContent({ scene }).bounds;
  expect([...min, ...max]).toEqual([2.5, -0.5, -0.5, 3.5, 0.5, 0.5].map((value) => expect.closeTo(value, 5)));
});

test('every instance counts, and a scene with none has its bounds at the origin', () => {
  const entities = [{ id: 'group' }, { id: 'a', mesh: 'box' }, { id: 'b', mesh: 'box', visible: false }];
  expect(describeContent({ scene: createScene({ entities }) }).triangles).toBe(24);
  const bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  expect(describeContent({ scene: createScene() })).toEqual({ triangles: 0, lights: 0, bounds });
});

test('the bounds reach a mesh whose box lies inside a looser one', () => {
  const entities = [
    { id: 'ball', mesh: 'sphere', rotation: [0, 45, 45], scale: [2, 2, 2] },
    { id: 'crate', mesh: 'box', position: [0.6, 0, 0] },
  ];
  expect(describeContent({ scene: createScene({ entities }) }).bounds.max[0]).toBeCloseTo(1.1, 6);
});

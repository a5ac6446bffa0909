import fc from 'fast-check';
import { Box3 } from 'three';
import { expect, test } from 'vitest';
import { forAll } from '../testing/random.ts';
import { randomRig } from '../testing/rigs.ts';
import { SceneGraph } from './graph.ts';

function expectExactBox({ bounds, positions }) {
  const { min, max } = new Box3().setFromArray(positions.subarray(0, -3));
  expect(bounds).toEqual({ min: min.toArray(), max: max.toArray() });
}

test('a pose’s box is exactly that of the vertices that its triangles use', () => {
  const count = (min, max) => fc.integer({ min, max });
  const shape = { seed: fc.nat(1e6), vertices: count(2, 600), joints: count(1, 6), influences: count(1, 5) };
  const check = ({ seed, vertices, joints, influences }) => {
    const scene = randomRig(seed, vertices, joints, influences);
    const graph = new SceneGraph(scene);
    for (const turn of [0, 40, 170]) {
      const entities = scene.entities.with(joints, { ...scene.entities[joints], rotation: [turn, 20, -turn] });
      graph.update({ ...scene, entities });
      expect(graph.meshes[0].palette).toBeDefined();
      expectExactBox(graph.meshes[0]);
    }
  };
  forAll(shape, check, 60);
});

test.each([
  ['a missing joint', (entities) => entities.slice(0, -1)],
  ['a joint beyond the range of a mesh', (entities) => entities.with(1, { ...entities[1], scale: [1e9, 1e9, 1] })],
  ['joints that overflow a float', (entities) => entities.map((entity) => ({ ...entity, scale: [1e9, 1e9, 1e9] }))],
  ['a space that is scaled to nothing', (entities) => entities.with(0, { ...entities[0], scale: [0, 0, 0] })],
])('%s leaves it exact', (_, edit) => {
  const { entities, assets } = randomRig(1, 200, 5, 3);
  const [mesh] = new SceneGraph({ entities: edit(entities), assets }).meshes;
  const unsigned = (values) => values.map((value) => value + 0);
  expectExactBox({
    bounds: { min: unsigned(mesh.bounds.min), max: unsigned(mesh.bounds.max) },
    positions: unsigned(mesh.positions),
  });
});

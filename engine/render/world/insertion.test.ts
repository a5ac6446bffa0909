import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SceneGraph } from '../../scene/graph.ts';
import { createEntity } from '../../scene/schema.ts';
import { batchInstances } from './batches.ts';
import { findInsertion, insertInstances } from './insertion.ts';

const anyEntity = fc.record({
  mesh: fc.constantFrom('box', 'sphere', null),
  scale: fc.constantFrom([1, 1, 1], [1, 1, 1], [-1, 1, 1]),
  material: fc.constantFrom({}, {}, { twoSided: true }),
});

function insert(old, entities) {
  const graph = new SceneGraph({ entities: old, assets: {} });
  const [before, lists] = [batchInstances(graph), { entities: graph.entities, meshes: graph.meshes }];
  graph.update({ entities, assets: {} });
  const insertion = findInsertion(graph, lists);
  return { graph, before, insertion, made: insertion && insertInstances(before, graph, insertion) };
}

test('an insertion batches as a fresh load does, and one at the end always can', () => {
  let inTheMiddle = 0;
  const anyList = fc.array(fc.tuple(anyEntity, fc.nat(3)), { minLength: 4, maxLength: 24, size: 'max' });
  const property = fc.property(anyList, fc.boolean(), (list, atEnd) => {
    const entities = list.map(([fields], i) => createEntity({ id: `${i}`, ...fields }));
    const old = atEnd ? entities.slice(0, -3) : entities.filter((_, i) => list[i][1] > 0);
    fc.pre(old.length < entities.length);
    const { graph, before, made } = insert(old, entities);
    if (!made) return void expect(atEnd).toBe(false);
    if (!atEnd) inTheMiddle++;
    const comparable = ({ batches, meshUsers, ...arrays }) => ({
      ...arrays,
      batches: batches.map(({ mesh, ...batch }) => ({ ...batch, mesh: graph.meshes.indexOf(mesh) })),
      users: graph.meshes.map((mesh) => meshUsers.get(mesh)),
    });
    expect(comparable(made.batching)).toEqual(comparable(batchInstances(graph)));
    made.oldInstances.forEach((was, instance) => {
      const entity = entities[made.batching.entityOfInstance[instance]];
      expect(was < 0 ? -1 : before.entityOfInstance[was]).toBe(old.indexOf(entity));
    });
  });
  fc.assert(property, { seed: 12, numRuns: 400 });
  expect(inTheMiddle).toBeGreaterThan(20);
});

test('a list that also changed, or whose orphan found its parent, is no plain insertion', () => {
  const [box, parent] = [{ id: 'box', mesh: 'box', parent: 'late' }, { id: 'late' }].map(createEntity);
  const other = createEntity({ id: 'other' });
  expect(insert([box], [box, other]).insertion.inserted).toEqual([1]);
  expect(insert([box], [{ ...box }, other]).insertion).toBeNull();
  expect(insert([box], [box, parent]).insertion).toBeNull();
});

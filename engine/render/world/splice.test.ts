import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SceneGraph } from '../../scene/graph.ts';
import { createMesh, encodeMesh } from '../../scene/mesh.ts';
import { resolveMesh } from '../../scene/primitives.ts';
import { createEntity } from '../../scene/schema.ts';
import { batchInstances } from './batches.ts';
import { findSplice, spliceInstances } from './splice.ts';

const halves = createMesh({ ...resolveMesh('box', {}), partSizes: [18, 18] });
const assets = { 'asset:halves': { type: 'mesh', name: 'halves', bytes: encodeMesh(halves) } };

const anyEntity = fc.record({
  mesh: fc.constantFrom('box', 'sphere', 'asset:halves', null),
  scale: fc.constantFrom([1, 1, 1], [1, 1, 1], [-1, 1, 1]),
  material: fc.constantFrom({}, {}, { twoSided: true }),
});

function change(old, entities) {
  const graph = new SceneGraph({ entities: old, assets });
  const [before, lists] = [batchInstances(graph), { ...graph }];
  graph.update({ entities, assets });
  const splice = findSplice(graph, lists);
  const was = batchInstances(new SceneGraph({ entities: old, assets }));
  return { graph, was, before, splice, made: splice && spliceInstances(before, graph, splice) };
}

test.each(['an insertion', 'a removal'])('%s batches as a fresh load does, and one at the end always can', (kind) => {
  let inTheMiddle = 0;
  const anyList = fc.array(fc.tuple(anyEntity, fc.nat(3)), { minLength: 4, maxLength: 24, size: 'max' });
  const property = fc.property(anyList, fc.boolean(), (list, atEnd) => {
    const all = list.map(([fields], i) => createEntity({ id: `${i}`, ...fields }));
    const some = atEnd ? all.slice(0, -3) : all.filter((_, i) => list[i][1] > 0);
    fc.pre(some.length < all.length);
    const [old, entities] = kind === 'a removal' ? [all, some] : [some, all];
    const { graph, was, before, splice, made } = change(old, entities);
    if (!made) return void expect(atEnd).toBe(false);
    if (!atEnd) inTheMiddle++;
    const comparable = ({ batches, meshUsers, ...arrays }) => ({
      ...arrays,
      batches: batches.map(({ mesh, ...batch }) => ({ ...batch, mesh: graph.meshes.indexOf(mesh) })),
      users: graph.meshes.map((mesh) => meshUsers.get(mesh)),
      meshes: meshUsers.size,
    });
    expect(comparable(made.batching)).toEqual(comparable(batchInstances(graph)));
    made.oldInstances.forEach((oldInstance, instance) => {
      const entity = entities[made.batching.entityOfInstance[instance]];
      expect(oldInstance < 0 ? -1 : was.entityOfInstance[oldInstance]).toBe(old.indexOf(entity));
    });
    const instancesOf = ({ instances, instancesStart }, index) =>
      instances.slice(instancesStart[index], instancesStart[index + 1]);
    for (const index of splice.removed) expect(instancesOf(before, index)).toEqual(instancesOf(was, index));
  });
  fc.assert(property, { seed: 12, numRuns: 400 });
  expect(inTheMiddle).toBeGreaterThan(20);
});

test('a list that also changed, or whose orphan found its parent, is no plain insertion', () => {
  const [box, parent] = [{ id: 'box', mesh: 'box', parent: 'late' }, { id: 'late' }].map(createEntity);
  const other = createEntity({ id: 'other' });
  expect(change([box], [box, other]).splice.inserted).toEqual([1]);
  expect(change([box], [{ ...box }, other]).splice).toBeNull();
  expect(change([box], [box, parent]).splice).toBeNull();
});

test('a removal that leaves an orphan, or comes with another change, is no plain removal', () => {
  const [box, parent, other] = [{ id: 'box', mesh: 'box', parent: 'up' }, { id: 'up' }, { id: 'other' }].map(
    createEntity,
  );
  expect(change([box, other, parent], [box, parent]).splice.removed).toEqual([1]);
  expect(change([box, other, parent], [box, other]).splice).toBeNull();
  expect(change([box, other, parent], [{ ...box }, parent]).splice).toBeNull();
});

test('an entity that takes another parent, through a repeated id or a loop, is in no plain splice', () => {
  const [first, last, child] = [{ id: 'up' }, { id: 'up' }, { id: 'child', parent: 'up' }].map(createEntity);
  expect(change([first, child, last], [first, child]).splice).toBeNull();

  // A loop is cut where the first entity below it joins it.
  const [a, b, belowB] = [
    { id: 'a', parent: 'b' },
    { id: 'b', parent: 'a' },
    { id: 'below', parent: 'b' },
  ].map(createEntity);
  expect(change([a, b], [belowB, a, b]).splice).toBeNull();
  expect(change([belowB, a, b], [a, b]).splice).toBeNull();
});

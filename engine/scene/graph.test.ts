import fc from 'fast-check';
import { Box3, MathUtils, Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { sameItems } from '../cache/equality.ts';
import { expectClose, forAll, point } from '../testing/random.ts';
import { SceneGraph } from './graph.ts';
import { encodeMesh } from './mesh.ts';
import { createEntity, createScene } from './schema.ts';

const COUNT = 6;
const pose = { position: point(10), rotation: point(360), scale: point(2), visible: fc.boolean() };
const anyEntity = fc.record({ ...pose, mesh: fc.constantFrom('box', 'plane', null), above: fc.nat(COUNT) });

/** A forest whose parents come after their children in the list as often as before. */
const anyEntities = fc
  .tuple(fc.array(anyEntity, { minLength: COUNT, maxLength: COUNT }), fc.boolean())
  .map(([inputs, reversed]) => {
    const entities = inputs.map(({ above, ...input }, i) =>
      createEntity({ ...input, id: `e${i}`, parent: above < i ? `e${above}` : null }),
    );
    return reversed ? entities.reverse() : entities;
  });

const graphOf = (entities) => new SceneGraph(createScene({ entities }));

test('matrices, boxes and visibility are three.js’s, through any hierarchy', () => {
  const check = ({ entities }) => {
    const objects = new Map(entities.map(({ id }) => [id, new Object3D()]));
    for (const { id, parent, position, rotation, scale, visible } of entities) {
      const object = Object.assign(objects.get(id), { visible });
      object.position.set(...position);
      object.rotation.set(...rotation.map(MathUtils.degToRad), 'XYZ');
      object.scale.set(...scale);
      objects.get(parent)?.add(object);
    }
    const graph = new SceneGraph({ entities, assets: {} });
    entities.forEach(({ id, mesh }, index) => {
      const object = objects.get(id);
      object.updateWorldMatrix(true, false);
      const size = new Vector3(...{ box: [1, 1, 1], plane: [1, 0, 1], null: [0, 0, 0] }[mesh]);
      const box = new Box3().setFromCenterAndSize(new Vector3(), size).applyMatrix4(object.matrixWorld);
      const { min, max } = graph.worldBounds(index);
      let shown = object.visible;
      object.traverseAncestors((ancestor) => {
        shown &&= ancestor.visible;
      });
      expectClose(graph.worldMatrix(index), object.matrixWorld.elements);
      expectClose([...min, ...max], [...box.min, ...box.max]);
      expect(graph.shown[index]).toBe(Number(shown));
    });
  };
  forAll({ entities: anyEntities }, check, 60);
});

test('updates equal a rebuild, and report just the edited entities and those below them', () => {
  const edit = fc.tuple(fc.nat(COUNT - 1), fc.record(pose, { requiredKeys: [] }));
  const check = ({ start, frames }) => {
    const assets = {};
    const graph = new SceneGraph({ entities: start, assets });
    for (const edits of frames) {
      const previous = graph.entities;
      const entities = edits.reduce((list, [i, change]) => list.with(i, { ...list[i], ...change }), previous);
      const isTouched = (i) =>
        i >= 0 && (entities[i] !== previous[i] || isTouched(entities.findIndex(({ id }) => id === entities[i].parent)));
      const change = graph.update({ entities, assets });
      const fresh = new SceneGraph({ entities, assets });
      expect(change.previous).toBe(previous);
      expect(change.changed.toSorted()).toEqual([...entities.keys()].filter(isTouched));
      for (const field of ['matrices', 'boxes', 'shown']) expectClose(graph[field], fresh[field], 0);
    }
  };
  forAll({ start: anyEntities, frames: fc.array(fc.array(edit, { maxLength: 3 }), { maxLength: 4 }) }, check, 60);
});

test.each([
  ['a new parent', ([a, b]) => ({ entities: [a, { ...b, parent: 'a' }] })],
  ['a new mesh', ([a, b]) => ({ entities: [a, { ...b, mesh: 'box' }] })],
  ['a new order', ([a, b]) => ({ entities: [b, a] })],
  ['a deletion', ([a]) => ({ entities: [a] })],
])('%s rebuilds the graph', (_, edit) => {
  const scene = createScene({ entities: [{ id: 'a' }, { id: 'b' }] });
  expect(new SceneGraph(scene).update({ ...scene, ...edit(scene.entities) })).toEqual({ rebuilt: true });
});

test('insertions, removals, new parents, meshes and assets equal a rebuild, and recompute only what they touch', () => {
  const bytes = encodeMesh({
    positions: Float32Array.of(0, 0, 0, 3, 0, 0, 0, 3, 0),
    normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
    indices: Uint32Array.of(0, 1, 2),
  });
  const asset = { type: 'mesh', name: '', bytes };
  const ids = [...Array(COUNT + 3).keys()].map((i) => `e${i}`);
  const edits = {
    insert: ({ entities }, at, id, other) =>
      entities.some((entity) => entity.id === id)
        ? {}
        : { entities: entities.toSpliced(at, 0, createEntity({ id, parent: other, position: [1, 2, at] })) },
    remove: ({ entities }, at) => ({ entities: entities.toSpliced(at, 1) }),
    append: (scene, _, id, other) => edits.insert(scene, scene.entities.length, id, other),
    truncate: ({ entities }) => ({ entities: entities.slice(0, -1) }),
    reverse: ({ entities }) => ({ entities: entities.toReversed() }),
    parent: ({ entities }, at, _, parent) => ({ entities: entities.map((e, i) => (i === at ? { ...e, parent } : e)) }),
    mesh: ({ entities }, at) => ({ entities: entities.map((e, i) => (i === at ? { ...e, mesh: 'asset:a' } : e)) }),
    assets: ({ assets }) => ({ assets: assets['asset:a'] ? {} : { 'asset:a': asset } }),
  };
  const edit = fc.tuple(
    fc.constantFrom(...Object.values(edits)),
    fc.nat(COUNT),
    fc.constantFrom(...ids),
    fc.constantFrom(null, ...ids),
  );
  /** The entity, its mesh and its ancestors: all that its numbers depend on. */
  const inputsOf = (graph, i) =>
    i < 0 ? [] : [graph.entities[i], graph.meshes[i], ...inputsOf(graph, graph.parentOf(i))];
  const check = ({ start, frames }) => {
    let scene = { entities: start, assets: {} };
    const graph = new SceneGraph(scene);
    for (const frame of frames) {
      const before = new SceneGraph(scene);
      for (const [change, ...choices] of frame) scene = { ...scene, ...change(scene, ...choices) };
      // A shown flag of 2 is still true, and survives only where the entity is not computed again.
      graph.shown = graph.shown.map((flag) => flag && 2);
      graph.update(scene);
      const fresh = new SceneGraph(scene);
      for (const field of ['matrices', 'boxes']) expectClose(graph[field], fresh[field], 0);
      expect(ids.map((id) => graph.indexOf(id))).toEqual(ids.map((id) => scene.entities.findIndex((e) => e.id === id)));
      scene.entities.forEach(({ id }, i) => {
        const untouched = sameItems(inputsOf(fresh, i), inputsOf(before, before.indexOf(id)));
        expect(graph.shown[i]).toBe(fresh.shown[i] * (untouched ? 2 : 1));
        expect(graph.meshes[i]).toBe(fresh.meshes[i]);
        expect([graph.parentOf(i), graph.childrenOf(i)]).toEqual([fresh.parentOf(i), fresh.childrenOf(i)]);
      });
    }
  };
  forAll({ start: anyEntities, frames: fc.array(fc.array(edit, { maxLength: 3 }), { maxLength: 6 }) }, check, 300);
});

test('a missing parent or a loop of parents still places every entity', () => {
  const links = Object.entries({ lost: 'nobody', self: 'self', a: 'b', b: 'a', tail: 'b' });
  const graph = graphOf(links.map(([id, parent]) => ({ id, parent, position: [1, 0, 0] })));
  expect(links.map((_, i) => graph.worldMatrix(i)[12])).toEqual([1, 1, 1, 2, 3]);
});

test('a chain far deeper than the call stack is placed', () => {
  const link = createEntity({ id: 'link', position: [1, 0, 0] });
  const entities = Array.from({ length: 20_000 }, (_, i) => ({ ...link, id: `e${i}`, parent: `e${i - 1}` }));
  expect(new SceneGraph({ entities, assets: {} }).worldMatrix(19_999)[12]).toBe(20_000);
});

test('tens of thousands of entities each keep their own place, size and mesh as they turn', () => {
  const start = createEntity({ id: 'start' });
  const entities = Array.from({ length: 40_000 }, (_, i) => ({
    ...start,
    id: `e${i}`,
    mesh: i % 3 ? 'box' : 'plane',
    position: [i, 0, 0],
    scale: [1, 1, i + 1],
  }));
  const assets = {};
  const graph = new SceneGraph({ entities, assets });
  graph.update({ entities: entities.map((entity) => ({ ...entity, rotation: [0, 90, 0] })), assets });
  // A quarter turn about Y lays each one's length along X.
  const isRight = (i) =>
    Math.abs(graph.boxes[i * 6 + 3] - (i + (i + 1) / 2)) < 1e-9 && graph.boxes[i * 6 + 4] === (i % 3 ? 0.5 : 0);
  expect([...entities.keys()].every(isRight)).toBe(true);
});

test('mesh bounds leave out groups and hidden entities', () => {
  const graph = graphOf([
    { id: 'group', position: [10, 0, 0] },
    { id: 'child', parent: 'group', mesh: 'box', position: [-8, 0, 0] },
    { id: 'hidden', mesh: 'box', position: [50, 0, 0], visible: false },
    { id: 'floor', mesh: 'plane', scale: [2, 1, 6] },
  ]);
  expect(graph.meshBounds()).toEqual({ min: [-1, -0.5, -3], max: [2.5, 0.5, 3] });
  expect(graph.meshBounds([0])).toEqual({ min: [1.5, -0.5, -0.5], max: [2.5, 0.5, 0.5] });
});

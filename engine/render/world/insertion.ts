import type { SceneGraph } from '../../scene/graph.ts';
import type { Mesh } from '../../scene/mesh.ts';
import { partMaterial } from '../../scene/schema.ts';
import { type Batch, type Batching, isFlipped, materialKey } from './batches.ts';

/** Each is looked for among all the batches, so past this many it is quicker to batch afresh. */
const MAX_INSERTED = 256;

/** Entities that joined a scene in which nothing else changed. */
export interface Insertion {
  /** Their indices, in order. */
  inserted: number[];
  /** Each entity's index before, or -1. */
  oldIndices: Int32Array;
}

/** Compares a graph with its earlier lists. Null unless they differ by new entities alone. */
export function findInsertion(graph: SceneGraph, before: Pick<SceneGraph, 'entities' | 'meshes'>): Insertion | null {
  const { entities, meshes } = graph;
  const count = entities.length - before.entities.length;
  if (count <= 0 || count > MAX_INSERTED) return null;
  const oldIndices = new Int32Array(entities.length).fill(-1);
  const inserted: number[] = [];
  for (let index = 0, old = 0; index < entities.length; index++) {
    if (entities[index] === before.entities[old] && meshes[index] === before.meshes[old]) oldIndices[index] = old++;
    else if (inserted.push(index) > count) return null;
  }
  // An entity whose missing parent has arrived has moved with it.
  const adopts = (index: number): boolean => graph.childrenOf(index).some((child) => oldIndices[child] >= 0);
  return inserted.some(adopts) ? null : { inserted, oldIndices };
}

/**
 * What `batchInstances` would give, from the batching before an insertion, whose batches it takes over. `oldInstances`
 * has each instance's index before, or -1. Null, with nothing changed, if the batches would have to change places.
 */
export function insertInstances(
  before: Batching,
  graph: SceneGraph,
  insertion: Insertion,
): { batching: Batching; oldInstances: Int32Array } | null {
  const found = findBatches(before, graph, insertion);
  if (!found) return null;
  const { batches, joined } = found;
  const { inserted, oldIndices } = insertion;
  const { meshUsers } = before;
  for (const mesh of inserted.map((index) => graph.meshes[index]))
    if (mesh) meshUsers.set(mesh, (meshUsers.get(mesh) ?? 0) + 1);
  for (const parts of joined.values()) for (const batch of parts) batch.count++;

  let total = 0;
  const nextInstance = new Uint32Array(batches.length);
  const indexOfBatch = new Map<Batch, number>();
  batches.forEach((batch, index) => {
    indexOfBatch.set(batch, index);
    batch.firstInstance = total;
    nextInstance[index] = total;
    total += batch.count;
  });
  const newBatchIndices = before.batches.map((batch) => indexOfBatch.get(batch) as number);

  const [entityOfInstance, batchOfInstance, instances] = [0, 1, 2].map(() => new Uint32Array(total));
  const instancesStart = new Uint32Array(oldIndices.length + 1);
  const oldInstances = new Int32Array(total);
  let listed = 0;
  const list = (entity: number, batch: number, oldInstance: number): void => {
    const instance = nextInstance[batch]++;
    instances[listed++] = instance;
    entityOfInstance[instance] = entity;
    batchOfInstance[instance] = batch;
    oldInstances[instance] = oldInstance;
  };
  for (let index = 0; index < oldIndices.length; index++) {
    const old = oldIndices[index];
    if (old < 0) for (const batch of joined.get(index) ?? []) list(index, indexOfBatch.get(batch) as number, -1);
    else
      for (let i = before.instancesStart[old]; i < before.instancesStart[old + 1]; i++)
        list(index, newBatchIndices[before.batchOfInstance[before.instances[i]]], before.instances[i]);
    instancesStart[index + 1] = listed;
  }
  return {
    batching: { batches, entityOfInstance, batchOfInstance, instances, instancesStart, meshUsers },
    oldInstances,
  };
}

/** The batch of each part of each new entity, by the entity's index. The list is the same object unless it has grown. */
function findBatches(
  before: Batching,
  graph: SceneGraph,
  { inserted }: Insertion,
): { batches: Batch[]; joined: Map<number, Batch[]> } | null {
  let { batches } = before;
  const joined = new Map<number, Batch[]>();
  for (const [earlier, index] of inserted.entries()) {
    const oldAhead = index - earlier;
    const entity = graph.entities[index];
    const mesh = graph.meshes[index];
    const flipped = isFlipped(graph.matrices, index * 16);
    const parts: Batch[] = [];
    for (let part = 0; mesh && part < mesh.parts.length; part++) {
      const key = materialKey(entity, part);
      const wanted = { mesh, part, flipped, materialKey: key };
      let batch = batches.find((each) => sameDraw(each, wanted));
      // Batches are in the order of their first entities, so a new entity may come first only after all the old ones.
      const comesFirst = !batch || (batch.count > 0 && before.entityOfInstance[batch.firstInstance] >= oldAhead);
      if (comesFirst && oldAhead < before.instancesStart.length - 1) return null;
      if (!batch) {
        const material = partMaterial(entity, part);
        batch = { ...wanted, material, changing: mesh.rest !== undefined, firstInstance: 0, count: 0 };
        batches = batches.toSpliced(placeOf(batch, batches), 0, batch);
      }
      parts.push(batch);
    }
    joined.set(index, parts);
  }
  return { batches, joined };
}

interface Draw {
  mesh: Mesh;
  part: number;
  flipped: boolean;
  materialKey: string;
}

const variantOf = ({ part, flipped }: Draw): number => part * 2 + Number(flipped);

const sameDraw = (a: Draw, b: Draw): boolean =>
  a.mesh === b.mesh && variantOf(a) === variantOf(b) && a.materialKey === b.materialKey;

/** Where a new batch goes: with its material's, and there with its mesh's. */
function placeOf(added: Batch, batches: Batch[]): number {
  const sameMaterial = (batch: Batch): boolean => batch.materialKey === added.materialKey;
  const sameMesh = (batch: Batch): boolean => batch.mesh === added.mesh && sameMaterial(batch);
  const next = batches.findIndex((batch) => sameMesh(batch) && variantOf(batch) > variantOf(added));
  if (next >= 0) return next;
  return batches.findLastIndex(sameMesh) + 1 || batches.findLastIndex(sameMaterial) + 1 || batches.length;
}

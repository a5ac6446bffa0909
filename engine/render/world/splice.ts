import type { SceneGraph } from '../../scene/graph.ts';
import type { Mesh } from '../../scene/mesh.ts';
import { partMaterial } from '../../scene/schema.ts';
import { type Batch, type Batching, isFlipped, materialKey } from './batches.ts';

/** Each is looked for among all the batches, so past this many it is quicker to batch afresh. */
const MAX_INSERTED = 256;

/** Entities that joined a scene, or left it, while nothing else changed. */
export interface Splice {
  /** Their indices, in order: now for those that joined, and before for those that left. */
  inserted: number[];
  removed: number[];
  /** Each entity's index before, or -1. */
  oldIndices: Int32Array;
}

type Lists = Pick<SceneGraph, 'entities' | 'meshes'>;

/** Compares a graph with its earlier lists. Null unless they differ by new entities alone, or by missing ones alone. */
export function findSplice(graph: SceneGraph, before: Lists): Splice | null {
  const count = graph.entities.length - before.entities.length;
  if (count === 0 || count > MAX_INSERTED) return null;
  const extra = count > 0 ? findExtra(graph, before) : findExtra(before, graph);
  if (!extra) return null;
  const [inserted, removed] = count > 0 ? [extra, []] : [[], extra];
  const oldIndices = new Int32Array(graph.entities.length);
  for (let index = 0, old = 0, passed = 0; index < oldIndices.length; index++) {
    for (; passed < removed.length && removed[passed] === old; passed++) old++;
    if (passed < inserted.length && inserted[passed] === index) {
      oldIndices[index] = -1;
      passed++;
    } else oldIndices[index] = old++;
  }
  // An entity whose parent has arrived or gone has moved with that.
  const adopts = (index: number): boolean => graph.childrenOf(index).some((child) => oldIndices[child] >= 0);
  const gone = new Set<string | null>(removed.map((old) => before.entities[old].id));
  const orphans = gone.size > 0 && graph.entities.some(({ parent }) => parent !== null && gone.has(parent));
  return orphans || inserted.some(adopts) ? null : { inserted, removed, oldIndices };
}

/** The indices in `longer` of what `shorter` lacks, or null if they differ in any other way. */
function findExtra(longer: Lists, { entities, meshes }: Lists): number[] | null {
  const extra: number[] = [];
  const count = longer.entities.length - entities.length;
  for (let index = 0, other = 0; index < longer.entities.length; index++) {
    if (longer.entities[index] === entities[other] && longer.meshes[index] === meshes[other]) other++;
    else if (extra.push(index) > count) return null;
  }
  return extra;
}

/**
 * What `batchInstances` would give, from the batching before a splice, whose batches it takes over. `oldInstances`
 * has each instance's index before, or -1. Null, with nothing changed, if the batches would have to change places.
 */
export function spliceInstances(
  before: Batching,
  graph: SceneGraph,
  splice: Splice,
): { batching: Batching; oldInstances: Int32Array } | null {
  const found = splice.removed.length > 0 ? leaveBatches(before, splice) : findBatches(before, graph, splice);
  if (!found) return null;
  const { batches, joined } = found;
  const { inserted, oldIndices } = splice;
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

interface Membership {
  /** The same object as before, unless a batch has come or gone. */
  batches: Batch[];
  /** The batch of each part of each new entity, by the entity's index. */
  joined: Map<number, Batch[]>;
}

/** Takes the removed entities out of their batches' counts. */
function leaveBatches(before: Batching, { removed, oldIndices }: Splice): Membership | null {
  const { batches, batchOfInstance, instances, instancesStart, meshUsers } = before;
  const instancesOf = (old: number): Uint32Array => instances.subarray(instancesStart[old], instancesStart[old + 1]);
  const isFirst = (instance: number): boolean => batches[batchOfInstance[instance]].firstInstance === instance;
  // Batches are in the order of their first entities, so one of those may leave only from behind all that stay.
  const lastKept = oldIndices.at(-1) ?? -1;
  if (removed.some((old) => old < lastKept && instancesOf(old).some(isFirst))) return null;
  for (const old of removed) {
    const own = Array.from(instancesOf(old), (instance) => batches[batchOfInstance[instance]]);
    for (const batch of own) batch.count--;
    if (own.length === 0) continue;
    const { mesh } = own[0];
    const users = (meshUsers.get(mesh) ?? 0) - 1;
    if (users > 0) meshUsers.set(mesh, users);
    else meshUsers.delete(mesh);
  }
  const left = batches.filter(({ count }) => count > 0);
  return { batches: left.length < batches.length ? left : batches, joined: new Map() };
}

function findBatches(before: Batching, graph: SceneGraph, { inserted }: Splice): Membership | null {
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

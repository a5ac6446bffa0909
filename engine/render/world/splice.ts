import { rearrange, resized, unmovedCount } from '../../math/rearrange.ts';
import type { SceneGraph } from '../../scene/graph.ts';
import { sharedHead, sharedRun } from '../../scene/listOrder.ts';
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

type Lists = Pick<SceneGraph, 'entities' | 'meshes' | 'tangled'>;

/** Compares a graph with its earlier lists. Null unless they differ by new entities alone, or by missing ones alone. */
export function findSplice(graph: SceneGraph, before: Lists): Splice | null {
  const count = graph.entities.length - before.entities.length;
  if (count === 0 || count > MAX_INSERTED || graph.tangled || before.tangled) return null;
  const extra = count > 0 ? findExtra(graph, before) : findExtra(before, graph);
  if (!extra) return null;
  const [inserted, removed] = count > 0 ? [extra, []] : [[], extra];
  const oldIndices = oldPlaces(graph.entities.length, inserted, removed);
  // An entity whose parent has arrived or gone has moved with that.
  const adopts = (index: number): boolean => graph.childrenOf(index).some((child) => oldIndices[child] >= 0);
  const gone = new Set<string | null>(removed.map((old) => before.entities[old].id));
  const orphans =
    gone.size > 0 && graph.hasOrphans && graph.entities.some(({ parent }) => parent !== null && gone.has(parent));
  return orphans || inserted.some(adopts) ? null : { inserted, removed, oldIndices };
}

/** The indices in `longer` of what `shorter` lacks, or null if they differ in any other way. */
function findExtra(longer: Lists, { entities, meshes }: Lists): number[] | null {
  const extra: number[] = [];
  const count = longer.entities.length - entities.length;
  for (let index = 0; ; index++) {
    const other = index - extra.length;
    const same =
      index === 0 ? sharedHead(longer.entities, entities) : sharedRun(longer.entities, index, entities, other);
    index += sharedRun(longer.meshes, index, meshes, other, same);
    if (index === longer.entities.length) return extra;
    if (extra.push(index) > count) return null;
  }
}

/** For each place in a list, the place that its item had before some were inserted or removed, or -1. */
function oldPlaces(length: number, inserted: number[], removed: number[]): Int32Array {
  const places = new Int32Array(length);
  const ends = [...inserted, ...removed.map((old, earlier) => old - earlier), length];
  let start = 0;
  ends.forEach((end, passed) => {
    countUp(places, start, end, start + (inserted.length > 0 ? -passed : passed));
    start = end;
    if (passed < inserted.length) places[start++] = -1;
  });
  return places;
}

function countUp(values: Int32Array, start: number, end: number, first: number): void {
  for (let i = start; i < end; i++) values[i] = first + i - start;
}

/**
 * What `batchInstances` would give, from the batching before a splice, whose batches and memory it takes over:
 * `before` then holds only the removed entities' instances. `oldInstances` has each instance's index before, or -1,
 * and `kept` is its `unmovedCount`. Null, with nothing changed, if the batches would have to change places.
 */
export function spliceInstances(
  before: Batching,
  graph: SceneGraph,
  splice: Splice,
): { batching: Batching; oldInstances: Int32Array; kept: number } | null {
  const found = splice.removed.length > 0 ? leaveBatches(before, splice) : findBatches(before, graph, splice);
  if (!found) return null;
  const { batches, joined } = found;
  const { inserted, removed, oldIndices } = splice;
  const { meshUsers } = before;
  for (const mesh of inserted.map((index) => graph.meshes[index]))
    if (mesh) meshUsers.set(mesh, (meshUsers.get(mesh) ?? 0) + 1);
  for (const parts of joined.values()) for (const batch of parts) batch.count++;

  const oldFirsts = batches.map(({ firstInstance }) => firstInstance);
  let total = 0;
  for (const batch of batches) {
    batch.firstInstance = total;
    total += batch.count;
  }
  const first = inserted[0] ?? removed[0];
  const oldInstances = new Int32Array(total);
  const { later, headEnds } = listLater(before, graph, found, oldIndices, first, oldInstances);
  for (const [index, { firstInstance }] of batches.entries())
    countUp(oldInstances, firstInstance, headEnds[index], oldFirsts[index]);

  const overwritesRemoved = removed.length > 0 && first < oldIndices.length;
  const instances = resized(overwritesRemoved ? before.instances.slice() : before.instances, total);
  const instancesStart = resized(
    overwritesRemoved ? before.instancesStart.slice() : before.instancesStart,
    oldIndices.length + 1,
  );
  const kept = unmovedCount(oldInstances);
  const entityOfInstance = rearrange(before.entityOfInstance, 1, oldInstances, kept);
  const batchOfInstance = resized(before.batchOfInstance, total);
  instances.set(later, instancesStart[first]);
  for (let index = first; index < oldIndices.length; index++) {
    instancesStart[index + 1] = instancesStart[index] + partCount(graph, index);
    for (let i = instancesStart[index]; i < instancesStart[index + 1]; i++) entityOfInstance[instances[i]] = index;
  }
  batches.forEach(({ firstInstance, count, part }, index) => {
    batchOfInstance.fill(index, firstInstance, firstInstance + count);
    if (firstInstance === oldFirsts[index]) return;
    for (let instance = firstInstance; instance < headEnds[index]; instance++)
      instances[instancesStart[entityOfInstance[instance]] + part] = instance;
  });
  return {
    batching: { batches, entityOfInstance, batchOfInstance, instances, instancesStart, meshUsers },
    oldInstances,
    kept,
  };
}

/**
 * Lists the new instances of the entities from `first` on, and writes their `oldInstances`. It fills each batch from
 * its end, so what is left, up to `headEnds`, belongs to the entities before `first`, which need not be visited.
 */
function listLater(
  before: Batching,
  graph: SceneGraph,
  { batches, joined }: Membership,
  oldIndices: Int32Array,
  first: number,
  oldInstances: Int32Array,
): { later: Uint32Array; headEnds: Uint32Array } {
  const indexOfBatch = new Map(batches.map((batch, index) => [batch, index]));
  const newBatchIndices = before.batches.map((batch) => indexOfBatch.get(batch) as number);
  const headEnds = Uint32Array.from(batches, ({ firstInstance, count }) => firstInstance + count);
  const later = new Uint32Array(oldInstances.length - before.instancesStart[first]);
  for (let index = oldIndices.length - 1, listed = later.length; index >= first; index--) {
    const old = oldIndices[index];
    const parts = old < 0 ? joined.get(index) : undefined;
    for (let part = partCount(graph, index) - 1; part >= 0; part--) {
      const was = parts ? -1 : before.instances[before.instancesStart[old] + part];
      const batch = parts ? (indexOfBatch.get(parts[part]) as number) : newBatchIndices[before.batchOfInstance[was]];
      const instance = --headEnds[batch];
      later[--listed] = instance;
      oldInstances[instance] = was;
    }
  }
  return { later, headEnds };
}

const partCount = ({ meshes }: Lists, index: number): number => meshes[index]?.parts.length ?? 0;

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

import { type Bounds, distanceToBounds, emptyBounds, includePoint, unpackBounds } from '../../math/bounds.ts';
import { BoxSet } from '../../math/boxTree.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { distance } from '../../math/vectors.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { type Entity, type Light, partMaterial, type Scene } from '../../scene/schema.ts';
import { lightLister, submittedLights } from '../../shadows/lightLists.ts';
import type { Plan } from '../../shadows/plan.ts';
import { sameItems } from '../device/memo.ts';
import { type Batching, batchInstances, isFlipped, materialKey } from './batches.ts';
import { InstanceBuffer } from './instanceBuffer.ts';

/** Flags for culling. */
export const SHOWN = 1;
export const CASTS = 2;

/** Where an instance was, or now is, when it changed. */
export interface ChangedBox {
  bounds: Bounds;
  /** The entity's id, if it casts. */
  caster: string | null;
}

/** What changed since the last frame was drawn. */
export interface WorldChanges {
  /** `moved`: too many entities changed to follow one by one. `rebuilt`: nothing drawn before can be trusted. */
  extent: 'boxes' | 'moved' | 'rebuilt';
  boxes: ChangedBox[];
}

/** Past this many, following the changed boxes costs more than it saves. */
const MAX_CHANGED_BOXES = 512;
/** Past this many, they are followed as one. Most often they are the parts of one dragged group. */
const MAX_SEPARATE_BOXES = 6;
/** The origin moves in steps this long, within which a float resolves 8 micrometres. */
const ORIGIN_STEP = 128;

/** The scene's entities as instances on the GPU. Slots stay put until an edit changes how they batch. */
export class World {
  readonly graph = new SceneGraph();
  readonly instances: InstanceBuffer;
  batching: Batching = batchInstances(this.graph);
  boxes = new BoxSet(0);
  /** GPU positions are relative to this point near the camera's target. */
  origin: Vec3 = [0, 0, 0];
  /** The indices of the entities that emit particles. */
  emitters: number[] = [];
  /** A new object whenever any entity's material or name may have changed. */
  appearance = {};
  private changes: WorldChanges = { extent: 'rebuilt', boxes: [] };
  /** What the instances' light lists were made from. */
  private lists: { rule: unknown[]; lights: Light[]; staleEntities: Set<number> } | null = null;

  constructor(device: GPUDevice) {
    this.instances = new InstanceBuffer(device);
  }

  update(scene: Scene): void {
    const change = this.graph.update(scene);
    const { position, target, far } = scene.camera;
    // The target holds still during an orbit, but one that is out of sight says nothing of where the picture is.
    const anchor = distance(position, target) <= far ? target : position;
    const origin = anchor.map((value) => Math.round(value / ORIGIN_STEP) * ORIGIN_STEP) as Vec3;
    if (change.rebuilt || !sameItems(origin, this.origin) || !this.follow(change.changed, change.previous))
      this.rebuild(origin);
  }

  /** Under the nearest policies, rewrites the lists of the entities that moved or that an edited light can reach. */
  updateLightLists(scene: Scene, plan: Plan): void {
    const { lightPolicy, lightsPerEntity } = scene.settings;
    if (lightPolicy === 'submitted') {
      this.lists = null;
      return;
    }
    const lights = submittedLights(scene);
    const sources = plan.sources.map(({ id }) => lights.findIndex((light) => light.id === id));
    const rule = [lightPolicy, lightsPerEntity, lights.length, ...sources];
    const known = this.lists && sameItems(rule, this.lists.rule) ? this.lists : null;
    const edited = known
      ? lights.flatMap((light, i) => (light === known.lights[i] ? [] : [light, known.lights[i]]))
      : [];
    const listFor = lightLister(scene, plan);

    for (const index of known && edited.length === 0 ? known.staleEntities : scene.entities.keys()) {
      if (!this.graph.meshes[index]) continue;
      const box = this.graph.worldBounds(index);
      const reaches = (light: Light): boolean =>
        light.type === 'directional' || distanceToBounds(box, light.position) <= light.range;
      if (known && !known.staleEntities.has(index) && !edited.some(reaches)) continue;
      const { sent } = listFor(box);
      for (const slot of this.slotsOf(index)) this.instances.writeLights(slot, sent);
    }
    this.lists = { rule, lights, staleEntities: new Set() };
  }

  /** Uploads the edited instances, and hands over what changed since the last call. */
  commit(): WorldChanges {
    this.instances.upload();
    const { changes } = this;
    this.changes = { extent: 'boxes', boxes: [] };
    if (changes.boxes.length <= MAX_SEPARATE_BOXES) return changes;
    const bounds = emptyBounds();
    for (const box of changes.boxes)
      for (const point of [box.bounds.min, box.bounds.max]) includePoint(bounds, point, 0);
    const caster = changes.boxes.find((box) => box.caster !== null)?.caster ?? null;
    return { ...changes, boxes: [{ bounds, caster }] };
  }

  /** By part. */
  slotsOf(index: number): Uint32Array {
    return this.batching.slots.subarray(this.batching.slotsStart[index], this.batching.slotsStart[index + 1]);
  }

  /** Rewrites the changed entities. Returns whether they all still belong in their batches. */
  private follow(changed: number[], previous: readonly Entity[]): boolean {
    const { changes, graph } = this;
    if (changes.extent === 'boxes' && changes.boxes.length + changed.length * 2 > MAX_CHANGED_BOXES)
      changes.extent = 'moved';
    for (const index of changed) {
      const before = previous[index];
      const restyled = !sameLooks(before, graph.entities[index]);
      this.noteBox(index);
      if (!this.place(index) || (restyled && !this.restyle(index, before))) return false;
      this.noteBox(index);
      this.lists?.staleEntities.add(index);
    }
    return true;
  }

  private rebuild(origin: Vec3): void {
    const { entities } = this.graph;
    this.origin = origin;
    this.batching = batchInstances(this.graph);
    this.boxes = new BoxSet(this.batching.slots.length);
    this.instances.reset(this.batching.slots.length);
    this.emitters = [...entities.keys()].filter((index) => entities[index].particles);
    this.appearance = {};
    this.lists = null;
    this.changes = { extent: 'rebuilt', boxes: [] };
    for (let index = 0; index < entities.length; index++) {
      this.place(index);
      this.restyle(index, entities[index]);
    }
  }

  /** Writes where an entity is. Returns whether it still belongs in its batches. */
  private place(index: number): boolean {
    const { graph } = this;
    const { batches, batchOfSlot, slots, slotsStart } = this.batching;
    const flags = graph.shown[index] ? SHOWN | (graph.entities[index].castShadows ? CASTS : 0) : 0;
    for (let i = slotsStart[index]; i < slotsStart[index + 1]; i++) {
      if (batches[batchOfSlot[slots[i]]].flipped !== isFlipped(graph.matrices, index * 16)) return false;
      this.boxes.set(slots[i], graph.boxes, index, flags);
      this.instances.writeMatrix(slots[i], graph.matrices, index * 16, this.origin);
    }
    return true;
  }

  /** Writes how an entity looks. Returns whether it still belongs in its batches. */
  private restyle(index: number, before: Entity): boolean {
    const { batches, batchOfSlot, slots, slotsStart } = this.batching;
    const entity = this.graph.entities[index];
    this.appearance = {};
    for (let i = slotsStart[index]; i < slotsStart[index + 1]; i++) {
      const batch = batches[batchOfSlot[slots[i]]];
      if (batch.materialKey !== materialKey(entity, batch.part)) return false;
      this.instances.writeLooks(slots[i], entity, partMaterial(entity, batch.part));
    }
    return !before.particles === !entity.particles;
  }

  private noteBox(index: number): void {
    if (this.changes.extent !== 'boxes') return;
    const slot = this.slotsOf(index).at(0);
    if (slot === undefined || this.boxes.flags[slot] === 0) return;
    const caster = this.boxes.flags[slot] & CASTS ? this.graph.entities[index].id : null;
    this.changes.boxes.push({ bounds: unpackBounds(this.boxes.boxes, slot), caster });
  }
}

const sameLooks = (a: Entity, b: Entity): boolean =>
  a.material === b.material &&
  a.extraMaterials === b.extraMaterials &&
  a.name === b.name &&
  a.particles === b.particles &&
  a.castShadows === b.castShadows &&
  a.receiveShadows === b.receiveShadows;

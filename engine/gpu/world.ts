import { BoxSet } from '../plan/culling.ts';
import { lightLister, submittedLights } from '../plan/lightLists.ts';
import type { Plan } from '../plan/plan.ts';
import { type Bounds, distanceToBounds, unpackBounds } from '../scene/bounds.ts';
import type { Vec3 } from '../scene/fields.ts';
import { SceneGraph } from '../scene/graph.ts';
import { type Entity, type Light, partMaterial, type Scene } from '../scene/schema.ts';
import { type Batching, batchInstances, isFlipped, materialKey } from './batches.ts';
import { InstanceBuffer } from './instanceBuffer.ts';
import { sameItems } from './memo.ts';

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

/** Past this many, following each changed box costs more than it saves. */
const MAX_CHANGED_BOXES = 256;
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
    const origin = scene.camera.target.map((value) => Math.round(value / ORIGIN_STEP) * ORIGIN_STEP) as Vec3;
    if (
      change.rebuilt ||
      !sameItems(origin, this.origin) ||
      change.changed.some((index) => this.leavesBatch(index, change.previous[index]))
    ) {
      this.rebuild(origin);
      return;
    }
    const { changes } = this;
    if (changes.extent === 'boxes' && changes.boxes.length + change.changed.length * 2 > MAX_CHANGED_BOXES)
      changes.extent = 'moved';
    for (const index of change.changed) {
      const [before, after] = [change.previous[index], scene.entities[index]];
      if (before.name !== after.name || !sameMaterials(before, after)) this.appearance = {};
      this.lists?.staleEntities.add(index);
      this.noteBox(index);
      this.place(index);
      this.noteBox(index);
    }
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
    return changes;
  }

  /** By part. */
  slotsOf(index: number): Uint32Array {
    return this.batching.slots.subarray(this.batching.slotsStart[index], this.batching.slotsStart[index + 1]);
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
    for (let index = 0; index < entities.length; index++) this.place(index);
  }

  private leavesBatch(index: number, before: Entity): boolean {
    const { batches, batchOfSlot, slots, slotsStart } = this.batching;
    const entity = this.graph.entities[index];
    if (!before.particles !== !entity.particles) return true;
    for (let i = slotsStart[index]; i < slotsStart[index + 1]; i++) {
      const batch = batches[batchOfSlot[slots[i]]];
      if (batch.flipped !== isFlipped(this.graph.matrices, index * 16)) return true;
      if (!sameMaterials(before, entity) && batch.materialKey !== materialKey(entity, batch.part)) return true;
    }
    return false;
  }

  private place(index: number): void {
    const { graph } = this;
    const { slots, slotsStart } = this.batching;
    const entity = graph.entities[index];
    const flags = graph.shown[index] ? SHOWN | (entity.castShadows ? CASTS : 0) : 0;
    for (let i = slotsStart[index]; i < slotsStart[index + 1]; i++) {
      this.boxes.set(slots[i], graph.boxes, index, flags);
      this.instances.write(
        slots[i],
        entity,
        partMaterial(entity, i - slotsStart[index]),
        graph.matrices,
        index * 16,
        this.origin,
      );
    }
  }

  private noteBox(index: number): void {
    if (this.changes.extent !== 'boxes') return;
    const slot = this.slotsOf(index).at(0);
    if (slot === undefined || this.boxes.flags[slot] === 0) return;
    const caster = this.boxes.flags[slot] & CASTS ? this.graph.entities[index].id : null;
    this.changes.boxes.push({ bounds: unpackBounds(this.boxes.boxes, slot), caster });
  }
}

const sameMaterials = (a: Entity, b: Entity): boolean =>
  a.material === b.material && a.extraMaterials === b.extraMaterials;

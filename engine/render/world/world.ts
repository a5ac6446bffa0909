import { sameNumbers } from '../../cache/equality.ts';
import { unpackBounds } from '../../math/bounds.ts';
import { BoxTree } from '../../math/boxTree.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { distance } from '../../math/vectors.ts';
import { EDIT } from '../../scene/entityEdits.ts';
import { type GraphEdit, SceneGraph } from '../../scene/graph.ts';
import type { Mesh } from '../../scene/mesh.ts';
import type { PosedScene } from '../../scene/pose.ts';
import { type Entity, type Light, partMaterial } from '../../scene/schema.ts';
import type { Casting } from '../../shadows/casting.ts';
import type { LightListRule } from '../../shadows/lightLists.ts';
import { type Batching, batchInstances, isFlipped, materialKey } from './batches.ts';
import { type ChangedBox, clusterBoxes } from './changedBoxes.ts';
import { EntityLights } from './entityLights.ts';
import type { MeshSwap } from './geometry.ts';
import { InstanceBuffer } from './instanceBuffer.ts';
import { Movers } from './movers.ts';
import { findSplice, type Splice, spliceInstances } from './splice.ts';

/** Flags for culling. */
export const SHOWN = 1;
export const CASTS = 2;
export const RECEIVES = 4;

/** The flags of the instances that are drawn into a map. */
export const casterFlags = ({ receiversCast }: Casting): number => (receiversCast ? CASTS | RECEIVES : CASTS);

export type { ChangedBox };

/** What changed since the last frame was drawn. */
export interface WorldChanges {
  /** `moved`: too many entities changed to follow one by one. `rebuilt`: nothing drawn before can be trusted. */
  extent: 'boxes' | 'moved' | 'rebuilt';
  boxes: ChangedBox[];
}

/** Past this many, following the changed boxes costs more than it saves. */
const MAX_CHANGED_BOXES = 512;
/** The origin moves in steps this long, within which a float resolves 8 micrometres. */
const ORIGIN_STEP = 128;

/** The scene's entities as instances on the GPU. Instances keep their indices until an edit adds or removes some, or changes how they batch. */
export class World {
  readonly graph = new SceneGraph();
  readonly instanceBuffer: InstanceBuffer;
  batching: Batching = batchInstances(this.graph);
  boxes = new BoxTree(0);
  movers = new Movers(this.batching);
  /** GPU positions are relative to this point near the camera's target. */
  origin: Vec3 = [0, 0, 0];
  /** The indices of the entities that emit particles. */
  emitters: number[] = [];
  private changes: WorldChanges = { extent: 'rebuilt', boxes: [] };
  private readonly swaps: MeshSwap[] = [];
  /** The ids of the entities whose mesh has been replaced by one of its layout, as a linked page does in each frame. */
  private reshaped = new Set<string>();
  private readonly lightLists = new EntityLights();
  /** Scratch for `slide`. */
  private slid = new Uint32Array(0);

  constructor(device: GPUDevice) {
    this.instanceBuffer = new InstanceBuffer(device);
  }

  update(scene: PosedScene): void {
    const before = { entities: this.graph.entities, meshes: this.graph.meshes, tangled: this.graph.tangled };
    const change = this.graph.update(scene);
    const { position, target, far } = scene.camera;
    // The target holds still during an orbit, but one that is out of sight says nothing of where the picture is.
    const anchor = distance(position, target) <= far ? target : position;
    const origin = anchor.map((value) => Math.round(value / ORIGIN_STEP) * ORIGIN_STEP) as Vec3;
    const followed =
      sameNumbers(origin, this.origin) &&
      (change.rebuilt ? this.splice(findSplice(this.graph, before), before.entities) : this.follow(change));
    if (!followed) this.rebuild(origin);
  }

  /** Rewrites the light lists of the entities that moved, or that an edited light can reach, or all if the rule is new. */
  updateLightLists(lights: Light[], rule: LightListRule | null): void {
    this.lightLists.update(this.graph, lights, rule, (index, sent) => {
      for (const instance of this.instancesOf(index)) this.instanceBuffer.writeLights(instance, sent);
    });
  }

  /** Uploads the edited instances, and hands over what changed since the last call. */
  commit(): WorldChanges {
    this.instanceBuffer.upload();
    const { changes } = this;
    this.changes = { extent: 'boxes', boxes: [] };
    return { ...changes, boxes: clusterBoxes(changes.boxes, CASTS) };
  }

  /** The meshes that have taken another's place in its batches since the last call, in order. */
  takeSwaps(): MeshSwap[] {
    return this.swaps.splice(0);
  }

  /** By part. */
  instancesOf(index: number): Uint32Array {
    return this.batching.instances.subarray(
      this.batching.instancesStart[index],
      this.batching.instancesStart[index + 1],
    );
  }

  /** Rewrites the changed entities. Returns whether they all still belong in their batches. */
  private follow({ changed, reshaped, previous, edits }: GraphEdit): boolean {
    const { changes, graph } = this;
    this.movers.note(changed);
    for (const index of reshaped) if (edits[index] & EDIT.mesh) this.reshaped.add(previous[index].id);
    if (!reshaped.every((index) => this.swapMesh(index))) return false;
    // Joints and other groups have no boxes.
    for (let i = 0, boxes = changes.boxes.length; i < changed.length && changes.extent === 'boxes'; i++) {
      if (graph.meshes[changed[i]] !== undefined) boxes += 2;
      if (boxes > MAX_CHANGED_BOXES) changes.extent = 'moved';
    }
    const { instancesStart } = this.batching;
    for (const index of changes.extent === 'boxes' ? changed : this.slide(changed, edits)) {
      const restyled = edits[index] & EDIT.looks;
      if (instancesStart[index] === instancesStart[index + 1] && !restyled) continue;
      this.noteBox(index);
      if (!this.place(index) || (restyled && !this.restyle(index, previous[index]))) return false;
      this.noteBox(index);
    }
    this.lightLists.markMoved(changed, graph);
    return true;
  }

  /** Takes removed entities' instances out, or makes room for new ones and writes only those. Returns whether it could. */
  private splice(splice: Splice | null, previous: readonly Entity[]): boolean {
    const made = splice && spliceInstances(this.batching, this.graph, splice);
    if (!made) return false;
    const { inserted, removed, oldIndices } = splice;
    const { entities } = this.graph;
    if (this.changes.extent === 'boxes' && removed.length > MAX_CHANGED_BOXES) this.changes.extent = 'moved';
    for (const old of removed) this.noteBox(old, previous);
    this.batching = made.batching;
    this.movers = new Movers(this.batching);
    this.instanceBuffer.rearrange(made.oldInstances, made.kept);
    this.boxes = this.boxes.rearranged(made.oldInstances, made.kept);
    if (this.emitters.length > 0 || inserted.some((index) => entities[index].particles))
      this.emitters = findEmitters(entities);
    this.lightLists.rearrange(oldIndices);
    for (const index of inserted) {
      this.place(index);
      this.restyle(index, entities[index]);
      this.noteBox(index);
    }
    return true;
  }

  private rebuild(origin: Vec3): void {
    const { entities } = this.graph;
    this.origin = origin;
    this.reshaped = new Set([...this.reshaped].filter((id) => this.graph.indexOf(id) >= 0));
    this.batching = batchInstances(this.graph, this.reshaped);
    this.boxes = new BoxTree(this.batching.instances.length);
    this.movers = new Movers(this.batching);
    this.instanceBuffer.reset(this.batching.instances.length);
    this.emitters = findEmitters(entities);
    this.lightLists.forget();
    this.changes = { extent: 'rebuilt', boxes: [] };
    for (let index = 0; index < entities.length; index++) {
      this.place(index);
      this.restyle(index, entities[index]);
    }
  }

  /** Puts an entity's new pose or mesh in the place of its last. Returns whether its batches could take it. */
  private swapMesh(index: number): boolean {
    const { batches, batchOfInstance, instances, instancesStart, meshUsers } = this.batching;
    if (instancesStart[index] === instancesStart[index + 1]) return true;
    const { mesh: before, changing } = batches[batchOfInstance[instances[instancesStart[index]]]];
    const after = this.graph.meshes[index] as Mesh;
    if (before === after) return true;
    if (!changing || meshUsers.get(before) !== 1 || meshUsers.has(after)) return false;
    meshUsers.delete(before);
    meshUsers.set(after, 1);
    for (let i = instancesStart[index]; i < instancesStart[index + 1]; i++)
      batches[batchOfInstance[instances[i]]].mesh = after;
    this.swaps.push({ before, after });
    return true;
  }

  /** Writes the new boxes and positions of the entities whose axes and flags are as they were, and returns the others. */
  private slide(changed: readonly number[], edits: Uint8Array): number[] {
    const { graph } = this;
    const { instances, instancesStart, entityOfInstance } = this.batching;
    if (this.slid.length < instances.length) this.slid = new Uint32Array(instances.length);
    const { slid } = this;
    const others: number[] = [];
    let count = 0;
    for (let i = 0; i < changed.length; i++) {
      const index = changed[i];
      if (edits[index] !== 0 || graph.parentOf(index) >= 0) others.push(index);
      else
        for (let at = instancesStart[index], end = instancesStart[index + 1]; at < end; at++)
          slid[count++] = instances[at];
    }
    this.boxes.move(slid.subarray(0, count), graph.boxes, entityOfInstance);
    this.instanceBuffer.writeTranslations(slid.subarray(0, count), graph.matrices, entityOfInstance, this.origin);
    return others;
  }

  /** Writes where an entity is. Returns whether it still belongs in its batches. */
  private place(index: number): boolean {
    const { graph } = this;
    const { batches, batchOfInstance, instances, instancesStart } = this.batching;
    const { castShadows, receiveShadows } = graph.entities[index];
    const flags = graph.shown[index] ? SHOWN | (castShadows ? CASTS : 0) | (receiveShadows ? RECEIVES : 0) : 0;
    for (let i = instancesStart[index]; i < instancesStart[index + 1]; i++) {
      this.boxes.set(instances[i], graph.boxes, index, flags);
      if (batches[batchOfInstance[instances[i]]].flipped !== isFlipped(graph.matrices, index * 16)) return false;
      this.instanceBuffer.writeMatrix(instances[i], graph.matrices, index * 16, this.origin);
    }
    return true;
  }

  /** Writes how an entity looks. Returns whether it still belongs in its batches. */
  private restyle(index: number, before: Entity): boolean {
    const { batches, batchOfInstance, instances, instancesStart } = this.batching;
    const entity = this.graph.entities[index];
    for (let i = instancesStart[index]; i < instancesStart[index + 1]; i++) {
      const batch = batches[batchOfInstance[instances[i]]];
      if (batch.materialKey !== materialKey(entity, batch.part)) return false;
      this.instanceBuffer.writeLooks(instances[i], entity, partMaterial(entity, batch.part));
    }
    return !before.particles === !entity.particles;
  }

  private noteBox(index: number, entities = this.graph.entities): void {
    if (this.changes.extent !== 'boxes') return;
    const { instances, instancesStart } = this.batching;
    const instance = instances[instancesStart[index]];
    if (instancesStart[index] === instancesStart[index + 1] || this.boxes.flags[instance] === 0) return;
    const bounds = unpackBounds(this.boxes.boxes, instance);
    this.changes.boxes.push({ bounds, flags: this.boxes.flags[instance], id: entities[index].id });
  }
}

function findEmitters(entities: readonly Entity[]): number[] {
  const emitters: number[] = [];
  for (let index = 0; index < entities.length; index++) if (entities[index].particles) emitters.push(index);
  return emitters;
}

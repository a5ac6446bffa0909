import { type Bounds, emptyBounds, includePoint, unpackBounds } from '../math/bounds.ts';
import { rearrange, resized } from '../math/rearrange.ts';
import type { Mat4 } from '../math/vectors.ts';
import type { Assets } from './assets.ts';
import { deforms, posedMesh } from './deform.ts';
import { findEdits } from './entityEdits.ts';
import { Hierarchy } from './hierarchy.ts';
import { IdIndex, type Renumbering } from './idIndex.ts';
import { sharedHead } from './listOrder.ts';
import { type Mesh, sameLayout } from './mesh.ts';
import type { SkinBinding } from './palette.ts';
import { resolveMesh } from './primitives.ts';
import { type Rig, Rigs } from './rigs.ts';
import type { Entity, Scene } from './schema.ts';
import { MAX_SLOTS, Placer, placeMesh } from './transforms.ts';

/** What one `update` found. `rebuilt` means that the list, the hierarchy or a mesh's layout may differ, so indices from before it mean nothing. */
export type GraphChange = { rebuilt: true } | GraphEdit;

export interface GraphEdit {
  rebuilt: false;
  changed: readonly number[];
  /** Those of them that have a new mesh of the same layout, or a new pose. */
  reshaped: readonly number[];
  previous: readonly Entity[];
  /** The `EDIT` flags of each entity, until the next update. They spare a reader from comparing the entities again. */
  edits: Uint8Array;
}

/**
 * The world transforms and boxes of a scene's entities, by their index in the scene.
 * `update` recomputes only the entities that are new objects or have a new parent or mesh, their descendants, and the
 * skins that those move.
 */
export class SceneGraph {
  entities: readonly Entity[] = [];
  /** Sixteen numbers an entity. */
  matrices = new Float64Array(0);
  /** Six numbers an entity: the box about its transformed local box, or its position twice if it has no mesh. */
  boxes = new Float64Array(0);
  /** Whether the entity and all its ancestors are visible. */
  shown = new Uint8Array(0);
  /** A skinned or morphed mesh is in its present pose. */
  meshes: (Mesh | undefined)[] = [];
  /** Some entity names a parent that is missing, or that would close a loop. */
  hasOrphans = false;
  /** An id repeats or some parents make a loop, so an entity's parent can depend on the rest of the list. */
  tangled = false;

  private assets: Assets | undefined;
  private readonly ids = new IdIndex();
  private hierarchy = new Hierarchy(new Int32Array(0));
  private rigs = new Rigs([], 0);
  private placer = new Placer(0);
  private edits = new Uint8Array(0);

  constructor(scene?: Pick<Scene, 'entities' | 'assets'>) {
    if (scene) this.update(scene);
  }

  update({ entities, assets }: Pick<Scene, 'entities' | 'assets'>): GraphChange {
    const previous = this.entities;
    const sameAssets = assets === this.assets;
    if (this.edits.length !== entities.length) this.edits = new Uint8Array(entities.length);
    const { edits } = this;
    const found = findEdits(previous, entities, edits);
    this.entities = entities;
    this.assets = assets;
    const reshaped = found && this.replaceMeshes(sameAssets ? found.remeshed : entities.keys(), previous, assets);
    if (!reshaped) {
      if (!sameAssets || !this.followEnd(previous, assets)) this.restructure(previous, assets, sameAssets);
      return { rebuilt: true };
    }
    const { hierarchy } = this;
    const moved = hierarchy.movedWith(found.edited);
    this.placer.place(this, hierarchy.parents, moved, edits);
    for (const { rig, listed } of this.rigs.following(moved)) {
      if (!this.pose(rig)) continue;
      reshaped.push(rig.index);
      if (!listed) moved.push(rig.index);
    }
    return { rebuilt: false, changed: moved, reshaped, previous, edits };
  }

  /** -1 if there is no such entity. */
  indexOf(id: string): number {
    return this.ids.indexOf(id);
  }

  /** -1 at the top of the hierarchy. */
  parentOf(index: number): number {
    return this.hierarchy.parents[index];
  }

  childrenOf(index: number): readonly number[] {
    return this.hierarchy.childrenOf(index);
  }

  /** The entities and all below them, parents before children. */
  withDescendants(roots: readonly number[]): number[] {
    return this.hierarchy.withDescendants(roots);
  }

  /** Those of `indices` that have no ancestor among them. */
  topmost(indices: readonly number[]): readonly number[] {
    return this.hierarchy.topmost(indices);
  }

  /** A view of the graph's own numbers: copy it to keep it. */
  worldMatrix(index: number): Mat4 {
    return this.matrices.subarray(index * 16, index * 16 + 16);
  }

  worldBounds(index: number): Bounds {
    return unpackBounds(this.boxes, index);
  }

  /** The box about the shown meshes at or below `roots`, or in the whole scene. Empty if there are none. */
  meshBounds(roots?: readonly number[], counts = (_: Entity): boolean => true): Bounds {
    const bounds = emptyBounds();
    for (const index of roots ? this.withDescendants(roots) : this.entities.keys()) {
      if (!this.meshes[index] || !this.shown[index] || !counts(this.entities[index])) continue;
      includePoint(bounds, this.boxes, index * 6);
      includePoint(bounds, this.boxes, index * 6 + 3);
    }
    return bounds;
  }

  /** Takes each new mesh that has the layout of the last. Returns whose they are; or null, with nothing changed, if any has not. */
  private replaceMeshes(indices: Iterable<number>, previous: readonly Entity[], assets: Assets): number[] | null {
    const replaced: [number, Mesh][] = [];
    for (const index of indices) {
      const entity = this.entities[index];
      const renamed = entity.mesh !== previous[index].mesh;
      const [before, mesh] = [this.meshes[index], resolveMesh(entity.mesh, assets)];
      if (mesh === (before?.rest ?? before)) continue;
      if (!renamed || !mesh || !before || deforms(entity) || !sameLayout(before, mesh)) return null;
      replaced.push([index, mesh]);
    }
    for (const [index, mesh] of replaced) this.meshes[index] = mesh;
    return replaced.map(([index]) => index);
  }

  /** Follows a list that has only gained or lost entities at its end, without reading the others. Returns whether it could. */
  private followEnd(previous: readonly Entity[], assets: Assets): boolean {
    const { entities } = this;
    const kept = Math.min(previous.length, entities.length);
    if (kept === 0 || this.hasOrphans || !this.rigs.empty || sharedHead(previous, entities) < kept) return false;
    const [added, gone] = [entities.slice(kept), previous.slice(kept)];
    if (added.some(deforms) || gone.some((_, i) => this.childrenOf(kept + i).some((child) => child < kept)))
      return false;
    if (!this.ids.updateEnd(previous, entities)) return false;

    const parents = resized(this.hierarchy.parents as Int32Array<ArrayBuffer>, entities.length);
    parents.set(
      added.map(({ parent }) => (parent === null ? -1 : this.indexOf(parent))),
      kept,
    );
    this.link(parents, kept);
    this.matrices = resized(this.matrices, entities.length * 16).fill(0, kept * 16);
    this.boxes = resized(this.boxes, entities.length * 6);
    this.shown = resized(this.shown, entities.length);
    const meshes = added.map(({ mesh }) => resolveMesh(mesh, assets));
    this.meshes = gone.length > 0 ? this.meshes.slice(0, kept) : this.meshes.concat(meshes);
    if (kept < MAX_SLOTS) this.placer = new Placer(entities.length);
    this.placer.place(this, parents, this.hierarchy.movedWith(added.map((_, i) => kept + i)));
    return true;
  }

  /** No entity before `first` is an orphan. */
  private link(parents: Int32Array, first: number): void {
    this.hierarchy = new Hierarchy(parents);
    this.tangled = this.ids.repeats || this.hierarchy.hadLoops;
    this.hasOrphans = false;
    for (let index = first; index < parents.length; index++)
      this.hasOrphans ||= parents[index] < 0 && this.entities[index].parent !== null;
  }

  /** Moves the untouched entities' numbers to their new indices, and computes only the rest. */
  private restructure(previous: readonly Entity[], assets: Assets, sameAssets: boolean): void {
    const { entities, meshes: oldMeshes } = this;
    const oldParents = this.hierarchy.parents;
    const renumbering = this.ids.update(previous, entities);
    const { oldIndices } = renumbering;
    this.link(this.findParents(previous, renumbering), 0);
    this.matrices = rearrange(this.matrices, 16, oldIndices);
    this.boxes = rearrange(this.boxes, 6, oldIndices);
    this.shown = rearrange(this.shown, 1, oldIndices);

    const stale: number[] = [];
    const deforming: number[] = [];
    const { parents } = this.hierarchy;
    const meshes = new Array<Mesh | undefined>(entities.length);
    for (let index = 0; index < entities.length; index++) {
      const entity = entities[index];
      const old = oldIndices[index];
      const parent = parents[index];
      const untouched = old >= 0 && Object.is(previous[old], entity);
      const mesh =
        untouched && sameAssets ? (oldMeshes[old]?.rest ?? oldMeshes[old]) : resolveMesh(entity.mesh, assets);
      if (!untouched || mesh !== oldMeshes[old] || oldParents[old] !== (parent < 0 ? -1 : oldIndices[parent]))
        stale.push(index);
      if ((mesh?.skin || mesh?.morphs) && deforms(entity)) deforming.push(index);
      meshes[index] = mesh;
    }
    this.meshes = meshes;
    this.placer = new Placer(entities.length);
    this.placer.place(this, parents, this.hierarchy.movedWith(stale));
    const rigs = deforming.map((index) => ({ index, binding: this.bind(index) }));
    this.rigs = new Rigs(rigs, entities.length);
    for (const rig of rigs) this.pose(rig);
  }

  private bind(index: number): SkinBinding | null {
    const { skin } = this.entities[index];
    const binds = this.meshes[index]?.skin?.inverseBinds;
    if (!skin || !binds) return null;
    const space = skin.space === null ? -1 : this.indexOf(skin.space);
    const joints = new Int32Array(binds.length / 16).map((_, joint) => this.indexOf(skin.joints[joint]));
    return { space: space < 0 ? index : space, joints };
  }

  /** Returns whether its mesh has changed. */
  private pose({ index, binding }: Rig): boolean {
    const before = this.meshes[index] as Mesh;
    const mesh = posedMesh(this.entities[index], before, binding, this.matrices);
    if (mesh === before) return false;
    this.meshes[index] = mesh;
    placeMesh(this, index, mesh);
    return true;
  }

  /** An untouched entity whose parent is still there needs no look-up. */
  private findParents(previous: readonly Entity[], { oldIndices, newIndices }: Renumbering): Int32Array {
    const { entities } = this;
    const oldParents = this.hierarchy.parents;
    const parents = new Int32Array(entities.length);
    for (let index = 0; index < entities.length; index++) {
      const entity = entities[index];
      const old = oldIndices[index];
      const oldParent = old >= 0 && Object.is(previous[old], entity) ? oldParents[old] : -1;
      if (oldParent >= 0 && newIndices[oldParent] >= 0) parents[index] = newIndices[oldParent];
      else parents[index] = entity.parent === null ? -1 : this.indexOf(entity.parent);
    }
    return parents;
  }
}

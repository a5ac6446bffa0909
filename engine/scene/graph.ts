import { type Bounds, emptyBounds, includePoint, unpackBounds } from '../math/bounds.ts';
import { rearrange } from '../math/rearrange.ts';
import { type Mat4, RADIANS } from '../math/vectors.ts';
import type { Assets } from './assets.ts';
import { deforms, posedMesh } from './deform.ts';
import { EDIT, findEdits } from './entityEdits.ts';
import { type Mesh, sameLayout } from './mesh.ts';
import type { SkinBinding } from './palette.ts';
import { resolveMesh } from './primitives.ts';
import type { Entity, Scene } from './schema.ts';

/** What one `update` found. `rebuilt` means that the list, the hierarchy or a mesh's layout may differ, so indices from before it mean nothing. */
export type GraphChange = { rebuilt: true } | GraphEdit;

export interface GraphEdit {
  rebuilt: false;
  changed: readonly number[];
  previous: readonly Entity[];
  /** The `EDIT` flags of each entity, until the next update. They spare a reader from comparing the entities again. */
  edits: Uint8Array;
}

/** A skinned or morphed entity. */
interface Rig {
  index: number;
  binding: SkinBinding | null;
  /** Something that it follows has moved since it was posed. */
  stale: boolean;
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

  private assets: Assets | undefined;
  private indices = new Map<string, number>();
  private parents = new Int32Array(0);
  private children: (number[] | undefined)[] = [];
  /** The same as linked lists, each ending in -1. */
  private firstChildren = new Int32Array(0);
  private nextSiblings = new Int32Array(0);
  /** No entity has a parent. */
  private flat = true;
  /** By the index of an entity, the rigs whose pose depends on it. */
  private rigsMovedBy: (Rig[] | undefined)[] = [];
  /** A set of entities for one step to use, which it leaves empty. */
  private marks = new Uint8Array(0);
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
    if (!found || !this.replaceMeshes(sameAssets ? found.remeshed : entities.keys(), previous, assets)) {
      this.restructure(previous, assets, sameAssets);
      return { rebuilt: true };
    }
    const moved = this.flat ? found.edited : this.subtrees(this.topmost(found.edited));
    this.place(moved, edits);
    this.deform(moved);
    return { rebuilt: false, changed: moved, previous, edits };
  }

  /** -1 if there is no such entity. */
  indexOf(id: string): number {
    return this.indices.get(id) ?? -1;
  }

  /** -1 at the top of the hierarchy. */
  parentOf(index: number): number {
    return this.parents[index];
  }

  childrenOf(index: number): readonly number[] {
    return this.children[index] ?? NO_CHILDREN;
  }

  /** The entities and all below them, parents before children. */
  withDescendants(roots: readonly number[]): number[] {
    const found = roots.slice();
    if (this.flat) return found;
    for (let i = 0; i < found.length; i++) {
      const children = this.children[found[i]];
      if (children) for (let child = 0; child < children.length; child++) found.push(children[child]);
    }
    return found;
  }

  /** Those of `indices` that have no ancestor among them. */
  topmost(indices: readonly number[]): readonly number[] {
    if (this.flat) return indices;
    const { marks, parents } = this;
    const found: number[] = [];
    for (let i = 0; i < indices.length; i++) marks[indices[i]] = 1;
    for (let i = 0; i < indices.length; i++) {
      let up = parents[indices[i]];
      while (up >= 0 && !marks[up]) up = parents[up];
      if (!(up >= 0)) found.push(indices[i]);
    }
    for (let i = 0; i < indices.length; i++) marks[indices[i]] = 0;
    return found;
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

  /** `withDescendants`, one root's at a time. Relatives mostly lie together in the arrays, so this order reads them in runs. */
  private subtrees(roots: readonly number[]): number[] {
    const { firstChildren, nextSiblings, parents } = this;
    const found: number[] = [];
    for (let i = 0; i < roots.length; i++) {
      const root = roots[i];
      for (let at = root; at >= 0; ) {
        found.push(at);
        let next = firstChildren[at];
        for (; next < 0 && at !== root; at = parents[at]) next = nextSiblings[at];
        at = next;
      }
    }
    return found;
  }

  /** Takes each new mesh that has the layout of the last. Returns false, and changes nothing, if any has not. */
  private replaceMeshes(indices: Iterable<number>, previous: readonly Entity[], assets: Assets): boolean {
    const replaced: [number, Mesh][] = [];
    for (const index of indices) {
      const entity = this.entities[index];
      const renamed = entity.mesh !== previous[index].mesh;
      const [before, mesh] = [this.meshes[index], resolveMesh(entity.mesh, assets)];
      if (mesh === (before?.rest ?? before)) continue;
      if (!renamed || !mesh || !before || deforms(entity) || !sameLayout(before, mesh)) return false;
      replaced.push([index, mesh]);
    }
    for (const [index, mesh] of replaced) this.meshes[index] = mesh;
    return true;
  }

  /** Moves the untouched entities' numbers to their new indices, and computes only the rest. */
  private restructure(previous: readonly Entity[], assets: Assets, sameAssets: boolean): void {
    const { entities, meshes: oldMeshes, parents: oldParents } = this;
    const oldIndices = this.reindex(previous);
    if (this.marks.length < entities.length) this.marks = new Uint8Array(entities.length * 2);
    this.link();
    this.matrices = rearrange(this.matrices, 16, oldIndices);
    this.boxes = rearrange(this.boxes, 6, oldIndices);
    this.shown = rearrange(this.shown, 1, oldIndices);

    const stale: number[] = [];
    const deforming: number[] = [];
    const { parents } = this;
    const meshes = new Array<Mesh | undefined>(entities.length);
    for (let index = 0; index < entities.length; index++) {
      const entity = entities[index];
      const old = oldIndices[index];
      const parent = parents[index];
      const untouched = old >= 0 && previous[old] === entity;
      const mesh =
        untouched && sameAssets ? (oldMeshes[old]?.rest ?? oldMeshes[old]) : resolveMesh(entity.mesh, assets);
      if (!untouched || mesh !== oldMeshes[old] || oldParents[old] !== (parent < 0 ? -1 : oldIndices[parent]))
        stale.push(index);
      if ((mesh?.skin || mesh?.morphs) && deforms(entity)) deforming.push(index);
      meshes[index] = mesh;
    }
    this.meshes = meshes;
    const roots = stale.length === entities.length ? stale.filter((index) => parents[index] < 0) : this.topmost(stale);
    this.place(this.withDescendants(roots));
    this.rigsMovedBy = new Array(deforming.length > 0 ? entities.length : 0);
    for (const index of deforming) {
      const binding = this.bind(index);
      const rig = { index, binding, stale: true };
      for (const source of new Set([index, ...(binding ? [binding.space, ...binding.joints] : [])]))
        if (source >= 0 && !this.rigsMovedBy[source]?.push(rig)) this.rigsMovedBy[source] = [rig];
      this.pose(rig);
    }
  }

  private bind(index: number): SkinBinding | null {
    const { skin } = this.entities[index];
    const binds = this.meshes[index]?.skin?.inverseBinds;
    if (!skin || !binds) return null;
    const space = skin.space === null ? -1 : this.indexOf(skin.space);
    const joints = new Int32Array(binds.length / 16).map((_, joint) => this.indexOf(skin.joints[joint]));
    return { space: space < 0 ? index : space, joints };
  }

  /** Poses the meshes that depend on the `moved` entities, and adds to that list those that have changed. */
  private deform(moved: number[]): void {
    if (this.rigsMovedBy.length === 0) return;
    const { marks, rigsMovedBy } = this;
    const stale: Rig[] = [];
    for (let i = 0; i < moved.length; i++) {
      const rigs = rigsMovedBy[moved[i]];
      if (!rigs) continue;
      marks[moved[i]] = 1;
      for (let j = 0; j < rigs.length; j++) {
        if (!rigs[j].stale) stale.push(rigs[j]);
        rigs[j].stale = true;
      }
    }
    for (const rig of stale) if (this.pose(rig) && !marks[rig.index]) moved.push(rig.index);
    for (let i = 0; i < moved.length; i++) marks[moved[i]] = 0;
  }

  /** Returns whether its mesh has changed. */
  private pose(rig: Rig): boolean {
    const { index, binding } = rig;
    const before = this.meshes[index] as Mesh;
    const mesh = posedMesh(this.entities[index], before, binding, this.matrices);
    rig.stale = false;
    if (mesh === before) return false;
    this.meshes[index] = mesh;
    writeWorldBox(mesh.bounds, this.matrices, index * 16, this.boxes, index * 6);
    return true;
  }

  /** Updates the indices by id, from the first that differs. Returns each entity's index in `previous`, or -1. */
  private reindex(previous: readonly Entity[]): Int32Array {
    const { entities, indices } = this;
    const oldIndices = new Int32Array(entities.length);
    // With repeated ids, the map does not hold every entity, and is made again.
    const comparable = indices.size === previous.length ? Math.min(entities.length, previous.length) : 0;
    let first = 0;
    for (; first < comparable && sameId(previous[first], entities[first]); first++) oldIndices[first] = first;
    for (let i = first; i < entities.length; i++) oldIndices[i] = this.indexOf(entities[i].id);
    for (let i = first; i < entities.length; i++) indices.set(entities[i].id, i);
    const stayed = new Uint8Array(previous.length);
    for (let i = first; i < entities.length; i++) if (oldIndices[i] >= 0) stayed[oldIndices[i]] = 1;
    for (let i = first; i < previous.length; i++) {
      const { id } = previous[i];
      if (!stayed[i] && entities[this.indexOf(id)]?.id !== id) indices.delete(id);
    }
    return oldIndices;
  }

  /** Finds every entity's parent and children. */
  private link(): void {
    const { entities } = this;
    const parents = new Int32Array(entities.length).fill(-1);
    const attached: number[] = [];
    for (let index = 0; index < entities.length; index++) {
      const { parent } = entities[index];
      if (parent === null) continue;
      parents[index] = this.indexOf(parent);
      attached.push(index);
    }
    if (attached.length > 0) cutCycles(parents);
    this.parents = parents;
    this.flat = true;
    this.children = new Array(attached.length > 0 ? entities.length : 0);
    for (const index of attached) {
      const parent = parents[index];
      if (parent < 0) continue;
      this.flat = false;
      if (!this.children[parent]?.push(index)) this.children[parent] = [index];
    }
    this.firstChildren = new Int32Array(this.children.length).fill(-1);
    this.nextSiblings = new Int32Array(this.children.length).fill(-1);
    for (const index of attached.reverse()) {
      if (parents[index] < 0) continue;
      this.nextSiblings[index] = this.firstChildren[parents[index]];
      this.firstChildren[parents[index]] = index;
    }
  }

  /** `order` has parents before their children. Without `edits`, nothing of an entity's old matrix is kept. */
  private place(order: readonly number[], edits?: Uint8Array): void {
    const { entities, parents, matrices, boxes, shown, meshes } = this;
    for (let next = 0; next < order.length; next++) {
      const index = order[next];
      const entity = entities[index];
      const parent = parents[index];
      const { position } = entity;
      if (parent >= 0 || !edits || edits[index] & EDIT.axes) writeAxes(entity, matrices, index * 16);
      matrices[index * 16 + 12] = position[0];
      matrices[index * 16 + 13] = position[1];
      matrices[index * 16 + 14] = position[2];
      if (parent >= 0) applyParent(matrices, parent * 16, index * 16);
      shown[index] = entity.visible && (parent < 0 || shown[parent]) ? 1 : 0;
      const mesh = meshes[index];
      if (mesh) writeWorldBox(mesh.bounds, matrices, index * 16, boxes, index * 6);
      else for (let i = 0; i < 3; i++) boxes[index * 6 + i] = boxes[index * 6 + 3 + i] = matrices[index * 16 + 12 + i];
    }
  }
}

const NO_CHILDREN: readonly number[] = [];

const sameId = (a: Entity, b: Entity): boolean => a === b || a.id === b.id;

/** Makes one entity of each parent loop a root, so that every walk up the hierarchy ends. */
function cutCycles(parents: Int32Array): void {
  const visitedFrom = new Int32Array(parents.length).fill(-1);
  for (let start = 0; start < parents.length; start++) {
    let at = start;
    while (at >= 0 && visitedFrom[at] < 0) {
      visitedFrom[at] = start;
      at = parents[at];
    }
    if (at >= 0 && visitedFrom[at] === start) parents[at] = -1;
  }
}

// The three functions below run for every moved entity of every frame, so they work in place on the packed arrays.

/** Rx × Ry × Rz × scale: all of a local matrix but its translation. */
function writeAxes({ rotation, scale }: Entity, m: Float64Array, at: number): void {
  const x = rotation[0] * RADIANS;
  const y = rotation[1] * RADIANS;
  const z = rotation[2] * RADIANS;
  // Hinges and upright things turn about one axis, and even the sine of zero costs a call.
  const sx = x === 0 ? x : Math.sin(x);
  const cx = x === 0 ? 1 : Math.cos(x);
  const sy = y === 0 ? y : Math.sin(y);
  const cy = y === 0 ? 1 : Math.cos(y);
  const sz = z === 0 ? z : Math.sin(z);
  const cz = z === 0 ? 1 : Math.cos(z);
  m[at] = cy * cz * scale[0];
  m[at + 1] = (cx * sz + sx * sy * cz) * scale[0];
  m[at + 2] = (sx * sz - cx * sy * cz) * scale[0];
  m[at + 4] = -cy * sz * scale[1];
  m[at + 5] = (cx * cz - sx * sy * sz) * scale[1];
  m[at + 6] = (sx * cz + cx * sy * sz) * scale[1];
  m[at + 8] = sy * scale[2];
  m[at + 9] = -sx * cy * scale[2];
  m[at + 10] = cx * cy * scale[2];
  m[at + 15] = 1;
}

function applyParent(m: Float64Array, parent: number, child: number): void {
  // biome-ignore format: it is a matrix.
  const xx = m[parent], xy = m[parent + 4], xz = m[parent + 8],
        yx = m[parent + 1], yy = m[parent + 5], yz = m[parent + 9],
        zx = m[parent + 2], zy = m[parent + 6], zz = m[parent + 10];
  for (let column = child; column < child + 16; column += 4) {
    const x = m[column];
    const y = m[column + 1];
    const z = m[column + 2];
    m[column] = xx * x + xy * y + xz * z;
    m[column + 1] = yx * x + yy * y + yz * z;
    m[column + 2] = zx * x + zy * y + zz * z;
  }
  for (let row = 12; row < 15; row++) m[child + row] += m[parent + row];
}

function writeWorldBox({ min, max }: Bounds, m: Float64Array, at: number, boxes: Float64Array, out: number): void {
  const x0 = min[0];
  const y0 = min[1];
  const z0 = min[2];
  const x1 = max[0];
  const y1 = max[1];
  const z1 = max[2];
  for (let row = 0; row < 3; row++) {
    const a = m[at + row];
    const b = m[at + 4 + row];
    const c = m[at + 8 + row];
    const origin = m[at + 12 + row];
    boxes[out + row] = origin + a * (a < 0 ? x1 : x0) + b * (b < 0 ? y1 : y0) + c * (c < 0 ? z1 : z0);
    boxes[out + 3 + row] = origin + a * (a < 0 ? x0 : x1) + b * (b < 0 ? y0 : y1) + c * (c < 0 ? z0 : z1);
  }
}

import type { Bounds } from '../math/bounds.ts';
import { RADIANS, type Vec3 } from '../math/vectors.ts';
import { EDIT } from './entityEdits.ts';
import type { Mesh } from './mesh.ts';
import type { Entity } from './schema.ts';

/** The lists of a `SceneGraph`. */
interface Lists {
  entities: readonly Entity[];
  meshes: readonly (Mesh | undefined)[];
  matrices: Float64Array;
  boxes: Float64Array;
  shown: Uint8Array;
}

/** It bounds the memory, at 2 MiB. Entities this far apart share a slot. */
export const MAX_SLOTS = 2 ** 14;

/**
 * Computes world matrices, boxes and visibility. What has not changed, such as a joint's scale or a mesh's box, lies all
 * over the heap, where each read misses the processor's caches. So those numbers are kept packed, in a direct-mapped
 * cache by the entity's index, and read again only from an object that is new.
 */
export class Placer {
  /** By slot: a position and a scale, and their numbers. */
  private readonly knownVectors: (Vec3 | undefined)[];
  private readonly vectors: Float64Array;
  /** By slot: a mesh, and its box. */
  private readonly knownMeshes: (Mesh | undefined)[];
  private readonly localBoxes: Float64Array;

  constructor(entityCount: number) {
    const slots = Math.min(entityCount, MAX_SLOTS);
    this.knownVectors = new Array(slots * 2);
    this.vectors = new Float64Array(slots * 6);
    this.knownMeshes = new Array(slots);
    this.localBoxes = new Float64Array(slots * 6);
  }

  /** `order` has parents before their children. Without `edits`, nothing of an entity's old matrix is kept. */
  place(lists: Lists, parents: Int32Array, order: readonly number[], edits?: Uint8Array): void {
    const { knownVectors, vectors, knownMeshes, localBoxes } = this;
    const { entities, meshes, matrices, boxes, shown } = lists;
    for (let next = 0, box = 0; next < order.length; next++) {
      const index = order[next];
      const entity = entities[index];
      const parent = parents[index];
      const at = index * 16;
      const slot = index & (MAX_SLOTS - 1);
      shown[index] = entity.visible && (parent < 0 || shown[parent]) ? 1 : 0;
      if (parent < 0 && edits && !(edits[index] & EDIT.axes)) packVector(entity.position, matrices, at + 12);
      else {
        keepVector(knownVectors, vectors, slot * 2, entity.position);
        keepVector(knownVectors, vectors, slot * 2 + 1, entity.scale);
        compose(entity.rotation, vectors, slot * 6, matrices, at);
        if (parent >= 0) applyParent(matrices, parent * 16, at);
      }

      const mesh = meshes[index];
      if (mesh === undefined) {
        for (let i = 0; i < 3; i++) boxes[index * 6 + i] = boxes[index * 6 + 3 + i] = matrices[at + 12 + i];
        continue;
      }
      // A run of entities with one mesh shares the slot of the first.
      if (!Object.is(knownMeshes[box], mesh)) box = slot;
      if (!Object.is(knownMeshes[box], mesh)) {
        knownMeshes[box] = mesh;
        packBounds(mesh.bounds, localBoxes, box * 6);
      }
      transformBox(localBoxes, box * 6, matrices, at, boxes, index * 6);
    }
  }
}

/** Writes the world box of an entity whose mesh alone has changed. */
export function placeMesh({ matrices, boxes }: Lists, index: number, { bounds }: Mesh): void {
  packBounds(bounds, boxes, index * 6);
  transformBox(boxes, index * 6, matrices, index * 16, boxes, index * 6);
}

/** `Object.is` finds an object equal to itself without reading it, as `===` would. */
function keepVector(known: (Vec3 | undefined)[], numbers: Float64Array, slot: number, vector: Vec3): void {
  if (Object.is(known[slot], vector)) return;
  known[slot] = vector;
  packVector(vector, numbers, slot * 3);
}

function packVector(vector: Vec3, out: Float64Array, at: number): void {
  out[at] = vector[0];
  out[at + 1] = vector[1];
  out[at + 2] = vector[2];
}

function packBounds({ min, max }: Bounds, out: Float64Array, at: number): void {
  packVector(min, out, at);
  packVector(max, out, at + 3);
}

/** Translation × Rx × Ry × Rz × scale. `parts` has the position at `from`, and then the scale. */
function compose(rotation: Vec3, parts: Float64Array, from: number, m: Float64Array, at: number): void {
  const x = rotation[0] * RADIANS;
  const y = rotation[1] * RADIANS;
  const z = rotation[2] * RADIANS;
  const width = parts[from + 3];
  const height = parts[from + 4];
  const depth = parts[from + 5];
  // Hinges and upright things turn about one axis, and even the sine of zero costs a call.
  const sx = x === 0 ? x : Math.sin(x);
  const cx = x === 0 ? 1 : Math.cos(x);
  const sy = y === 0 ? y : Math.sin(y);
  const cy = y === 0 ? 1 : Math.cos(y);
  const sz = z === 0 ? z : Math.sin(z);
  const cz = z === 0 ? 1 : Math.cos(z);
  m[at] = cy * cz * width;
  m[at + 1] = (cx * sz + sx * sy * cz) * width;
  m[at + 2] = (sx * sz - cx * sy * cz) * width;
  m[at + 4] = -cy * sz * height;
  m[at + 5] = (cx * cz - sx * sy * sz) * height;
  m[at + 6] = (sx * cz + cx * sy * sz) * height;
  m[at + 8] = sy * depth;
  m[at + 9] = -sx * cy * depth;
  m[at + 10] = cx * cy * depth;
  m[at + 12] = parts[from];
  m[at + 13] = parts[from + 1];
  m[at + 14] = parts[from + 2];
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

/** The box about a transformed box, by Arvo's method. */
function transformBox(
  local: Float64Array,
  from: number,
  m: Float64Array,
  at: number,
  boxes: Float64Array,
  box: number,
): void {
  // biome-ignore format: they are the two corners.
  const x0 = local[from], y0 = local[from + 1], z0 = local[from + 2],
        x1 = local[from + 3], y1 = local[from + 4], z1 = local[from + 5];
  for (let row = 0; row < 3; row++) {
    const a = m[at + row];
    const b = m[at + 4 + row];
    const c = m[at + 8 + row];
    const origin = m[at + 12 + row];
    boxes[box + row] = origin + a * (a < 0 ? x1 : x0) + b * (b < 0 ? y1 : y0) + c * (c < 0 ? z1 : z0);
    boxes[box + 3 + row] = origin + a * (a < 0 ? x0 : x1) + b * (b < 0 ? y0 : y1) + c * (c < 0 ? z0 : z1);
  }
}

import type { Bounds } from '../math/bounds.ts';
import { RADIANS } from '../math/vectors.ts';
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

/**
 * Computes world matrices, boxes and visibility. A mesh's box lies at the end of a chain of pointers, where each read
 * misses the processor's caches. But the same entities move frame after frame, so their meshes' boxes are kept packed
 * in that order.
 */
export class Placer {
  /** For each change of mesh along the order: the mesh, and its box. */
  private knownMeshes: (Mesh | undefined)[] = [];
  private localBoxes = new Float64Array(0);

  /** `order` has parents before their children. Without `edits`, nothing of an entity's old matrix is kept. */
  place(lists: Lists, parents: Int32Array, order: readonly number[], edits?: Uint8Array): void {
    // A rebuild does not come again in the next frame, so its meshes all pass through one place.
    const step = edits ? 1 : 0;
    this.reserve(order.length * step + 1);
    const { knownMeshes, localBoxes } = this;
    const { entities, meshes, matrices, boxes, shown } = lists;
    for (let next = 0, box = 0; next < order.length; next++) {
      const index = order[next];
      const entity = entities[index];
      const parent = parents[index];
      const at = index * 16;
      shown[index] = entity.visible && (parent < 0 || shown[parent]) ? 1 : 0;
      const { position } = entity;
      if (parent >= 0 || !edits || edits[index] & EDIT.axes) writeAxes(entity, matrices, at);
      matrices[at + 12] = position[0];
      matrices[at + 13] = position[1];
      matrices[at + 14] = position[2];
      if (parent >= 0) applyParent(matrices, parent * 16, at);

      const mesh = meshes[index];
      if (mesh === undefined) {
        for (let i = 0; i < 3; i++) boxes[index * 6 + i] = boxes[index * 6 + 3 + i] = matrices[at + 12 + i];
        continue;
      }
      // `Object.is` finds a mesh equal to itself without reading it, as `===` would.
      if (!Object.is(knownMeshes[box], mesh)) box += step;
      if (!Object.is(knownMeshes[box], mesh)) {
        knownMeshes[box] = mesh;
        packBounds(mesh.bounds, localBoxes, box * 6);
      }
      transformBox(localBoxes, box * 6, matrices, at, boxes, index * 6);
    }
  }

  private reserve(count: number): void {
    if (count <= this.knownMeshes.length && count * 4 > this.knownMeshes.length) return;
    this.knownMeshes = new Array(count);
    this.localBoxes = new Float64Array(count * 6);
  }
}

/** Writes the world box of an entity whose mesh alone has changed. */
export function placeMesh({ matrices, boxes }: Lists, index: number, { bounds }: Mesh): void {
  packBounds(bounds, boxes, index * 6);
  transformBox(boxes, index * 6, matrices, index * 16, boxes, index * 6);
}

function packBounds({ min, max }: Bounds, out: Float64Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    out[at + axis] = min[axis];
    out[at + 3 + axis] = max[axis];
  }
}

/** Rx × Ry × Rz × scale: all of a local matrix but its translation. */
function writeAxes({ rotation, scale }: Entity, m: Float64Array, at: number): void {
  const x = rotation[0] * RADIANS;
  const y = rotation[1] * RADIANS;
  const z = rotation[2] * RADIANS;
  const width = scale[0];
  const height = scale[1];
  const depth = scale[2];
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

import { type Bounds, emptyBounds } from '../math/bounds.ts';
import { clamp, triangleCross } from '../math/vectors.ts';
import { MAX_COORDINATE } from './fields.ts';
import type { Mesh, MeshSkin } from './mesh.ts';
import { JOINT_FLOATS, jointPalette, type SkinBinding } from './palette.ts';
import type { Entity } from './schema.ts';
import { skinnedBounds } from './skinBounds.ts';

// Morph targets and linear blend skinning, on the CPU: the probe, the rays and the exports all read one result.
// The renderer skins a pose that has a `palette` on the GPU.

/** A palette within this range can be blended, and its cofactors found, in single precision. */
const MAX_PALETTE_VALUE = 1e12;
const NO_PALETTE = new Float32Array(0);

export const deforms = (entity: Entity): boolean => entity.skin !== null || entity.morphWeights.length > 0;

/** Each entity's last pose, which every graph of its scene shares. */
const poses = new WeakMap<Entity, { palette: Float32Array; posed: Mesh }>();

/**
 * The entity's mesh in its present pose. It is the same object while the pose is. `last` is that mesh at rest or in any
 * pose, and `matrices` are the graph's.
 */
export function posedMesh(entity: Entity, last: Mesh, binding: SkinBinding | null, matrices: Float64Array): Mesh {
  const mesh = last.rest ?? last;
  const { skin } = mesh;
  const palette = binding && skin ? jointPalette(binding, skin.inverseBinds, matrices) : NO_PALETTE;
  const known = poses.get(entity);
  if (known?.posed.rest === mesh && samePalette(palette, known.palette)) return known.posed;

  const { uv0, uv1, colors, indices, parts } = mesh;
  const posed =
    skin && onlySkinned(entity, mesh, skin, palette)
      ? new LazyPose(last, skin, palette)
      : { ...poseVertices(mesh, entity.morphWeights, palette), uv0, uv1, colors, indices, parts, rest: mesh };
  poses.set(entity, { palette, posed });
  return posed;
}

function samePalette(a: Float32Array, b: Float32Array): boolean {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

const finiteSkins = new WeakMap<MeshSkin, boolean>();

/** Whether the pose is a plain blend of matrices, with no morph, face normals, missing joint or number out of range. */
function onlySkinned({ morphWeights }: Entity, mesh: Mesh, skin: MeshSkin, palette: Float32Array): boolean {
  if (palette.length === 0 || mesh.faceted) return false;
  if (mesh.morphs && morphWeights.some((weight) => weight !== 0)) return false;
  for (let i = 0; i < palette.length; i++) if (!(Math.abs(palette[i]) <= MAX_PALETTE_VALUE)) return false;
  if (!finiteSkins.has(skin)) finiteSkins.set(skin, !skin.weights.includes(Infinity));
  return finiteSkins.get(skin) as boolean;
}

/** A pose whose vertices are skinned when they are first read. */
class LazyPose implements Mesh {
  declare readonly positions: Float32Array;
  declare readonly normals: Float32Array;
  readonly uv0: Mesh['uv0'];
  readonly uv1: Mesh['uv1'];
  readonly colors: Mesh['colors'];
  readonly indices: Uint32Array;
  readonly parts: Mesh['parts'];
  readonly bounds: Bounds;
  readonly rest: Mesh;
  readonly palette: Float32Array;
  readonly #extremes: number[];
  #vertices: Vertices | undefined;

  // The getters are each pose's own, so that a spread copies them, but all poses share the two functions. With a pair
  // of closures each, V8 would keep every pose until its next full collection.
  static readonly #getters = (['positions', 'normals'] as const).map((name) => ({
    name,
    enumerable: true,
    configurable: true,
    get(this: LazyPose): Float32Array {
      this.#vertices ??= poseVertices(this.rest, [], this.palette);
      return this.#vertices[name];
    },
  }));

  constructor(last: Mesh, skin: MeshSkin, palette: Float32Array) {
    const rest = last.rest ?? last;
    const { bounds, extremes } = skinnedBounds(rest, skin, palette, #extremes in last ? last.#extremes : undefined);
    this.#extremes = extremes;
    for (let axis = 0; axis < 3; axis++) {
      bounds.min[axis] = clamp(bounds.min[axis], -MAX_COORDINATE, MAX_COORDINATE);
      bounds.max[axis] = clamp(bounds.max[axis], -MAX_COORDINATE, MAX_COORDINATE);
    }
    this.uv0 = rest.uv0;
    this.uv1 = rest.uv1;
    this.colors = rest.colors;
    this.indices = rest.indices;
    this.parts = rest.parts;
    this.bounds = bounds;
    this.rest = rest;
    this.palette = palette;
    for (const getter of LazyPose.#getters) Object.defineProperty(this, getter.name, getter);
  }
}

type Vertices = Pick<Mesh, 'positions' | 'normals' | 'bounds'>;

function poseVertices(mesh: Mesh, morphWeights: readonly number[], palette: Float32Array): Vertices {
  const [positions, normals] = [mesh.positions.slice(), mesh.normals.slice()];
  mesh.morphs?.forEach((target, index) => {
    const weight = morphWeights[index] ?? 0;
    if (weight === 0) return;
    for (let i = 0; i < positions.length; i++) {
      positions[i] += target.positions[i] * weight;
      normals[i] += target.normals[i] * weight;
    }
  });
  if (mesh.skin && palette.length > 0) skinVertices(positions, normals, mesh.skin, palette);
  const bounds = clampAndBound(positions, usedVertices(mesh));
  if (mesh.faceted) writeFaceNormals(positions, normals, mesh.indices);
  normalise(normals, mesh.normals);
  return { positions, normals, bounds };
}

/**
 * Weights are scaled to add up to one. A vertex that no joint pulls stays where it is. The blended matrix is held in
 * twelve variables, because this runs for every vertex of every pose.
 */
function skinVertices(p: Float32Array, n: Float32Array, { joints, weights }: MeshSkin, palette: Float32Array): void {
  const influences = ((weights.length * 3) / p.length) | 0;
  for (let at = 0, next = 0; at < p.length; at += 3) {
    // biome-ignore format: it is a matrix.
    let xx = 0, xy = 0, xz = 0, xw = 0,
        yx = 0, yy = 0, yz = 0, yw = 0,
        zx = 0, zy = 0, zz = 0, zw = 0;
    let total = 0;
    for (const end = next + influences; next < end; next++) {
      const w = weights[next];
      const m = joints[next] * JOINT_FLOATS;
      if (!(w > 0) || Number.isNaN(palette[m])) continue;
      total += w;
      xx += palette[m] * w;
      xy += palette[m + 1] * w;
      xz += palette[m + 2] * w;
      xw += palette[m + 3] * w;
      yx += palette[m + 4] * w;
      yy += palette[m + 5] * w;
      yz += palette[m + 6] * w;
      yw += palette[m + 7] * w;
      zx += palette[m + 8] * w;
      zy += palette[m + 9] * w;
      zz += palette[m + 10] * w;
      zw += palette[m + 11] * w;
    }
    if (total === 0) continue;
    const x = p[at];
    const y = p[at + 1];
    const z = p[at + 2];
    p[at] = (xx * x + xy * y + xz * z + xw) / total;
    p[at + 1] = (yx * x + yy * y + yz * z + yw) / total;
    p[at + 2] = (zx * x + zy * y + zz * z + zw) / total;

    // The matrix of cofactors is the inverse transpose, times the determinant.
    const cx = yy * zz - yz * zy;
    const cy = yz * zx - yx * zz;
    const cz = yx * zy - yy * zx;
    const sign = xx * cx + xy * cy + xz * cz < 0 ? -1 : 1;
    const nx = n[at] * sign;
    const ny = n[at + 1] * sign;
    const nz = n[at + 2] * sign;
    n[at] = cx * nx + cy * ny + cz * nz;
    n[at + 1] = (zy * xz - zz * xy) * nx + (zz * xx - zx * xz) * ny + (zx * xy - zy * xx) * nz;
    n[at + 2] = (xy * yz - xz * yy) * nx + (xz * yx - xx * yz) * ny + (xx * yy - xy * yx) * nz;
  }
}

const used = new WeakMap<Mesh, Uint32Array>();

function usedVertices(mesh: Mesh): Uint32Array {
  if (!used.has(mesh)) used.set(mesh, Uint32Array.from(new Set(mesh.indices)).sort());
  return used.get(mesh) as Uint32Array;
}

/** Brings the vertices into the range that a mesh may have, and returns their box. */
function clampAndBound(positions: Float32Array, vertices: Uint32Array): Bounds {
  const bounds = emptyBounds();
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < vertices.length; i++) {
      const at = vertices[i] * 3 + axis;
      let value = positions[at];
      // Most vertices lie within the box so far, and so within the range.
      if (value >= least && value <= most) continue;
      if (!(Math.abs(value) <= MAX_COORDINATE)) {
        positions[at] = Math.sign(value || 0) * MAX_COORDINATE;
        value = positions[at];
      }
      if (value < least) least = value;
      if (value > most) most = value;
    }
    bounds.min[axis] = least;
    bounds.max[axis] = most;
  }
  return bounds;
}

function writeFaceNormals(p: Float32Array, normals: Float32Array, indices: Uint32Array): void {
  for (let first = 0; first < indices.length; first += 3) {
    const a = indices[first] * 3;
    const b = indices[first + 1] * 3;
    const c = indices[first + 2] * 3;
    for (let axis = 0; axis < 3; axis++)
      normals[a + axis] = normals[b + axis] = normals[c + axis] = triangleCross(p, a, b, c, axis);
  }
}

function normalise(normals: Float32Array, fallback: Float32Array): void {
  for (let at = 0; at < normals.length; at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    const sound = length > 0 && length < Infinity;
    normals[at] = sound ? x / length : fallback[at];
    normals[at + 1] = sound ? y / length : fallback[at + 1];
    normals[at + 2] = sound ? z / length : fallback[at + 2];
  }
}

import { Matrix4 } from 'three';
import { type Bounds, emptyBounds } from '../math/bounds.ts';
import { type Mat4, triangleCross } from '../math/vectors.ts';
import { MAX_COORDINATE } from './fields.ts';
import type { Mesh, MeshSkin } from './mesh.ts';
import type { Entity } from './schema.ts';

// Morph targets and linear blend skinning, on the CPU: the maps, the probe, the rays and the exports all read one result.

/** Three rows of four numbers a joint. A joint that the scene lacks starts with NaN, and pulls nothing. */
const STRIDE = 12;

export const deforms = (entity: Entity): boolean => entity.skin !== null || entity.morphWeights.length > 0;

/** Each entity's last pose, which every graph of its scene shares. */
const poses = new WeakMap<Entity, { palette: Float32Array; posed: Mesh }>();

/** The entity's mesh in its present pose. `worldMatrix` finds an entity's by id. It is the same object while the pose is. */
export function posedMesh(entity: Entity, mesh: Mesh, worldMatrix: (id: string) => Mat4 | undefined): Mesh {
  const palette = jointPalette(entity, mesh.skin, worldMatrix);
  const known = poses.get(entity);
  if (known?.posed.rest === mesh && palette.every((value, i) => Object.is(value, known.palette[i]))) return known.posed;

  const [positions, normals] = [mesh.positions.slice(), mesh.normals.slice()];
  mesh.morphs?.forEach((target, index) => {
    const weight = entity.morphWeights[index] ?? 0;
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

  const { uv0, uv1, colors, indices, parts } = mesh;
  const posed = { positions, normals, uv0, uv1, colors, indices, parts, bounds, rest: mesh };
  poses.set(entity, { palette, posed });
  return posed;
}

function jointPalette(
  { id, skin }: Entity,
  meshSkin: MeshSkin | undefined,
  worldMatrix: (id: string) => Mat4 | undefined,
): Float32Array {
  if (!skin || !meshSkin) return new Float32Array(0);
  const palette = new Float32Array((meshSkin.inverseBinds.length / 16) * STRIDE).fill(NaN);
  const space = worldMatrix(skin.space ?? id) ?? (worldMatrix(id) as Mat4);
  const [spaceFromWorld, matrix, bind] = [new Matrix4().fromArray(space).invert(), new Matrix4(), new Matrix4()];
  for (let joint = 0; joint < palette.length / STRIDE; joint++) {
    const world = worldMatrix(skin.joints[joint]);
    if (!world) continue;
    bind.fromArray(meshSkin.inverseBinds, joint * 16);
    const { elements } = matrix.fromArray(world).premultiply(spaceFromWorld).multiply(bind).transpose();
    for (let i = 0; i < STRIDE; i++) palette[joint * STRIDE + i] = elements[i];
  }
  return palette;
}

/**
 * Weights are scaled to add up to one. A vertex that no joint pulls stays where it is. The blended matrix is held in
 * twelve variables, because this runs for every vertex of every frame.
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
      const m = joints[next] * STRIDE;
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

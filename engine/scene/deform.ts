import { Matrix4 } from 'three';
import { emptyBounds, includePoint } from '../math/bounds.ts';
import type { Mat4 } from '../math/vectors.ts';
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
  for (let i = 0; i < positions.length; i++)
    if (!(Math.abs(positions[i]) <= MAX_COORDINATE)) positions[i] = Math.sign(positions[i] || 0) * MAX_COORDINATE;
  if (mesh.faceted) writeFaceNormals(positions, normals, mesh.indices);
  normalise(normals, mesh.normals);

  const bounds = emptyBounds();
  for (let i = 0; i < mesh.indices.length; i++) includePoint(bounds, positions, mesh.indices[i] * 3);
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

/** Weights are scaled to add up to one. A vertex that no joint pulls stays where it is. */
function skinVertices(p: Float32Array, n: Float32Array, { joints, weights }: MeshSkin, palette: Float32Array): void {
  const influences = (weights.length * 3) / p.length;
  const m = new Float64Array(STRIDE);
  for (let at = 0, next = 0; at < p.length; at += 3) {
    let total = 0;
    for (let e = 0; e < STRIDE; e++) m[e] = 0;
    for (const end = next + influences; next < end; next++) {
      const weight = weights[next];
      const from = joints[next] * STRIDE;
      if (!(weight > 0) || Number.isNaN(palette[from])) continue;
      total += weight;
      for (let e = 0; e < STRIDE; e++) m[e] += palette[from + e] * weight;
    }
    if (total === 0) continue;
    const x = p[at];
    const y = p[at + 1];
    const z = p[at + 2];
    const nx = n[at];
    const ny = n[at + 1];
    const nz = n[at + 2];
    let determinant = 0;
    for (let row = 0; row < 3; row++) {
      const a = row * 4;
      const b = ((row + 1) % 3) * 4;
      const c = ((row + 2) % 3) * 4;
      p[at + row] = (m[a] * x + m[a + 1] * y + m[a + 2] * z + m[a + 3]) / total;
      // The matrix of cofactors is the inverse transpose, times the determinant.
      const cx = m[b + 1] * m[c + 2] - m[b + 2] * m[c + 1];
      const cy = m[b + 2] * m[c] - m[b] * m[c + 2];
      const cz = m[b] * m[c + 1] - m[b + 1] * m[c];
      n[at + row] = cx * nx + cy * ny + cz * nz;
      determinant = m[a] * cx + m[a + 1] * cy + m[a + 2] * cz;
    }
    if (determinant < 0) for (let i = at; i < at + 3; i++) n[i] = -n[i];
  }
}

function writeFaceNormals(p: Float32Array, normals: Float32Array, indices: Uint32Array): void {
  for (let first = 0; first < indices.length; first += 3) {
    const a = indices[first] * 3;
    const b = indices[first + 1] * 3;
    const c = indices[first + 2] * 3;
    for (let axis = 0; axis < 3; axis++) {
      const i = (axis + 1) % 3;
      const j = (axis + 2) % 3;
      const value = (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i]);
      normals[a + axis] = normals[b + axis] = normals[c + axis] = value;
    }
  }
}

function normalise(normals: Float32Array, fallback: Float32Array): void {
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    const sound = length > 0 && length < Infinity;
    for (let i = at; i < at + 3; i++) normals[i] = sound ? normals[i] / length : fallback[i];
  }
}

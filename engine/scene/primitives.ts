import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
} from 'three';
import { type Asset, type Assets, findAsset } from './assets.ts';
import { createMesh, decodeMesh, type Mesh } from './mesh.ts';

export type Primitive = 'box' | 'plane' | 'sphere' | 'cylinder' | 'cone' | 'torus' | 'grid';

/** Each fits the unit cube about the origin. `grid` is a plane with enough vertices for per-vertex lighting. */
const GEOMETRIES: Record<Primitive, () => BufferGeometry> = {
  box: () => new BoxGeometry(),
  plane: () => new PlaneGeometry().rotateX(-Math.PI / 2),
  sphere: () => new SphereGeometry(0.5, 48, 24),
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1, 48),
  cone: () => new ConeGeometry(0.5, 1, 48),
  torus: () => new TorusGeometry(0.38, 0.12, 20, 56).rotateX(-Math.PI / 2),
  grid: () => new PlaneGeometry(1, 1, 16, 16).rotateX(-Math.PI / 2),
};

export const PRIMITIVES = Object.keys(GEOMETRIES) as Primitive[];
const isPrimitive = (reference: string): reference is Primitive => Object.hasOwn(GEOMETRIES, reference);

function primitiveMesh(primitive: Primitive): Mesh {
  const { attributes, index } = GEOMETRIES[primitive]();
  return createMesh({
    // Rotating a flat shape leaves rounding dust where its thickness should be zero.
    positions: Float32Array.from(attributes.position.array, (value) => (Math.abs(value) < 1e-12 ? 0 : value)),
    normals: Float32Array.from(attributes.normal.array),
    uv0: Float32Array.from(attributes.uv.array, (value, i) => (i % 2 ? 1 - value : value)),
    indices: Uint32Array.from(index?.array ?? []),
  });
}

const primitiveMeshes = new Map<Primitive, Mesh>();
const assetMeshes = new WeakMap<Asset, Mesh>();

/** The mesh that an entity's `mesh` names: always the same object for the same reference. */
export function resolveMesh(reference: string | null, assets: Assets): Mesh | undefined {
  if (reference === null) return undefined;
  if (isPrimitive(reference)) {
    if (!primitiveMeshes.has(reference)) primitiveMeshes.set(reference, primitiveMesh(reference));
    return primitiveMeshes.get(reference);
  }
  const asset = findAsset(assets, reference);
  if (asset?.type !== 'mesh') return undefined;
  if (!assetMeshes.has(asset)) assetMeshes.set(asset, decodeMesh(asset.bytes));
  return assetMeshes.get(asset);
}

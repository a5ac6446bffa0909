import type { Geometry, Handle, MaterialState, PageNode, Update } from '../../../link/protocol.ts';
import { type Asset, type Assets, assetReference } from '../../scene/assets.ts';
import type { Material } from '../../scene/material.ts';
import { encodeMesh } from '../../scene/mesh.ts';
import { createMaterial, type Entity } from '../../scene/schema.ts';
import { mergeSurfaces, type Surface, validTriangles } from '../import/geometry.ts';
import { checkImage, checkLimit } from '../limits.ts';
import { toMaterial } from './items.ts';

interface HeldGeometry extends Geometry {
  /** A mesh for each way that materials flip or leave out its parts. Null where no triangle is left. */
  meshes: Map<string, string | null>;
}

const PLAIN_MATERIAL = createMaterial();

/** The geometries, materials and images that a page has sent, as a scene's meshes, materials and assets. */
export class PageAssets {
  private readonly geometries = new Map<Handle, HeldGeometry>();
  private readonly materials = new Map<Handle, Omit<MaterialState, 'fields'> & { material: Material }>();
  private readonly images = new Map<Handle, string>();
  private readonly held = new Map<string, Asset>();

  readonly findImage = (handle: Handle): string | undefined => this.images.get(handle);

  /** Returns the handles of the geometries and materials that have changed. */
  apply({ released, images, geometries, materials }: Update): Set<Handle> {
    for (const handle of released) for (const table of [this.geometries, this.materials]) table.delete(handle);
    for (const { handle, name, bytes } of images)
      this.images.set(handle, this.hold({ type: checkImage(bytes, name).type, name, bytes }));
    for (const { handle, ...geometry } of geometries) this.geometries.set(handle, { ...geometry, meshes: new Map() });
    for (const state of materials)
      this.materials.set(state.handle, { ...state, material: toMaterial(state, this.findImage) });
    if (geometries.length > 0) {
      const corners = [...this.geometries.values()].flatMap(({ parts }) => parts.map(([, count]) => count));
      checkLimit('triangles', corners.reduce((sum, count) => sum + count, 0) / 3, 'The scene');
    }
    return new Set([...geometries, ...materials].map(({ handle }) => handle));
  }

  /** The fields that make an entity draw a node. */
  drawn(node: PageNode): Pick<Entity, 'mesh' | 'material' | 'extraMaterials' | 'receiveShadows'> {
    const worn = node.materials.map((handle) => this.materials.get(handle));
    const [material = PLAIN_MATERIAL, ...extraMaterials] = worn.map((each) => each?.material ?? PLAIN_MATERIAL);
    const geometry = this.geometries.get(node.geometry);
    const windings = worn.map((each) => (each ? (each.flipped ? -1 : 1) : 0));
    if (geometry && !geometry.meshes.has(windings.join()))
      geometry.meshes.set(windings.join(), this.mesh(node.name, geometry, windings));
    const isUnlit = worn.length > 0 && worn.every((each) => !each || each.unlit);
    return {
      mesh: geometry?.meshes.get(windings.join()) ?? null,
      material,
      extraMaterials,
      receiveShadows: node.receiveShadows && !isUnlit,
    };
  }

  /** Forgets the meshes that nothing can ask for any more, and returns the rest with the images. */
  assets(): Assets {
    const used = new Set([
      ...this.images.values(),
      ...[...this.geometries.values()].flatMap(({ meshes }) => [...meshes.values()]),
    ]);
    for (const reference of this.held.keys()) if (!used.has(reference)) this.held.delete(reference);
    checkLimit(
      'unpackedBytes',
      [...this.held.values()].reduce((sum, { bytes }) => sum + bytes.length, 0),
      'The scene',
    );
    return Object.fromEntries(this.held);
  }

  /** A part that is left out stays as an empty one, so that parts keep their numbers. */
  private mesh(name: string, geometry: Geometry, windings: number[]): string | null {
    const surfaces = geometry.parts.map(([first, count], part): Surface => {
      const winding = windings[part] ?? windings[0];
      const vertices = winding < 0 ? { ...geometry, normals: geometry.normals?.map((value) => -value) } : geometry;
      const indices = validTriangles({
        vertices,
        indices: geometry.indices.subarray(first, winding ? first + count : first),
      });
      return { vertices, indices: winding < 0 ? indices.reverse() : indices };
    });
    if (surfaces.every(({ indices }) => indices.length === 0)) return null;
    return this.hold({ type: 'mesh', name, bytes: encodeMesh(mergeSurfaces(surfaces)) });
  }

  private hold(asset: Asset): string {
    const reference = assetReference(asset.bytes);
    if (!this.held.has(reference)) this.held.set(reference, asset);
    return reference;
  }
}

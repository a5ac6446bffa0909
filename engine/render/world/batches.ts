import type { SceneGraph } from '../../scene/graph.ts';
import type { Material } from '../../scene/material.ts';
import type { Mesh } from '../../scene/mesh.ts';
import { type Entity, partMaterial } from '../../scene/schema.ts';

/** The instances that one draw call can cover. An instance is one part of one entity, and has a record in the instance buffer. */
export interface Batch {
  mesh: Mesh;
  /** Its mesh may be replaced in place by one of the same layout, so nothing may be assumed of its shape. */
  changing: boolean;
  part: number;
  /** Any one of its instances' materials: they differ only in what each instance carries for itself. */
  material: Material;
  materialKey: string;
  /** Scaled by a negative determinant, which turns triangles inside out. */
  flipped: boolean;
  firstInstance: number;
  count: number;
}

export interface Batching {
  batches: Batch[];
  /** By instance. */
  entityOfInstance: Uint32Array<ArrayBuffer>;
  batchOfInstance: Uint32Array<ArrayBuffer>;
  /** Entity i's instances, by part, are `instances` from `instancesStart[i]` up to `instancesStart[i + 1]`. */
  instances: Uint32Array<ArrayBuffer>;
  instancesStart: Uint32Array<ArrayBuffer>;
  /** How many entities draw each mesh. */
  meshUsers: Map<Mesh, number>;
}

const materialKeys = new WeakMap<Material, string>();
let lastKey = '';

/** Equal for materials that can share a bind group. Each mirror has a picture of its own, so it shares with nothing. */
export function materialKey(entity: Entity, part: number): string {
  const material = partMaterial(entity, part);
  let key = materialKeys.get(material);
  if (key === undefined) {
    const { name, color, opacity, emission, emissionStrength, ...shared } = material;
    key = JSON.stringify(shared);
    // Neighbours mostly match, and one string then serves them all.
    if (key === lastKey) key = lastKey;
    lastKey = key;
    materialKeys.set(material, key);
  }
  return material.mirror > 0 ? key + entity.id : key;
}

export function isFlipped(m: Float64Array, at: number): boolean {
  const x = m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9];
  const y = m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10];
  const z = m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8];
  return m[at] * x + m[at + 1] * y + m[at + 2] * z < 0;
}

/** Groups instances by material, then by mesh. Within a batch they keep scene order, so equal scenes draw alike. */
export function batchInstances(graph: SceneGraph, reshaped: ReadonlySet<string> = new Set()): Batching {
  const meshUsers = new Map<Mesh, number>();
  const byMaterial = new Map<string, Map<Mesh, Batch[]>>();
  const batchInSceneOrder: Batch[] = [];
  const instancesStart = new Uint32Array(graph.entities.length + 1);

  graph.entities.forEach((entity, index) => {
    const mesh = graph.meshes[index];
    const flipped = isFlipped(graph.matrices, index * 16);
    if (mesh) meshUsers.set(mesh, (meshUsers.get(mesh) ?? 0) + 1);
    for (let part = 0; mesh && part < mesh.parts.length; part++) {
      const key = materialKey(entity, part);
      const byMesh = byMaterial.get(key) ?? new Map<Mesh, Batch[]>();
      const variants = byMesh.get(mesh) ?? [];
      byMaterial.set(key, byMesh.set(mesh, variants));
      const variant = part * 2 + Number(flipped);
      variants[variant] ??= {
        mesh,
        changing: mesh.rest !== undefined || reshaped.has(entity.id),
        part,
        material: partMaterial(entity, part),
        materialKey: key,
        flipped,
        firstInstance: 0,
        count: 0,
      };
      variants[variant].count++;
      batchInSceneOrder.push(variants[variant]);
    }
    instancesStart[index + 1] = batchInSceneOrder.length;
  });

  const batches = [...byMaterial.values()].flatMap((byMesh) => [...byMesh.values()].flat());
  const batchOfInstance = new Uint32Array(batchInSceneOrder.length);
  const nextInstance = new Map<Batch, number>();
  let total = 0;
  batches.forEach((batch, index) => {
    batch.firstInstance = total;
    nextInstance.set(batch, total);
    total += batch.count;
    batchOfInstance.fill(index, batch.firstInstance, total);
  });

  const instances = Uint32Array.from(batchInSceneOrder, (batch) => {
    const instance = nextInstance.get(batch) as number;
    nextInstance.set(batch, instance + 1);
    return instance;
  });
  const entityOfInstance = new Uint32Array(total);
  for (let index = 0; index < graph.entities.length; index++) {
    for (let i = instancesStart[index]; i < instancesStart[index + 1]; i++) entityOfInstance[instances[i]] = index;
  }
  return { batches, entityOfInstance, batchOfInstance, instances, instancesStart, meshUsers };
}

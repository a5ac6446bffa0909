import type { Accessor, Document, Node, Primitive } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { withCopiedTracks, withRenamedJoints } from '../../scene/animation/edits.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { Mesh, MeshSkin } from '../../scene/mesh.ts';
import { createEntity, type Entity, type Scene } from '../../scene/schema.ts';

export type AccessorWriter = (
  type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4',
  array: Float32Array | Uint32Array | Uint16Array | Uint8Array,
) => Accessor;

/** glTF ignores a skinned node's transform. That is the same only while the node is where its joints are measured from. */
function sitsInItsSpace({ skin, parent, position, rotation, scale }: Entity): boolean {
  const unmoved = [...position, ...rotation].every((value) => value === 0) && scale.every((value) => value === 1);
  return !skin?.space || (skin.space === parent && unmoved);
}

/** Gives each skinned mesh that was moved away from its skeleton a copy of that skeleton, below itself. For a scene at rest. */
export function withOwnSkeletons(scene: Scene): Scene {
  if (scene.entities.every(sitsInItsSpace)) return scene;
  const graph = new SceneGraph({ entities: scene.entities, assets: {} });
  let result = scene;
  for (const [place, entity] of scene.entities.entries()) {
    if (!entity.skin?.space || sitsInItsSpace(entity)) continue;
    const space = graph.indexOf(entity.skin.space);
    const skeleton = new Set(entity.skin.joints.map((id) => graph.indexOf(id)));
    for (const index of skeleton)
      if (index >= 0 && graph.parentOf(index) !== space) skeleton.add(graph.parentOf(index));
    if (space < 0 || skeleton.has(-1)) continue;
    const copyOf = (id: string, kind = 'entity'): string =>
      kind === 'entity' && skeleton.has(graph.indexOf(id)) ? `${entity.id}\n${id}` : id;
    const copies = [...skeleton].map((index) => {
      const { id, name, parent, position, rotation, scale } = scene.entities[index];
      const above = graph.parentOf(index) === space ? entity.id : copyOf(parent as string);
      return createEntity({ id: copyOf(id), name: name || id, parent: above, position, rotation, scale });
    });
    const bound = withRenamedJoints({ ...entity, skin: { ...entity.skin, space: null } }, copyOf);
    result = withCopiedTracks({ ...result, entities: [...result.entities.with(place, bound), ...copies] }, copyOf);
  }
  return result;
}

/** The indices of an entity's joints, if glTF can hold its skin. */
export function writableJoints(graph: SceneGraph, index: number): number[] | undefined {
  const entity = graph.entities[index];
  const joints = entity.skin?.joints.map((id) => graph.indexOf(id));
  const count = (graph.meshes[index]?.rest?.skin?.inverseBinds.length ?? 0) / 16;
  const whole =
    joints && count > 0 && new Set(joints).size === count && joints.length === count && !joints.includes(-1);
  return whole && sitsInItsSpace(entity) ? joints : undefined;
}

const isLoose = (weights: Float32Array, first: number, count: number): boolean =>
  !weights.subarray(first, first + count).some((weight) => weight > 0);

/** Every vertex of a glTF skin needs a joint, so those that have none get one more, which stays with the mesh. */
function hasLooseVertices({ positions, skin }: Mesh): boolean {
  const { weights } = skin as MeshSkin;
  const influences = (weights.length * 3) / positions.length;
  for (let at = 0; at < weights.length; at += influences) if (isLoose(weights, at, influences)) return true;
  return false;
}

/** JOINTS_n and WEIGHTS_n, with each joint named once and the weights adding up to one. */
export function skinAttributes(mesh: Mesh, accessor: AccessorWriter): Record<string, Accessor> {
  const skin = mesh.skin as MeshSkin;
  const vertexCount = mesh.positions.length / 3;
  const influences = skin.weights.length / vertexCount;
  const sets = Array.from({ length: Math.ceil(influences / 4) }, () => ({
    joints: new Uint16Array(vertexCount * 4),
    weights: new Float32Array(vertexCount * 4),
  }));
  const pulls = new Map<number, number>();
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    pulls.clear();
    for (let at = vertex * influences; at < (vertex + 1) * influences; at++)
      if (skin.weights[at] > 0) pulls.set(skin.joints[at], (pulls.get(skin.joints[at]) ?? 0) + skin.weights[at]);
    if (pulls.size === 0) pulls.set(skin.inverseBinds.length / 16, 1);
    const total = [...pulls.values()].reduce((sum, weight) => sum + weight);
    for (const [i, [joint, weight]] of [...pulls].entries()) {
      sets[i >> 2].joints[vertex * 4 + (i & 3)] = joint;
      sets[i >> 2].weights[vertex * 4 + (i & 3)] = weight / total;
    }
  }
  return Object.fromEntries(
    sets.flatMap(({ joints, weights }, set) => [
      [`JOINTS_${set}`, accessor('VEC4', joints)],
      [`WEIGHTS_${set}`, accessor('VEC4', weights)],
    ]),
  );
}

export function writeSkin(gltf: Document, node: Node, joints: Node[], mesh: Mesh, accessor: AccessorWriter): void {
  const skin = gltf.createSkin(node.getName());
  const matrices = [...(mesh.skin as MeshSkin).inverseBinds];
  for (const joint of joints) skin.addJoint(joint);
  if (hasLooseVertices(mesh)) {
    const anchor = gltf.createNode(`${node.getName()} (unweighted)`);
    node.addChild(anchor);
    skin.addJoint(anchor);
    matrices.push(...new Matrix4().elements);
  }
  // The last row must be exactly 0, 0, 0, 1.
  const affine = Float32Array.from(matrices, (value, i) => (i % 4 < 3 ? value : Number(i % 16 === 15)));
  node.setSkin(skin.setInverseBindMatrices(accessor('MAT4', affine)));
}

/** Returns a function that adds the mesh's morph targets to a primitive. */
export function morphWriter(gltf: Document, mesh: Mesh, accessor: AccessorWriter): (primitive: Primitive) => void {
  const targets = (mesh.morphs ?? []).map(({ positions, normals }) => ({
    positions: accessor('VEC3', positions),
    normals: mesh.faceted ? null : accessor('VEC3', normals),
  }));
  return (primitive) => {
    for (const { positions, normals } of targets)
      primitive.addTarget(
        gltf.createPrimitiveTarget().setAttribute('POSITION', positions).setAttribute('NORMAL', normals),
      );
  };
}

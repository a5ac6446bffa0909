import { Document, type Mesh as GltfMesh, Logger, type Node, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRLightsPunctual } from '@gltf-transform/extensions';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { type Basis, distance, lookBasis, normalized, RADIANS, scaled, type Vec3 } from '../../math/vectors.ts';
import type { Field } from '../../scene/animation/schema.ts';
import { cameraBasis } from '../../scene/camera.ts';
import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { Mesh } from '../../scene/mesh.ts';
import { poseScene } from '../../scene/pose.ts';
import { type Camera, type Entity, type Light, partMaterial, type Scene } from '../../scene/schema.ts';
import { hierarchyDepths } from '../content.ts';
import { LIMITS } from '../limits.ts';
import { type Export, featuresInUse, sentences } from './features.ts';
import { AnimationPointer, gltfAnimates, restForGltf, writeClips } from './gltfClips.ts';
import { linkNodes } from './gltfHierarchy.ts';
import { hasRotatedStretch, materialWriter, once } from './gltfMaterials.ts';
import {
  type AccessorWriter,
  morphWriter,
  skinAttributes,
  withOwnSkeletons,
  writableJoints,
  writeSkin,
} from './gltfRigs.ts';

/** glTF wants a width for an orthographic view, which here follows the window. */
const ORTHOGRAPHIC_ASPECT = 16 / 9;

/** The scene as a `.glb`, with its lights as KHR_lights_punctual. What glTF has no field for goes in `extras`. */
export async function writeGltf(shown: Scene): Promise<Export<Uint8Array>> {
  const scene = withOwnSkeletons(restForGltf(shown));
  const gltf = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  const top = gltf.createScene(scene.name);
  gltf.getRoot().setDefaultScene(top).getAsset().generator = 'Shadowscope';

  const graph = new SceneGraph(scene);
  // A GLB with no geometry may not have an empty buffer.
  const buffer = once(() => gltf.createBuffer());
  const accessor: AccessorWriter = (type, array) =>
    gltf.createAccessor().setType(type).setArray(array.slice()).setBuffer(buffer(0));
  const { nodes, skinsFrozen } = entityNodes(gltf, scene, graph, accessor);
  const chainsCut = linkNodes(gltf, top, graph, nodes);
  const depths = hierarchyDepths(graph);
  const attached = new Map<Light | Camera, Node>();
  /** One whose parent is hidden, or as deep as a model may be, is written in world space. */
  const attach = <Item extends Light | Camera>(
    item: Item,
    posed: Item,
    order: number,
    write: NodeWriter<Item>,
  ): void => {
    const index = item.parent ? graph.indexOf(item.parent) : -1;
    const parent = (depths.get(index) ?? Infinity) < LIMITS.nesting ? nodes[index] : null;
    const node = write(gltf, parent ? item : posed, order);
    (parent ?? top).addChild(node);
    attached.set(item, node);
  };
  const posed = poseScene(scene);
  for (const [i, light] of scene.lights.entries()) if (light.enabled) attach(light, posed.lights[i], i, lightNode);
  attach(scene.camera, posed.camera, 0, cameraNode);
  for (const [i, camera] of scene.cameras.entries()) attach(camera, posed.cameras[i], i + 1, cameraNode);

  const nodesOf = ({ kind, target }: Field): Node[] => {
    if (kind === 'entity') return [nodes[graph.indexOf(target)]].filter((node) => !!node);
    const owns = (item: Light | Camera): boolean =>
      'id' in item ? kind === 'light' && item.id === target : kind === 'camera' && item.parent === target;
    return [...attached].flatMap(([item, node]) => (owns(item) ? [node] : []));
  };
  writeClips(gltf, scene, nodesOf, accessor);

  const omitted = [...gltfOmissions(scene, gltf, chainsCut), ...animationOmissions(scene, skinsFrozen)];
  const { settings, fog, notes } = scene;
  top.setExtras({ shadowscope: { settings, fog, ...(notes && { notes }), omitted } });
  return {
    content: await new WebIO().registerExtensions([...ALL_EXTENSIONS, AnimationPointer]).writeBinary(gltf),
    omitted,
  };
}

/** Which of a mesh's deformations are written. */
interface Rig {
  skinned: boolean;
  morphed: boolean;
}

/** A node for each entity that is shown, or that a skin needs. A skin that glTF cannot hold is frozen in its pose. */
function entityNodes(
  gltf: Document,
  scene: Scene,
  graph: SceneGraph,
  accessor: AccessorWriter,
): { nodes: (Node | null)[]; skinsFrozen: boolean } {
  const meshOf = meshWriter(gltf, scene, accessor);
  const joints = scene.entities.map((_, index) => (graph.shown[index] ? writableJoints(graph, index) : undefined));
  const skeletons = new Set(joints.flatMap((indices) => indices ?? []));
  for (const index of skeletons) if (graph.parentOf(index) >= 0) skeletons.add(graph.parentOf(index));

  let skinsFrozen = false;
  const nodes = scene.entities.map((entity, index) => {
    const { id, castShadows, receiveShadows } = entity;
    if (!graph.shown[index] && !skeletons.has(index)) return null;
    const node = gltf
      .createNode(displayName(entity))
      .setTranslation(entity.position)
      .setRotation(new Quaternion().setFromEuler(new Euler(...scaled(entity.rotation, RADIANS))).toArray())
      .setScale(entity.scale)
      .setExtras({ shadowscope: { id, castShadows, receiveShadows } });
    const posed = graph.meshes[index];
    if (!posed || !graph.shown[index]) return node;
    const frozen = !!entity.skin && !!posed.rest?.skin && !joints[index];
    skinsFrozen ||= frozen;
    const mesh = (!frozen && posed.rest) || posed;
    const morphs = entity.morphWeights.length > 0 ? (mesh.morphs ?? []) : [];
    node.setWeights(morphs.map((_, target) => entity.morphWeights[target] ?? 0));
    return node.setMesh(meshOf(entity, mesh, { skinned: !!joints[index], morphed: morphs.length > 0 }));
  });
  joints.forEach((indices, index) => {
    const bones = indices?.map((joint) => nodes[joint] as Node);
    if (bones) writeSkin(gltf, nodes[index] as Node, bones, graph.meshes[index]?.rest as Mesh, accessor);
  });
  return { nodes, skinsFrozen };
}

/** Entities with the same mesh and materials share a glTF mesh, and those with the same mesh share its accessors. */
function meshWriter(
  gltf: Document,
  scene: Scene,
  accessor: AccessorWriter,
): (entity: Entity, mesh: Mesh, rig: Rig) => GltfMesh {
  const writeMaterial = materialWriter(gltf, scene.assets);
  const skinOf = once((mesh: Mesh) => skinAttributes(mesh, accessor));
  const morphsOf = once((mesh: Mesh) => morphWriter(gltf, mesh, accessor));
  const geometryOf = once((mesh: Mesh) => {
    const normals = new Float32Array(mesh.normals.length);
    for (let at = 0; at < normals.length; at += 3)
      normals.set(normalized([mesh.normals[at], mesh.normals[at + 1], mesh.normals[at + 2]]), at);
    const uv0 = accessor('VEC2', mesh.uv0 ?? new Float32Array((normals.length / 3) * 2));
    return {
      attributes: {
        POSITION: accessor('VEC3', mesh.positions),
        // With no normals, a player keeps each triangle flat in any pose.
        NORMAL: mesh.faceted ? undefined : accessor('VEC3', normals),
        TEXCOORD_0: uv0,
        TEXCOORD_1: mesh.uv1 ? accessor('VEC2', mesh.uv1) : uv0,
        COLOR_0: mesh.colors && accessor('VEC4', mesh.colors).setNormalized(true),
      },
      parts: mesh.parts.map(({ firstIndex, indexCount }) =>
        indexCount > 0 ? accessor('SCALAR', mesh.indices.subarray(firstIndex, firstIndex + indexCount)) : null,
      ),
      variants: new Map<string, GltfMesh>(),
    };
  });
  let materialCount = 0;
  const numberOf = once(() => materialCount++);

  return (entity, mesh, { skinned, morphed }) => {
    const { attributes, parts, variants } = geometryOf(mesh);
    const materials = parts.map((_, part) => writeMaterial(partMaterial(entity, part)));
    const key = [...materials.map(numberOf), skinned, morphed].join();
    const known = variants.get(key);
    if (known) return known;
    const written = gltf.createMesh(displayName(entity));
    parts.forEach((indices, part) => {
      if (!indices) return;
      const primitive = gltf.createPrimitive().setIndices(indices).setMaterial(materials[part]);
      for (const [semantic, values] of Object.entries({ ...attributes, ...(skinned && skinOf(mesh)) }))
        if (values) primitive.setAttribute(semantic, values);
      if (morphed) morphsOf(mesh)(primitive);
      written.addPrimitive(primitive);
    });
    variants.set(key, written);
    return written;
  };
}

type NodeWriter<Item> = (gltf: Document, item: Item, order: number) => Node;

/** glTF's lights and cameras look along their node's −Z. */
function aimedNode(gltf: Document, name: string, position: Vec3, { right, up, forward }: Basis): Node {
  const basis = new Matrix4().makeBasis(new Vector3(...right), new Vector3(...up), new Vector3(...scaled(forward, -1)));
  return gltf
    .createNode(name)
    .setTranslation(position)
    .setRotation(new Quaternion().setFromRotationMatrix(basis).toArray());
}

function lightNode(gltf: Document, light: Light, order: number): Node {
  const { shadows, cookie, cookieTransform } = light;
  const written = gltf.createExtension(KHRLightsPunctual).createLight(displayName(light));
  written.setType(light.type).setColor(light.color).setIntensity(light.intensity);
  if (light.type !== 'directional') written.setRange(light.range);
  // The inner angle must be strictly less than the outer.
  const innerAngle = Math.min(light.innerAngle, light.outerAngle * 0.9999);
  if (light.type === 'spot')
    written.setInnerConeAngle(innerAngle * RADIANS).setOuterConeAngle(light.outerAngle * RADIANS);
  return aimedNode(gltf, displayName(light), light.position, lookBasis(light.direction))
    .setExtension(KHRLightsPunctual.EXTENSION_NAME, written)
    .setExtras({ shadowscope: { shadows, order, ...(cookie && { cookie, cookieTransform }) } });
}

function cameraNode(gltf: Document, camera: Camera, order: number): Node {
  const { name, position, target, projection, fov, height, near, far, shadows } = camera;
  const written = gltf.createCamera(name).setType(projection).setZNear(near).setZFar(far);
  if (projection === 'perspective') written.setYFov(fov * RADIANS);
  else written.setYMag(height / 2).setXMag((height / 2) * ORTHOGRAPHIC_ASPECT);
  return aimedNode(gltf, name || 'Camera', position, cameraBasis(camera))
    .setCamera(written)
    .setExtras({ shadowscope: { targetDistance: distance(position, target), shadows, order } });
}

function animationOmissions({ animation: { time, clips, day } }: Scene, skinsFrozen: boolean): string[] {
  return sentences(
    time !== null && clips.length > 0 && 'The time. The file has the clips, and is in its rest pose.',
    clips.some(({ tracks }) => !tracks.every(gltfAnimates)) &&
      'Tracks that hide things, or that switch, place or aim a light itself. Those keep the values that are shown.',
    skinsFrozen && 'Skins whose joints are missing, or lie outside their own model. Those meshes keep one pose.',
    day.hour !== null && 'The sun’s day. It stays where it stands at this hour.',
  );
}

function gltfOmissions(scene: Scene, gltf: Document, chainsCut: boolean): string[] {
  const root = gltf.getRoot();
  const parts = root.listMeshes().reduce((sum, mesh) => sum + mesh.listPrimitives().length, 0);
  const tooLarge =
    root.listMaterials().length > LIMITS.materials || Math.max(root.listNodes().length, parts) > LIMITS.entities;
  const uses = featuresInUse(scene);
  return sentences(
    'Shadow settings, cast and receive flags, ambient light, the background, exposure and tone mapping, which glTF has no fields for. Shadowscope reads them back from extras.shadowscope.',
    tooLarge && 'Reopening in Shadowscope: the file is past the limit on a model’s materials or nodes.',
    chainsCut && `Chains of parents deeper than ${LIMITS.nesting}. They are cut, and every entity keeps its place.`,
    uses.lightsOff && 'The lights that are switched off.',
    uses.hidden && 'Hidden entities.',
    uses.cookies && 'Cookies.',
    uses.classic && 'Classic shading. Its materials become fully rough and not metallic.',
    uses.layers && 'Lightmaps, and any other texture layers but the base one.',
    hasRotatedStretch(scene) && 'The placement of textures that are rotated and then stretched. glTF stretches first.',
    uses.shaders && 'Custom shaders. Their materials keep their colour and base texture.',
    uses.fog && 'Volumetric fog.',
    uses.mirrors && 'Mirrors.',
    uses.particles && 'Particles.',
    uses.lightLists && 'Light lists per entity.',
    uses.originalMode && 'Per-vertex lighting.',
  );
}

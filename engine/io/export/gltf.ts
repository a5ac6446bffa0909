import { type Accessor, Document, type Mesh as GltfMesh, Logger, type Node, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRLightsPunctual } from '@gltf-transform/extensions';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { type Basis, distance, lookBasis, normalized, RADIANS, scaled, type Vec3 } from '../../math/vectors.ts';
import { cameraBasis } from '../../scene/camera.ts';
import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import type { Mesh } from '../../scene/mesh.ts';
import { poseScene } from '../../scene/pose.ts';
import { type Camera, type Entity, type Light, partMaterial, type Scene } from '../../scene/schema.ts';
import { hierarchyDepths } from '../content.ts';
import { LIMITS } from '../limits.ts';
import { type Export, featuresInUse, sentences } from './features.ts';
import { linkNodes } from './gltfHierarchy.ts';
import { hasRotatedStretch, materialWriter, once } from './gltfMaterials.ts';

/** glTF wants a width for an orthographic view, which here follows the window. */
const ORTHOGRAPHIC_ASPECT = 16 / 9;

/** The scene as a `.glb`, with its lights as KHR_lights_punctual. What glTF has no field for goes in `extras`. */
export async function writeGltf(scene: Scene): Promise<Export<Uint8Array>> {
  const gltf = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  const top = gltf.createScene(scene.name);
  gltf.getRoot().setDefaultScene(top).getAsset().generator = 'Shadowscope';

  const graph = new SceneGraph(scene);
  const meshOf = meshWriter(gltf, scene);
  const nodes = scene.entities.map((entity, index) => {
    const { id, castShadows, receiveShadows } = entity;
    const mesh = graph.meshes[index];
    if (!graph.shown[index]) return null;
    return gltf
      .createNode(displayName(entity))
      .setTranslation(entity.position)
      .setRotation(new Quaternion().setFromEuler(new Euler(...scaled(entity.rotation, RADIANS))).toArray())
      .setScale(entity.scale)
      .setMesh(mesh ? meshOf(entity, mesh) : null)
      .setExtras({ shadowscope: { id, castShadows, receiveShadows } });
  });
  const chainsCut = linkNodes(gltf, top, graph, nodes);
  const depths = hierarchyDepths(graph);
  /** One whose parent is hidden, or as deep as a model may be, is written in world space. */
  const attach = <Item extends Light | Camera>(
    item: Item,
    posed: Item,
    order: number,
    write: NodeWriter<Item>,
  ): void => {
    const index = item.parent ? graph.indexOf(item.parent) : -1;
    const parent = (depths.get(index) ?? Infinity) < LIMITS.nesting ? nodes[index] : null;
    (parent ?? top).addChild(write(gltf, parent ? item : posed, order));
  };
  const posed = poseScene(scene);
  for (const [i, light] of scene.lights.entries()) if (light.enabled) attach(light, posed.lights[i], i, lightNode);
  attach(scene.camera, posed.camera, 0, cameraNode);
  for (const [i, camera] of scene.cameras.entries()) attach(camera, posed.cameras[i], i + 1, cameraNode);

  const omitted = gltfOmissions(scene, gltf, chainsCut);
  const { settings, fog, notes } = scene;
  top.setExtras({ shadowscope: { settings, fog, ...(notes && { notes }), omitted } });
  return { content: await new WebIO().registerExtensions(ALL_EXTENSIONS).writeBinary(gltf), omitted };
}

/** Entities with the same mesh and materials share a glTF mesh, and those with the same mesh share its accessors. */
function meshWriter(gltf: Document, scene: Scene): (entity: Entity, mesh: Mesh) => GltfMesh {
  const writeMaterial = materialWriter(gltf, scene.assets);
  const accessor = (
    type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4',
    array: Float32Array | Uint32Array | Uint8Array,
  ): Accessor => gltf.createAccessor().setType(type).setArray(array.slice()).setBuffer(buffer(0));
  // A GLB with no geometry may not have an empty buffer.
  const buffer = once(() => gltf.createBuffer());
  const geometryOf = once((mesh: Mesh) => {
    const normals = new Float32Array(mesh.normals.length);
    for (let at = 0; at < normals.length; at += 3)
      normals.set(normalized([mesh.normals[at], mesh.normals[at + 1], mesh.normals[at + 2]]), at);
    const uv0 = accessor('VEC2', mesh.uv0 ?? new Float32Array((normals.length / 3) * 2));
    return {
      attributes: {
        POSITION: accessor('VEC3', mesh.positions),
        NORMAL: accessor('VEC3', normals),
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

  return (entity, mesh) => {
    const { attributes, parts, variants } = geometryOf(mesh);
    const materials = parts.map((_, part) => writeMaterial(partMaterial(entity, part)));
    const key = materials.map(numberOf).join();
    const known = variants.get(key);
    if (known) return known;
    const written = gltf.createMesh(displayName(entity));
    parts.forEach((indices, part) => {
      if (!indices) return;
      const primitive = gltf.createPrimitive().setIndices(indices).setMaterial(materials[part]);
      for (const [semantic, values] of Object.entries(attributes)) if (values) primitive.setAttribute(semantic, values);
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

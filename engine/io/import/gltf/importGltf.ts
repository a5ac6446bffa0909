import type { Material as GltfMaterial, Mesh, Node, Skin } from '@gltf-transform/core';
import type { InstancedMesh, Light, Visibility } from '@gltf-transform/extensions';
import { Matrix4 } from 'three';
import { InputError } from '../../../scene/inputError.ts';
import type { Material } from '../../../scene/material.ts';
import type { Entity } from '../../../scene/schema.ts';
import { checkLimit } from '../../limits.ts';
import type { Drawn, ModelBuilder, ModelFile, Part } from '../builder.ts';
import { type Transform, toCoordinate, toTransform } from '../values.ts';
import { Animations, type NodeIds } from './animations.ts';
import { addCamera, addLight } from './attachments.ts';
import { damaged } from './container.ts';
import { type GltfDocument, readDocument } from './document.ts';
import { EXTRAS, readExtras } from './extras.ts';
import { convertMaterial, DEFAULT_MATERIAL } from './materials.ts';
import { influencesOf, inverseBindsOf, morphsOf, primitiveSurface, valuesOf } from './surfaces.ts';

export async function importGltf(file: ModelFile, builder: ModelBuilder): Promise<void> {
  try {
    await new NodeConverter(file, await readDocument(file, builder), builder).convertScene();
  } catch (error) {
    // The reader does not validate its input, so a malformed file can make it throw any error.
    throw error instanceof InputError ? error : damaged(file, (error as Error).message);
  }
}

class NodeConverter {
  private readonly file: ModelFile;
  private readonly gltf: GltfDocument;
  private readonly builder: ModelBuilder;
  private readonly joints: Set<Node>;
  private readonly animations: Animations;
  private readonly nodeCount: number;
  private readonly meshes = new Map<Mesh, Map<Skin | null, Drawn[]>>();
  private readonly ids = new Map<Node, NodeIds>();
  private readonly skins = new Map<string, Skin>();
  private readonly materials = new Map<GltfMaterial | null, Material>([[null, DEFAULT_MATERIAL]]);
  private visited = 0;

  constructor(file: ModelFile, gltf: GltfDocument, builder: ModelBuilder) {
    const root = gltf.document.getRoot();
    this.file = file;
    this.gltf = gltf;
    this.builder = builder;
    this.joints = new Set(root.listSkins().flatMap((skin) => skin.listJoints()));
    this.animations = new Animations(gltf);
    this.nodeCount = root.listNodes().length;
  }

  async convertScene(): Promise<void> {
    const root = this.gltf.document.getRoot();
    const scene = root.getDefaultScene() ?? root.listScenes().at(0);
    this.builder.saved = scene && readExtras(EXTRAS.scene, scene, this.builder);
    const nodes = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
    for (const node of nodes) await this.convertNode(node, null, true);
    for (const [id, skin] of this.skins)
      this.builder.setJoints(
        id,
        skin.listJoints().map((joint) => this.jointId(joint)),
      );
    this.animations.addClips(this.builder, this.ids);
  }

  private async convertNode(node: Node, parent: string | null, parentShown: boolean): Promise<void> {
    const { builder } = this;
    this.file.report('Building meshes and textures', 0.3 + (0.65 * this.visited++) / this.nodeCount);
    const mesh = node.getMesh();
    const [skin, morphWeights] = [node.getSkin(), this.morphWeights(node)];
    const built = mesh ? await this.convertMesh(mesh, skin, morphWeights.length > 0) : {};
    const drawn = built.mesh && morphWeights.length > 0 ? { ...built, morphWeights } : built;
    const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    const visible = node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() !== false;
    // Before the entity, so that a light gets the plain form of its id.
    const light = node.getExtension<Light>('KHR_lights_punctual');
    const camera = node.getCamera();
    // A node that holds nothing else, and never moves, becomes the light or camera itself. Any other is its parent.
    const moves = this.animations.needsEntity(node) || this.joints.has(node);
    const alone = !drawn.mesh && node.listChildren().length === 0 && !moves;
    const matrix = alone ? node.getMatrix() : new Matrix4().elements;
    const lamp = light && addLight(builder, node, light, matrix, parentShown && visible);
    const attached = [lamp, camera && addCamera(builder, node, camera, matrix)];

    const name = String(node.getName() || (mesh?.getName() ?? ''));
    const transform = toTransform(node.getTranslation(), node.getRotation(), node.getScale());
    const entitiesBefore = builder.entities.length;
    // A light's or a camera's node has extras of its own kind.
    const { id: _, ...flags } = (light || camera ? undefined : readExtras(EXTRAS.entity, node, builder)) ?? {};
    const id = builder.addEntity({ name, parent, visible, ...transform, ...flags, ...(instances ? {} : drawn) });
    const drawers = !drawn.mesh ? [] : instances ? this.addInstances(instances, drawn, name || 'Instance', id) : [id];
    if (skin && drawn.mesh && !instances) this.skins.set(id, skin);
    this.ids.set(node, { entity: id, light: lamp?.id, meshes: morphWeights.length > 0 ? drawers : [] });
    for (const item of attached) if (item) item.parent = alone ? parent : id;
    if (alone && (light || camera)) builder.entities.length = entitiesBefore;

    for (const child of node.listChildren()) await this.convertNode(child, id, parentShown && visible);
  }

  /** One for each of the mesh's morph targets, or none if the node never shows them. */
  private morphWeights(node: Node): number[] {
    const mesh = node.getMesh();
    const count = mesh?.listPrimitives().reduce((most, each) => Math.max(most, each.listTargets().length), 0) ?? 0;
    const given = node.getWeights().length > 0 ? node.getWeights() : (mesh?.getWeights() ?? []);
    const weights = Array.from({ length: count }, (_, target) => toCoordinate(given[target]));
    return this.animations.morphs(node) || weights.some((weight) => weight !== 0) ? weights : [];
  }

  /** A joint that lies outside the scene still pulls its vertices, from where it rests. */
  private jointId(joint: Node): string {
    const transform = (): Transform =>
      toTransform(joint.getWorldTranslation(), joint.getWorldRotation(), joint.getWorldScale());
    const entity =
      this.ids.get(joint)?.entity ?? this.builder.addEntity({ name: String(joint.getName()), ...transform() });
    if (!this.ids.has(joint)) this.ids.set(joint, { entity, meshes: [] });
    return entity;
  }

  /** Returns their ids. */
  private addInstances(instances: InstancedMesh, drawn: Partial<Entity>, name: string, parent: string): string[] {
    const count = instances.listAttributes().at(0)?.getCount() ?? 0;
    checkLimit('entities', count, 'The model');
    const reader = (semantic: string, absent: number[]): ((index: number) => number[]) => {
      const values = valuesOf(instances.getAttribute(semantic));
      return (index) => absent.map((value, i) => values?.[index * absent.length + i] ?? value);
    };
    const position = reader('TRANSLATION', [0, 0, 0]);
    const rotation = reader('ROTATION', [0, 0, 0, 1]);
    const scale = reader('SCALE', [1, 1, 1]);
    return Array.from({ length: count }, (_, i) =>
      this.builder.addEntity({
        name: `${name} ${i + 1}`,
        parent,
        ...drawn,
        ...toTransform(position(i), rotation(i), scale(i)),
      }),
    );
  }

  /** Nodes share a mesh if they deform it alike. */
  private async convertMesh(mesh: Mesh, skin: Skin | null, morphed: boolean): Promise<Drawn> {
    const variants = this.meshes.get(mesh) ?? new Map<Skin | null, Drawn[]>();
    const built = variants.get(skin) ?? [];
    this.meshes.set(mesh, variants.set(skin, built));
    built[Number(morphed)] ??= await this.buildMesh(mesh, skin, morphed);
    return built[Number(morphed)];
  }

  private async buildMesh(mesh: Mesh, skin: Skin | null, morphed: boolean): Promise<Drawn> {
    const parts: Part[] = [];
    let triangles = 0;
    for (const primitive of mesh.listPrimitives()) {
      const surface = primitiveSurface(primitive);
      if (!surface) {
        this.builder.warn('Left out points and lines: only triangles cast shadows.');
        continue;
      }
      triangles += surface.indices.length / 3;
      checkLimit('triangles', triangles, 'The model');
      const vertices = {
        ...surface.vertices,
        influences: skin ? influencesOf(primitive) : undefined,
        morphs: morphed ? morphsOf(primitive) : undefined,
      };
      parts.push({ ...surface, vertices, material: await this.materialOf(primitive.getMaterial()) });
    }
    return this.builder.addMesh(String(mesh.getName()), parts, skin ? inverseBindsOf(skin) : undefined);
  }

  private async materialOf(source: GltfMaterial | null): Promise<Material> {
    if (source && !this.materials.has(source))
      this.materials.set(source, await convertMaterial(source, this.gltf, this.builder));
    return this.materials.get(source) ?? DEFAULT_MATERIAL;
  }
}

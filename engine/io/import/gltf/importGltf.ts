import type { Material as GltfMaterial, Mesh, Node } from '@gltf-transform/core';
import type { InstancedMesh, Light, Visibility } from '@gltf-transform/extensions';
import { Matrix4 } from 'three';
import { InputError } from '../../../scene/inputError.ts';
import type { Material } from '../../../scene/material.ts';
import { checkLimit, Tally } from '../../limits.ts';
import type { Drawn, ModelBuilder, ModelFile, Part } from '../builder.ts';
import { toTransform } from '../values.ts';
import { addCamera, addLight } from './attachments.ts';
import { damaged } from './container.ts';
import { type GltfDocument, readDocument } from './document.ts';
import { EXTRAS, readExtras } from './extras.ts';
import { convertMaterial, DEFAULT_MATERIAL } from './materials.ts';
import { jointMatrices, poseVertices, primitiveSurface, valuesOf } from './surfaces.ts';

export async function importGltf(file: ModelFile, builder: ModelBuilder): Promise<void> {
  try {
    await new NodeConverter(file, await readDocument(file, builder), builder).convertScene();
  } catch (error) {
    // The reader does not validate its input, so a malformed file can make it throw any error.
    throw error instanceof InputError ? error : damaged(file, (error as Error).message);
  }
}

/** What a node's subtree contains. `content` is a mesh, a light or a camera, and a `rig` is joints with none of those. */
type Holding = 'content' | 'rig' | 'nothing';

class NodeConverter {
  private readonly file: ModelFile;
  private readonly gltf: GltfDocument;
  private readonly builder: ModelBuilder;
  private readonly joints: Set<Node>;
  private readonly nodeCount: number;
  private readonly meshes = new Map<Mesh, Drawn>();
  private readonly materials = new Map<GltfMaterial | null, Material>([[null, DEFAULT_MATERIAL]]);
  /** Each node with a skin has its own copy of its mesh. */
  private readonly posed = new Tally();
  private visited = 0;

  constructor(file: ModelFile, gltf: GltfDocument, builder: ModelBuilder) {
    const root = gltf.document.getRoot();
    this.file = file;
    this.gltf = gltf;
    this.builder = builder;
    this.joints = new Set(root.listSkins().flatMap((skin) => skin.listJoints()));
    this.nodeCount = root.listNodes().length;
  }

  async convertScene(): Promise<void> {
    const root = this.gltf.document.getRoot();
    const scene = root.getDefaultScene() ?? root.listScenes().at(0);
    this.builder.saved = scene && readExtras(EXTRAS.scene, scene, this.builder);
    const nodes = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
    for (const node of nodes) await this.convertNode(node, null, true);
  }

  private async convertNode(node: Node, parent: string | null, parentShown: boolean): Promise<Holding> {
    const { builder } = this;
    this.file.report('Building meshes and textures', 0.3 + (0.65 * this.visited++) / this.nodeCount);
    const mesh = node.getMesh();
    const drawn = mesh ? await this.convertMesh(mesh, node) : {};
    const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
    const visible = node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() !== false;
    // Before the entity, so that a light gets the plain form of its id.
    const light = node.getExtension<Light>('KHR_lights_punctual');
    const camera = node.getCamera();
    // A node that holds nothing else becomes the light or camera itself. Any other is its parent.
    const alone = !drawn.mesh && node.listChildren().length === 0;
    const matrix = alone ? node.getMatrix() : new Matrix4().elements;
    const attached = [
      light && addLight(builder, node, light, matrix, parentShown && visible),
      camera && addCamera(builder, node, camera, matrix),
    ];

    const name = String(node.getName() || (mesh?.getName() ?? ''));
    const transform = toTransform(node.getTranslation(), node.getRotation(), node.getScale());
    const entitiesBefore = builder.entities.length;
    // A light's or a camera's node has extras of its own kind.
    const { id: _, ...flags } = (light || camera ? undefined : readExtras(EXTRAS.entity, node, builder)) ?? {};
    const id = builder.addEntity({ name, parent, visible, ...transform, ...flags, ...(instances ? {} : drawn) });
    if (instances && drawn.mesh) this.addInstances(instances, drawn, name || 'Instance', id);
    for (const item of attached) if (item) item.parent = alone ? parent : id;
    if (alone && (light || camera)) builder.entities.length = entitiesBefore;

    const held = new Set<Holding>([
      drawn.mesh || light || camera ? 'content' : this.joints.has(node) ? 'rig' : 'nothing',
    ]);
    for (const child of node.listChildren()) held.add(await this.convertNode(child, id, parentShown && visible));
    if (held.has('content')) return 'content';
    if (!held.has('rig')) return 'nothing';
    // Imported as groups, these nodes would have no effect.
    builder.entities.length = entitiesBefore;
    return 'rig';
  }

  private addInstances(instances: InstancedMesh, drawn: Drawn, name: string, parent: string): void {
    const count = instances.listAttributes().at(0)?.getCount() ?? 0;
    checkLimit('entities', count, 'The model');
    const reader = (semantic: string, absent: number[]): ((index: number) => number[]) => {
      const values = valuesOf(instances.getAttribute(semantic));
      return (index) => absent.map((value, i) => values?.[index * absent.length + i] ?? value);
    };
    const position = reader('TRANSLATION', [0, 0, 0]);
    const rotation = reader('ROTATION', [0, 0, 0, 1]);
    const scale = reader('SCALE', [1, 1, 1]);
    for (let i = 0; i < count; i++) {
      this.builder.addEntity({
        name: `${name} ${i + 1}`,
        parent,
        ...drawn,
        ...toTransform(position(i), rotation(i), scale(i)),
      });
    }
  }

  /** Nodes share a mesh, unless a skin poses it for one of them. */
  private async convertMesh(mesh: Mesh, node: Node): Promise<Drawn> {
    const skin = node.getSkin();
    if (skin) return this.buildMesh(mesh, jointMatrices(skin, node));
    const drawn = this.meshes.get(mesh) ?? (await this.buildMesh(mesh));
    this.meshes.set(mesh, drawn);
    return drawn;
  }

  private async buildMesh(mesh: Mesh, joints?: Matrix4[]): Promise<Drawn> {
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
      if (joints) this.posed.add('vertices', surface.vertices.positions.length / 3);
      const vertices = joints ? poseVertices(surface.vertices, primitive, joints) : surface.vertices;
      parts.push({ ...surface, vertices, material: await this.materialOf(primitive.getMaterial()) });
    }
    return this.builder.addMesh(String(mesh.getName()), parts);
  }

  private async materialOf(source: GltfMaterial | null): Promise<Material> {
    if (source && !this.materials.has(source))
      this.materials.set(source, await convertMaterial(source, this.gltf, this.builder));
    return this.materials.get(source) ?? DEFAULT_MATERIAL;
  }
}

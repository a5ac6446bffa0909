import { Matrix4 } from 'three';
import type { Material } from '../../../scene/material.ts';
import type { Entity } from '../../../scene/schema.ts';
import { fileName } from '../../folder.ts';
import { checkLimit } from '../../limits.ts';
import type { ModelBuilder, ModelFile, Part } from '../builder.ts';
import { type Transform, toCoordinate, toTransform } from '../values.ts';
import { addCamera, addLight, intensityScale } from './attachments.ts';
import { addClips, type Converted } from './clips.ts';
import {
  blendChannels,
  type FbxSkin,
  MOVED_SKIN_WARNING,
  readMorphs,
  readSkin,
  restPercent,
  shapeWeights,
} from './deformers.ts';
import { MaterialConverter, PLAIN } from './materials.ts';
import { connectObjects, type FbxDocument, type FbxObject } from './objects.ts';
import { readRecords } from './records.ts';
import { readSurfaces } from './surfaces.ts';
import {
  atRest,
  axesPlacement,
  geometricPlacement,
  matrixOf,
  needsShear,
  type Placement,
  placementOf,
  SHEAR_WARNING,
} from './transforms.ts';

// three.js's FBXLoader is not used because it changes shadows: it drops the cast flags, aims lights and cameras along the
// wrong axes, doubles spot cones, and poses many skins, blend shapes and pivots differently from the programs that wrote them.

export async function importFbx(file: ModelFile, builder: ModelBuilder): Promise<void> {
  file.report('Reading the FBX file', 0.1);
  const document = connectObjects(readRecords(file.bytes, fileName(file.path)));
  const centimetres = document.settings.number('UnitScaleFactor');
  if (centimetres >= 1e-4 && centimetres <= 1e8) builder.metresPerUnit = Number((centimetres / 100).toPrecision(6));

  const converter = new NodeConverter(file, builder, document);
  const axes = axesPlacement(document.settings);
  await converter.convertChildren(
    document.root,
    axes ? builder.addEntity({ name: 'Axes', ...transformOf(axes) }) : null,
    1,
  );
  converter.bindSkins();
  file.report('Sampling the animation', 0.9);
  addClips(builder, document, converter.nodes);
}

const transformOf = ({ position, rotation, scale }: Placement): Transform =>
  toTransform(position.toArray(), rotation.toArray(), scale.toArray());

interface ConvertedMesh {
  fields: Partial<Entity>;
  /** The material slot of each of its parts. */
  slots: number[];
  skin?: FbxSkin;
}

class NodeConverter {
  readonly nodes = new Map<FbxObject, Converted>();
  private readonly file: ModelFile;
  private readonly builder: ModelBuilder;
  private readonly materials: MaterialConverter;
  private readonly nodeCount: number;
  private readonly meshes = new Map<FbxObject, ConvertedMesh>();
  private readonly skins = new Map<string, FbxSkin>();

  constructor(file: ModelFile, builder: ModelBuilder, { objects }: FbxDocument) {
    this.file = file;
    this.builder = builder;
    this.materials = new MaterialConverter(file, builder, objects);
    this.nodeCount = objects.filter(({ kind }) => kind === 'Model').length;
  }

  async convertChildren({ children }: FbxObject, parent: string | null, depth: number): Promise<void> {
    for (const { object, property } of children) {
      // A node that is connected twice, or to itself, is placed once.
      if (object.kind !== 'Model' || property || this.nodes.has(object)) continue;
      checkLimit('nesting', depth, 'The model');
      this.file.report('Building meshes and textures', 0.3 + (0.6 * this.nodes.size) / this.nodeCount);
      const converted = await this.convertNode(object, parent);
      this.nodes.set(object, converted);
      await this.convertChildren(object, converted.id, depth + 1);
    }
  }

  bindSkins(): void {
    for (const [id, { joints }] of this.skins)
      this.builder.setJoints(
        id,
        joints.map((joint) => (joint && this.nodes.get(joint)?.id) ?? id),
      );
  }

  private async convertNode(node: FbxObject, parent: string | null): Promise<Converted> {
    const { builder } = this;
    const { name } = node;
    if (needsShear(node, atRest)) builder.warn(SHEAR_WARNING);
    // Before the entity, so that a light gets the plain form of its id.
    const [light] = node
      .list('NodeAttribute', 'Light')
      .slice(0, 1)
      .map((source) => addLight(builder, source, name));
    const geometric = geometricPlacement(node);
    const { fields, skin } = await this.meshOf(node, geometric);
    // A skin takes the geometric transform into its bind matrices. Any other mesh that has one is a child of its node.
    const apart = fields.mesh && !skin ? geometric : undefined;
    // In FBX, hiding a node does not always hide its children.
    const visible = node.number('Visibility', 1) > 0 || node.list('Model').length > 0;
    const id = builder.addEntity({
      name,
      parent,
      visible,
      ...transformOf(placementOf(node, atRest)),
      ...(!apart && fields),
    });
    const meshId = apart
      ? builder.addEntity({ name: `${name} mesh`, parent: id, ...transformOf(apart), ...fields })
      : id;
    if (skin && fields.mesh) this.skins.set(id, skin);
    if (light) light.parent = id;
    for (const source of node.list('NodeAttribute', 'Camera').slice(0, 1)) addCamera(builder, source, name, id);
    return {
      id,
      meshId: fields.mesh ? meshId : undefined,
      // Joints that hang from the mesh take it along.
      heldByJoints: !!skin && node.list('Model').length === 0,
      light: light && { id: light.id, scale: intensityScale(light.type, builder.metresPerUnit) },
    };
  }

  /** Nodes share a geometry's mesh, each with its own materials. */
  private async meshOf(node: FbxObject, geometric: Placement | undefined): Promise<Omit<ConvertedMesh, 'slots'>> {
    const [geometry] = node.list('Geometry', 'Mesh');
    if (!geometry) {
      if (node.list('Geometry').length > 0) this.builder.warn('Left out NURBS and curves: only polygons are read.');
      return { fields: {} };
    }
    const known = this.meshes.get(geometry);
    if (known?.skin) this.builder.warn(MOVED_SKIN_WARNING);
    const mesh = known && !(known.skin && geometric) ? known : this.buildMesh(geometry, node.name, geometric);
    if (!(mesh.skin && geometric)) this.meshes.set(geometry, mesh);
    if (!mesh.fields.mesh) return mesh;
    const sources = node.list('Material');
    const materials: Material[] = [];
    for (const slot of mesh.slots) materials.push(await this.materials.convert(sources[slot] ?? sources[0]));
    const [material, ...extraMaterials] = materials;
    return { ...mesh, fields: { ...mesh.fields, material, extraMaterials } };
  }

  private buildMesh(geometry: FbxObject, name: string, geometric: Placement | undefined): ConvertedMesh {
    const { builder } = this;
    if (geometry.list('Deformer', 'VertexCacheDeformer').length > 0)
      builder.warn('Left out vertex caches: their meshes stand still.');
    const { vertices: plain, points, slots } = readSurfaces(geometry.record);
    const skin = readSkin(geometry, points, geometric ? matrixOf(geometric) : new Matrix4(), builder);
    const vertices = { ...plain, influences: skin?.influences, morphs: readMorphs(geometry, points) };
    // The builder drops parts with no sound triangle, so each part's slot goes through it in a material of its own.
    const parts = new Map<Material, number>();
    const surfaces = [...slots].map(([slot, { values, length }]): Part => {
      const material = { ...PLAIN };
      parts.set(material, slot);
      return { vertices, indices: values.subarray(0, length), material };
    });
    const {
      mesh,
      material,
      extraMaterials = [],
    } = builder.addMesh(geometry.name || name, surfaces, skin?.inverseBinds);
    if (!mesh || !material) return { fields: {}, slots: [] };
    const fields = {
      mesh,
      morphWeights: blendChannels(geometry).flatMap((channel) =>
        shapeWeights(channel, restPercent(channel)).map((weight) => toCoordinate(weight)),
      ),
      castShadows: geometry.number('Casts Shadows', 1) !== 0,
      receiveShadows: geometry.number('Receive Shadows', 1) !== 0,
    };
    return { fields, skin, slots: [material, ...extraMaterials].map((each) => parts.get(each) ?? 0) };
  }
}

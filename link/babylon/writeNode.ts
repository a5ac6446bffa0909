import { type Edit, type Editors, isClose } from '../edits.ts';
import type { Transform } from '../protocol.ts';
import { alphaModeOf, colorKey, gammaOf } from './material.ts';
import { worldSign } from './space.ts';
import { hasGeometry, type Survey } from './survey.ts';
import { exported, type Material, type Matrix, type Mesh, type Node } from './types.ts';
import { generatorPath } from './writeGenerator.ts';
import { setEnabled, setValues } from './writeLight.ts';

const [BILINEAR, TRILINEAR] = [2, 3];
/** By `transparencyMode`. */
const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'ALPHATEST', blend: 'ALPHABLEND' };

/** The transform, in the page's space. `outer` and `inner` are −1 where the parent's or its own space is mirrored. */
function unmirrored({ position, quaternion, scale }: Transform, outer: number, inner: number): number[][] {
  const times = (values: number[], ...signs: number[]): number[] => values.map((v, i) => v * (signs[i] ?? 1) + 0);
  return [times(position, outer), times(quaternion, 1, outer, outer), times(scale, outer * inner)];
}

function place(edit: Edit, survey: Survey, node: Mesh, transform: Transform): void {
  const { parent } = node;
  // These put something between a node's position and its parent's space.
  if (!node.scaling || node.billboardMode || parent?.getClassName() === 'Bone' || !node.getPivotMatrix().isIdentity())
    return;
  const outer = parent ? survey.signOf(parent) : worldSign(survey.scene);
  const [position, [x, y, z, w], scaling] = unmirrored(transform, outer, survey.signOf(node));
  const turn = node.absoluteRotationQuaternion.clone().set(x, y, z, w);
  const now = node.rotationQuaternion ?? node.rotation.toQuaternion();
  if (Math.abs(now.x * x + now.y * y + now.z * z + now.w * w) < 1 - 1e-10) {
    // A node with a quaternion ignores `rotation`, which the page may be animating.
    if (node.rotationQuaternion) setValues(edit, now, 'this.rotationQuaternion', [x, y, z, w]);
    else setValues(edit, node.rotation, 'this.rotation', turn.toEulerAngles().asArray());
  }
  if (!isClose(node.scaling.asArray(), scaling)) setValues(edit, node.scaling, 'this.scaling', scaling);
  if (!isClose(node.position.asArray(), position) || edit.steps.length === 0)
    setValues(edit, node.position, 'this.position', position);
  if (node.isWorldMatrixFrozen) edit.call('this.freezeWorldMatrix', () => node.freezeWorldMatrix(), [], []);
  node.computeWorldMatrix(true);
}

function placeThinInstance(edit: Edit, survey: Survey, mesh: Mesh, index: number, transform: Transform): void {
  const sign = survey.signOf(mesh);
  const [position, [x, y, z, w], scaling] = unmirrored(transform, sign, sign);
  const matrix = mesh.getWorldMatrix().clone();
  const vector = (values: number[]): Mesh['position'] => mesh.position.clone().fromArray(values);
  (matrix.constructor as typeof Matrix).ComposeToRef(
    vector(scaling),
    mesh.absoluteRotationQuaternion.clone().set(x, y, z, w),
    vector(position),
    matrix,
  );
  mesh.thinInstanceSetMatrixAt(index, matrix);
  const numbers = Array.from(matrix.m, (value) => Number(value.toPrecision(7))).join(', ');
  const name = `${exported('Matrix')}.FromArray([${numbers}])`;
  edit.steps.push({ path: 'this.thinInstanceSetMatrixAt', args: [index, { name }] });
}

function setCasting(edit: Edit, { generators }: Survey, mesh: Mesh, casts: boolean): void {
  for (const generator of generators) {
    const map = generator.getShadowMap();
    if (!map?.renderList || Reflect.get<object, string>(map, 'renderListPredicate')) continue;
    const list = (isIn: boolean): void => {
      if (isIn) generator.addShadowCaster(mesh, false);
      // A page may have pushed a mesh more than once.
      else while (generator.getShadowMap()?.renderList?.includes(mesh)) generator.removeShadowCaster(mesh, false);
    };
    const before = map.renderList.includes(mesh);
    list(casts);
    edit.onRestore(() => list(before));
    const path = generatorPath(generator);
    edit.steps.push({ path: `${path}.${casts ? 'add' : 'remove'}ShadowCaster`, args: [{ name: 'this' }, false] });
  }
}

/** An instance has the materials and the receiveShadows of its source. */
export const sourcePath = (mesh: Mesh): string => (mesh.sourceMesh ? 'this.sourceMesh' : 'this');

/** `index` is a thin instance's, or −1. */
export function nodeEditors(edit: Edit, survey: Survey, node: Node, index: number): Editors {
  const mesh = node as Mesh;
  return {
    transform: (value) =>
      index < 0
        ? place(edit, survey, mesh, value as Transform)
        : placeThinInstance(edit, survey, mesh, index, value as Transform),
    visible(value) {
      if (index >= 0) return;
      if (value && hasGeometry(node) && !node.isVisible) edit.assign(node, 'this.isVisible', true);
      if (node.isEnabled(false) !== value || edit.steps.length === 0) setEnabled(edit, node, !!value);
    },
    ...(hasGeometry(node) && {
      castShadows: (value) => setCasting(edit, survey, mesh, !!value),
      receiveShadows: (value) => edit.assign(mesh.sourceMesh ?? mesh, `${sourcePath(mesh)}.receiveShadows`, !!value),
    }),
  };
}

export function materialPath(mesh: Mesh, part: number): string {
  const isOneOfMany = mesh.material?.getClassName() === 'MultiMaterial';
  if (!mesh.material) return 'scene.defaultMaterial';
  return `this.material${isOneOfMany ? `.subMaterials[${mesh.subMeshes[part].materialIndex}]` : ''}`;
}

export function materialEditors(edit: Edit, mesh: Mesh, material: Material, path: string): Editors {
  const key = colorKey(material);
  const color = key && material[key];
  return {
    color(value) {
      const encoded = (value as number[]).map((channel) => channel ** (1 / gammaOf(material)));
      if (color) setValues(edit, color, `${path}.${key}`, encoded);
    },
    opacity: (value) => alphaModeOf(material, mesh) === 'blend' && edit.assign(material, `${path}.alpha`, value),
    alphaCutoff: (value) => 'alphaCutOff' in material && edit.assign(material, `${path}.alphaCutOff`, value),
    alphaMode(value) {
      const mode = Object.keys(ALPHA_MODES).indexOf(value as string);
      const code = exported(`Material.MATERIAL_${Object.values(ALPHA_MODES)[mode]}`);
      if (mode >= 0) edit.assign(material, `${path}.transparencyMode`, mode, code);
    },
    'layers.0.mipmapFilter'(value) {
      const texture = material.getAlphaTestTexture();
      const modes = [value === 'none' ? BILINEAR : TRILINEAR];
      const setter = `${path}.getAlphaTestTexture().updateSamplingMode`;
      if (texture) edit.call(setter, (mode) => texture.updateSamplingMode(mode), modes, [texture.samplingMode]);
    },
    twoSided: (value) => edit.assign(material, `${path}.backFaceCulling`, !value),
  };
}

import type { Camera, Matrix4 } from 'three';
import { assign, call, plain, type Setter, type Setters, setKnown } from '../properties.ts';
import type { Step, Transform, Write } from '../protocol.ts';
import type { Subject } from '../stage.ts';
import { partMaterials } from './read.ts';
import {
  type Drawn,
  forEachMaterial,
  type Light,
  type Material,
  type Mesh,
  type Node,
  SHADOW_TYPE_NAMES,
  SHADOW_TYPES,
  SIDE_NAMES,
  SIDES,
} from './types.ts';
import { dropMap, writeLight } from './writeLight.ts';

const LINEAR_FILTER = 1006;
const LINEAR_MIPMAP_FILTER = 1008;

export function recompileMaterials({ scene }: Drawn): void {
  forEachMaterial(scene, (material) => {
    material.needsUpdate = true;
  });
}

const SETTINGS: Setters<Drawn> = {
  'three.type'(drawn, value) {
    const type = SHADOW_TYPES.indexOf(value as 'pcf');
    if (!drawn.renderer || type < 0) return null;
    recompileMaterials(drawn);
    drawn.scene.traverse((node) => (node as Light).shadow && dropMap(drawn, node as Light));
    return [assign(drawn.renderer, 'renderer.shadowMap.type', type, `THREE.${SHADOW_TYPE_NAMES[type]}`)];
  },
};

const lens =
  (name: string): Setter<Camera> =>
  (camera, value) =>
    'isPerspectiveCamera' in camera
      ? [assign(camera, `this.${name}`, value), call(camera, 'this.updateProjectionMatrix')]
      : null;

const CAMERA: Setters<Camera> = { near: lens('near'), far: lens('far'), fov: lens('fov') };

function place(node: Node, { position, rotation, scale }: Transform): Step[] {
  const differs = (now: number[], wanted: number[]): boolean =>
    wanted.some((value, i) => Math.abs(value - now[i]) > 1e-6);
  if (!node.matrixAutoUpdate) node.matrix.decompose(node.position, node.quaternion, node.scale);
  const turn = node.quaternion
    .clone()
    .setFromEuler(node.rotation.clone().set(rotation[0], rotation[1], rotation[2], 'XYZ'));
  const { x, y, z } = node.rotation.clone().setFromQuaternion(turn);
  const steps = [
    ...(differs(node.position.toArray(), position) ? [call(node, 'this.position.set', ...position)] : []),
    ...(Math.abs(turn.dot(node.quaternion)) < 1 - 1e-10 ? [call(node, 'this.rotation.set', x, y, z)] : []),
    ...(differs(node.scale.toArray(), scale) ? [call(node, 'this.scale.set', ...scale)] : []),
    ...(node.matrixAutoUpdate ? [] : [call(node, 'this.updateMatrix')]),
  ];
  node.updateMatrixWorld(true);
  return steps;
}

function placeInstance(mesh: Node, index: number, { position, quaternion, scale }: Transform): Step[] {
  const vector = (values: number[]): Node['position'] => mesh.position.clone().fromArray(values);
  const matrix = mesh.matrix
    .clone()
    .compose(vector(position), mesh.quaternion.clone().fromArray(quaternion), vector(scale));
  const owner = mesh as Node & {
    setMatrixAt(index: number, matrix: Matrix4): void;
    instanceMatrix?: { needsUpdate: boolean };
  };
  owner.setMatrixAt(index, matrix);
  // The bounds are worked out again before the next test for culling.
  Object.assign(owner, { boundingSphere: null });
  const numbers = matrix.elements.map((value) => Number(value.toPrecision(7))).join(', ');
  return [
    { path: 'this.setMatrixAt', args: [index, { name: `new THREE.Matrix4().fromArray([${numbers}])` }] },
    ...(owner.instanceMatrix ? [assign(owner, 'this.instanceMatrix.needsUpdate', true)] : []),
  ];
}

const NODE: Setters<Node> = {
  visible: plain('this.visible'),
  castShadows: plain('this.castShadow'),
  receiveShadows: plain('this.receiveShadow'),
  transform: (node, value) => place(node, value as Transform),
};

const mipmaps: Setter<Material> = (material, value) => {
  if (!material.map) return null;
  const [filter, name] =
    value === 'none' ? [LINEAR_FILTER, 'LinearFilter'] : [LINEAR_MIPMAP_FILTER, 'LinearMipmapLinearFilter'];
  material.map.needsUpdate = true;
  return [assign(material, 'this.map.minFilter', filter, `THREE.${name}`)];
};

/** The side that each material had before it was made two-sided. */
const singleSides = new WeakMap<Material, number>();

const MATERIAL: Setters<Material> = {
  color: (material, value) => (material.color ? [call(material, 'this.color.setRGB', ...(value as number[]))] : null),
  opacity: plain('this.opacity'),
  alphaCutoff: (material, value) => (material.alphaTest > 0 ? [assign(material, 'this.alphaTest', value)] : null),
  alphaMode(material, value) {
    const alphaTest = assign(material, 'this.alphaTest', value === 'mask' ? 0.5 : 0);
    return value === 'mask' ? [alphaTest] : [alphaTest, assign(material, 'this.transparent', value === 'blend')];
  },
  twoSided(material, value) {
    if (material.side !== 2) singleSides.set(material, material.side);
    const side = value ? 2 : (singleSides.get(material) ?? 0);
    return [assign(material, 'this.side', side, SIDE_NAMES[side])];
  },
  shadowSide(material, value) {
    const shown = SIDES.indexOf(value as 'both');
    const side = material.side === 1 && (shown === 0 || shown === 1) ? 1 - shown : shown;
    return [assign(material, 'this.shadowSide', side < 0 ? null : side, SIDE_NAMES[side])];
  },
  'maps.baseColor.mipmapFilter': mipmaps,
  'layers.0.mipmapFilter': mipmaps,
};

function writeMaterial(mesh: Mesh, { part = 0, property, value }: Write): Step[] | null {
  const material = mesh.isMesh ? partMaterials(mesh)[part] : undefined;
  const steps = material && setKnown(MATERIAL, material, property, value);
  if (!material || !steps) return null;
  material.needsUpdate = true;
  const root = Array.isArray(mesh.material) ? `this.material[${mesh.material.indexOf(material)}]` : 'this.material';
  return steps.map((step) => ({ ...step, path: step.path.replace('this', root) }));
}

export function writeThree(drawn: Drawn, write: Write, { owner, index }: Subject): Step[] | null {
  const { target, property, value } = write;
  if (drawn.renderer) drawn.renderer.shadowMap.needsUpdate = true;
  if (target === 'settings') return setKnown(SETTINGS, drawn, property, value);
  if (target === 'camera') return drawn.camera ? setKnown(CAMERA, drawn.camera, property, value) : null;
  if (!owner) return null;
  if (target === 'light') return writeLight(drawn, owner as Light, property, value);
  if (target === 'material') return writeMaterial(owner as Mesh, write);
  if (index >= 0 && property === 'transform') return placeInstance(owner as Node, index, value as Transform);
  return index >= 0 && property === 'visible' ? null : setKnown(NODE, owner as Node, property, value);
}

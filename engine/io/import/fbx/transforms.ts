import { Euler, type EulerOrder, Matrix4, Quaternion, Vector3 } from 'three';
import { RADIANS } from '../../../math/vectors.ts';
import type { FbxObject } from './objects.ts';

export interface Placement {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

/** Gives the value of a node's property, at rest or at some moment. */
export type VectorReader = (node: FbxObject, property: string, absent?: number) => Vector3;

export const atRest: VectorReader = (node, property, absent) => node.vector(property, absent);

/** By `RotationOrder`. FBX names the axes in the order that they are applied, and three.js the other way round. */
const EULER_ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];
/** Values of `InheritType`. The second is Maya's segment scale compensation. */
export const INHERIT = { ordinary: 1, withoutParentScale: 2 };

function turn(degrees: Vector3, order: EulerOrder = 'ZYX'): Quaternion {
  return new Quaternion().setFromEuler(new Euler().setFromVector3(degrees.multiplyScalar(RADIANS), order));
}

export const parentNode = (node: FbxObject): FbxObject | undefined =>
  node.parents.find(({ object, property }) => object.kind === 'Model' && !property)?.object;

/**
 * A node's transform in its parent. FBX composes it as T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, from offsets and
 * pivots of rotation and of scaling. That is still a scale, a rotation and a translation.
 */
export function placementOf(node: FbxObject, read: VectorReader): Placement {
  const angles = read(node, 'Lcl Rotation');
  const rotation =
    node.number('RotationActive', 1) && !node.number('RotationSpaceForLimitOnly')
      ? turn(node.vector('PreRotation'))
          .multiply(turn(angles, EULER_ORDERS[node.number('RotationOrder')]))
          .multiply(turn(node.vector('PostRotation')).invert())
      : turn(angles);
  const scale = read(node, 'Lcl Scaling', 1);
  const [turnedAbout, scaledAbout] = [node.vector('RotationPivot'), node.vector('ScalingPivot')];
  const position = scaledAbout
    .clone()
    .sub(scaledAbout.multiply(scale))
    .add(node.vector('ScalingOffset'))
    .sub(turnedAbout)
    .applyQuaternion(rotation)
    .add(turnedAbout)
    .add(node.vector('RotationOffset'))
    .add(read(node, 'Lcl Translation'));
  const parent = node.number('InheritType') === INHERIT.withoutParentScale && parentNode(node);
  if (parent) scale.divide(read(parent, 'Lcl Scaling', 1));
  return { position, rotation, scale };
}

export const SHEAR_WARNING = 'Some nodes inherit an uneven scale in a way that cannot be kept, and are distorted.';

/** Whether the node's place in the world needs a shear, which an entity cannot have: it avoids a parent's uneven scale. */
export function needsShear(node: FbxObject, read: VectorReader): boolean {
  const parent = parentNode(node);
  const scale = parent ? read(parent, 'Lcl Scaling', 1).toArray() : [1];
  const uneven = Math.max(...scale) - Math.min(...scale) > 1e-3 * Math.abs(scale[0]);
  return (
    uneven && node.number('InheritType') !== INHERIT.ordinary && Math.abs(placementOf(node, read).rotation.w) < 1 - 1e-9
  );
}

/** The transform of a node's own geometry, which its children do not inherit. Undefined if there is none. */
export function geometricPlacement(node: FbxObject): Placement | undefined {
  const placement = {
    position: node.vector('GeometricTranslation'),
    rotation: turn(node.vector('GeometricRotation')),
    scale: node.vector('GeometricScaling', 1),
  };
  return matrixOf(placement).equals(new Matrix4()) ? undefined : placement;
}

export const matrixOf = ({ position, rotation, scale }: Placement): Matrix4 =>
  new Matrix4().compose(position, rotation, scale);

/** What takes the file's axes to ours: right, up and toward the viewer. Undefined if they are the same, or make no sense. */
export function axesPlacement(settings: FbxObject): Placement | undefined {
  const [right, up, front] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map((name, usual) =>
    new Vector3().fromArray(
      [0, 1, 2].map((axis) =>
        axis === settings.number(name, usual) ? Math.sign(settings.number(`${name}Sign`, 1)) : 0,
      ),
    ),
  );
  const matrix = new Matrix4().makeBasis(right, up, front).transpose();
  if (matrix.equals(new Matrix4()) || matrix.determinant() === 0) return undefined;
  const placement = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
  matrix.decompose(placement.position, placement.rotation, placement.scale);
  return placement;
}

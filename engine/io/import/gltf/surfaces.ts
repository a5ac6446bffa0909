import { type Accessor, MathUtils, type Node, Primitive, type Skin } from '@gltf-transform/core';
import { Matrix3, Matrix4, Vector3 } from 'three';
import { checkLimit } from '../../limits.ts';
import type { Surface, Vertices } from '../geometry.ts';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** An accessor's values as plain numbers, with any quantization undone. Primitives often share one, so it is kept. */
export function valuesOf(accessor: Accessor | null | undefined): ArrayLike<number> | undefined {
  const array = accessor?.getArray() ?? undefined;
  if (!accessor || !array || !accessor.getNormalized()) return array;
  const type = accessor.getComponentType();
  if (!decoded.has(accessor))
    decoded.set(
      accessor,
      Float32Array.from(array as ArrayLike<number>, (v) => MathUtils.decodeNormalizedInt(v, type)),
    );
  return decoded.get(accessor);
}

const decoded = new WeakMap<Accessor, Float32Array>();

/** Null for points and lines. */
export function primitiveSurface(primitive: Primitive): Surface | null {
  const mode = primitive.getMode();
  if (mode !== TRIANGLES && mode !== TRIANGLE_STRIP && mode !== TRIANGLE_FAN) return null;
  const positions = valuesOf(primitive.getAttribute('POSITION')) ?? [];
  const order = primitive.getIndices()?.getArray();
  const corners = order?.length ?? positions.length / 3;
  const triangles = mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
  checkLimit('triangles', triangles, 'The model');

  const indices = new Uint32Array(triangles * 3).map((_, i) => {
    const place = mode === TRIANGLES ? i : (mode === TRIANGLE_FAN ? fanCorner : stripCorner)(Math.floor(i / 3), i % 3);
    return order ? order[place] : place;
  });
  const vertices: Vertices = {
    positions,
    normals: valuesOf(primitive.getAttribute('NORMAL')),
    uv0: valuesOf(primitive.getAttribute('TEXCOORD_0')),
    uv1: valuesOf(primitive.getAttribute('TEXCOORD_1')),
    colors: rgbaOf(primitive.getAttribute('COLOR_0')),
  };
  return { vertices, indices };
}

const fanCorner = (triangle: number, corner: number): number => (corner === 2 ? 0 : triangle + corner + 1);

/** Every other triangle of a strip has its last two corners swapped, so that all face the same way. */
const stripCorner = (triangle: number, corner: number): number =>
  triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);

function rgbaOf(accessor: Accessor | null): ArrayLike<number> | undefined {
  const values = valuesOf(accessor);
  if (!accessor || !values || accessor.getElementSize() === 4) return values;
  return new Float32Array(accessor.getCount() * 4).map((_, i) => (i % 4 === 3 ? 1 : values[i - (i >> 2)]));
}

/** For each joint, the matrix that poses a vertex. The results are in the space of `node`, which a skin itself ignores. */
export function jointMatrices(skin: Skin, node: Node): Matrix4[] {
  const nodeFromWorld = new Matrix4().fromArray(node.getWorldMatrix()).invert();
  const inverseBinds = valuesOf(skin.getInverseBindMatrices());
  return skin.listJoints().map((joint, index) => {
    const matrix = new Matrix4().fromArray(joint.getWorldMatrix()).premultiply(nodeFromWorld);
    return inverseBinds ? matrix.multiply(new Matrix4().fromArray(inverseBinds, index * 16)) : matrix;
  });
}

/** The vertices as the joints' own transforms pose them. A vertex that no joint pulls stays where it is. */
export function poseVertices(vertices: Vertices, primitive: Primitive, joints: readonly Matrix4[]): Vertices {
  const influences = primitive
    .listSemantics()
    .filter((semantic) => semantic.startsWith('JOINTS_'))
    .map((semantic) => ({
      indices: valuesOf(primitive.getAttribute(semantic)) ?? [],
      weights: valuesOf(primitive.getAttribute(semantic.replace('JOINTS', 'WEIGHTS'))) ?? [],
    }));
  const positions = Float32Array.from(vertices.positions);
  const normals = vertices.normals && Float32Array.from(vertices.normals);
  const [blend, normalMatrix, vector] = [new Matrix4(), new Matrix3(), new Vector3()];

  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    blend.elements.fill(0);
    for (const { indices, weights } of influences) {
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        const joint = weights[i] > 0 && joints[indices[i]];
        for (let e = 0; joint && e < 16; e++) blend.elements[e] += joint.elements[e] * weights[i];
      }
    }
    // The last element is the sum of the weights, and applyMatrix4 divides by it.
    if (blend.elements[15] === 0) continue;
    vector
      .fromArray(positions, vertex * 3)
      .applyMatrix4(blend)
      .toArray(positions, vertex * 3);
    if (normals)
      vector
        .fromArray(normals, vertex * 3)
        .applyNormalMatrix(normalMatrix.getNormalMatrix(blend))
        .toArray(normals, vertex * 3);
  }
  return { ...vertices, positions, normals };
}

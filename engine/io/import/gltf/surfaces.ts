import { type Accessor, MathUtils, Primitive, type Skin } from '@gltf-transform/core';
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

/** Sixteen numbers a joint. A skin that gives none has identities. */
export function inverseBindsOf(skin: Skin): ArrayLike<number> {
  const given = valuesOf(skin.getInverseBindMatrices());
  return new Float32Array(skin.listJoints().length * 16).map((_, i) => given?.[i] ?? Number((i % 16) % 5 === 0));
}

export function influencesOf(primitive: Primitive): Vertices['influences'] {
  return primitive
    .listSemantics()
    .filter((semantic) => semantic.startsWith('JOINTS_'))
    .map((semantic) => ({
      joints: valuesOf(primitive.getAttribute(semantic)) ?? [],
      weights: valuesOf(primitive.getAttribute(semantic.replace('JOINTS', 'WEIGHTS'))) ?? [],
    }));
}

export function morphsOf(primitive: Primitive): Vertices['morphs'] {
  return primitive.listTargets().map((target) => ({
    positions: valuesOf(target.getAttribute('POSITION')),
    normals: valuesOf(target.getAttribute('NORMAL')),
  }));
}

import { BoxGeometry, type BufferGeometry } from 'three';

export interface Geometry {
  positions: Float32Array;
  normals: Float32Array;
  /** From an image's top left. */
  uvs?: Float32Array;
  indices: Uint32Array;
}

/** The height of the floor's top. */
export const FLOOR_TOP = 0.1;

export function toArrays({ attributes, index }: BufferGeometry): Geometry {
  return {
    positions: Float32Array.from(attributes.position.array),
    normals: Float32Array.from(attributes.normal.array),
    indices: Uint32Array.from(index?.array ?? []),
  };
}

export const createBox = (): Geometry => toArrays(new BoxGeometry(2, 2, 2));
export const createFloor = (): Geometry => toArrays(new BoxGeometry(80, 2 * FLOOR_TOP, 80));

function concatenate(arrays: Float32Array[]): Float32Array {
  const whole = new Float32Array(arrays.reduce((sum, array) => sum + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    whole.set(array, offset);
    offset += array.length;
  }
  return whole;
}

/** One mesh of all the parts. Either all of them have texture coordinates, or none does. */
export function merge(parts: Geometry[]): Geometry {
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let [corner, firstVertex] = [0, 0];
  for (const part of parts) {
    for (const index of part.indices) indices[corner++] = firstVertex + index;
    firstVertex += part.positions.length / 3;
  }
  return {
    positions: concatenate(parts.map((part) => part.positions)),
    normals: concatenate(parts.map((part) => part.normals)),
    ...(parts[0].uvs && { uvs: concatenate(parts.flatMap((part) => part.uvs ?? [])) }),
    indices,
  };
}

import { type BufferGeometry, LatheGeometry, Vector2 } from 'three';
import type { Vec3 } from '../../../engine/math/vectors.ts';
import { type Geometry, toArrays } from '../geometry.ts';

/** The width of one repeat of a texture on a cuboid. */
const REPEAT_METRES = 2;

/** Keeps a shape's texture coordinates, which three.js counts from the bottom. */
export function textured(shape: BufferGeometry): Geometry {
  return { ...toArrays(shape), uvs: Float32Array.from(shape.attributes.uv.array, (uv, i) => (i % 2 ? 1 - uv : uv)) };
}

/** An axis-aligned box, with its texture projected along each face's normal. */
export function cuboid(centre: Vec3, size: Vec3): Geometry {
  const [positions, normals, uvs] = [new Float32Array(72), new Float32Array(72), new Float32Array(48)];
  const indices = new Uint32Array(36);
  for (let face = 0; face < 6; face++) {
    const [axis, sign] = [face >> 1, face % 2 ? -1 : 1];
    for (let corner = 0; corner < 4; corner++) {
      const vertex = face * 4 + corner;
      const sides = [sign, corner & 1 ? sign : -sign, corner & 2 ? 1 : -1];
      for (let i = 0; i < 3; i++) {
        const along = (axis + i) % 3;
        positions[vertex * 3 + along] = centre[along] + (sides[i] * size[along]) / 2;
      }
      normals[vertex * 3 + axis] = sign;
      uvs[vertex * 2] = positions[vertex * 3 + (axis === 0 ? 2 : 0)] / REPEAT_METRES;
      uvs[vertex * 2 + 1] = -positions[vertex * 3 + (axis === 1 ? 2 : 1)] / REPEAT_METRES;
    }
    indices.set(
      [0, 1, 3, 0, 3, 2].map((corner) => face * 4 + corner),
      face * 6,
    );
  }
  return { positions, normals, uvs, indices };
}

/** A surface of revolution about +Y, from its radius at each height, bottom first. */
export function lathe(sides: number, profile: [radius: number, height: number][]): BufferGeometry {
  return new LatheGeometry(
    profile.map((point) => new Vector2(...point)),
    sides,
  );
}

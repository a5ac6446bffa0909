import { Euler, Quaternion } from 'three';
import { clamp, RADIANS, type Vec3 } from '../../math/vectors.ts';
import { MAX_COORDINATE } from '../../scene/fields.ts';
import type { Entity } from '../../scene/schema.ts';

// Model files hold numbers that a scene may not: colours above 1, NaN, zero quaternions. These functions clamp them.

export function bounded(value: number, min: number, max: number, fallback = min): number {
  // Adding zero turns -0 into 0, as saving the scene would.
  return Number.isFinite(value) ? clamp(value, min, max) + 0 : fallback;
}

/** A length to three significant digits, as a starting point for a person to edit. */
export const roundLength = (length: number): number => clamp(Number(length.toPrecision(3)), 1e-12, MAX_COORDINATE);

export const toUnit = (value: number): number => bounded(value, 0, 1, 1);

export function toCoordinate(value: number, fallback = 0): number {
  return bounded(value, -MAX_COORDINATE, MAX_COORDINATE, fallback);
}

export function toVec3(values: ArrayLike<number>, convert: (value: number) => number = toCoordinate): Vec3 {
  return [convert(values[0]), convert(values[1]), convert(values[2])];
}

export function srgbToLinear(value: number): number {
  const encoded = toUnit(value);
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

export type Transform = Pick<Entity, 'position' | 'rotation' | 'scale'>;

/** The quaternion is x, y, z, w. */
export function toTransform(
  position: ArrayLike<number>,
  quaternion: ArrayLike<number>,
  scale: ArrayLike<number>,
): Transform {
  const turn = new Quaternion(...toVec3(quaternion), toCoordinate(quaternion[3])).normalize();
  const { x, y, z } = new Euler().setFromQuaternion(turn, 'XYZ');
  return {
    position: toVec3(position),
    // Rounded, so that a right angle stored in 32 bits reads as 90.
    rotation: toVec3([x, y, z], (angle) => toCoordinate(Number((angle / RADIANS).toFixed(4)))),
    scale: toVec3(scale, (value) => toCoordinate(value, 1)),
  };
}

/** A name as it can be typed on a command line: "Desk Lamp" is desk-lamp. */
export const idStem = (name: string, fallback: string): string =>
  (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [fallback]).slice(0, 8).join('-');

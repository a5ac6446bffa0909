import type { Vec3 } from '../../engine/math/vectors.ts';
import type { Geometry } from './geometry.ts';

export interface StageLight {
  id: string;
  type: 'directional' | 'spot' | 'point';
  /** The sun and the spots point from here to the origin. */
  position: Vec3;
  color: Vec3;
  /** Lux for the sun, otherwise candela. */
  intensity: number;
  range: number;
  /** Texels along the side of a cascade, a spot's map or a cube face. */
  mapSize: 1024 | 2048;
}

export interface View {
  position: Vec3;
  target: Vec3;
}

/** What every scene has. */
export interface Setting {
  /** The caster that is dragged. */
  box: Geometry;
  lights: StageLight[];
  ambient: number;
  viewAt(step: number): View;
}

export const CAMERA = { fov: 50, near: 0.1, far: 200 };
export const MATERIAL = { color: 0.8, metallic: 0, roughness: 0.7 };
export const AMBIENT = 0.03;
export const SPOT_ANGLES = { inner: 30, outer: 40 };
/** three.js's sun fixes the number of cascades and their split, so the others follow it. */
export const CASCADES = { count: 2, split: 0.5, distance: 100 };

export const LIGHTS: StageLight[] = [
  { id: 'sun', type: 'directional', position: [20, 30, 10], color: [1, 1, 1], intensity: 0.8, range: 1, mapSize: 2048 },
  { id: 'warm', type: 'spot', position: [-15, 18, 0], color: [1, 0.3, 0.1], intensity: 900, range: 60, mapSize: 2048 },
  { id: 'cool', type: 'spot', position: [15, 18, 0], color: [0.1, 0.3, 1], intensity: 900, range: 60, mapSize: 2048 },
  { id: 'bulb', type: 'point', position: [0, 10, 5], color: [0.5, 1, 0.5], intensity: 150, range: 30, mapSize: 1024 },
];

/** A circle of 4 m, where all four lights reach, at 0.4 m a step. */
export function boxAt(step: number): Vec3 {
  return [4 * Math.sin(step / 10), 6, 4 * Math.cos(step / 10)];
}

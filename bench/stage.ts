import { BoxGeometry, type BufferGeometry, SphereGeometry } from 'three';
import type { Vec3 } from '../engine/math/vectors.ts';

/** A number of casters that share one mesh, or 1,000 that each have their own. */
export type SceneName = number | 'distinct';
export const DISTINCT_MESHES = 1000;

export interface Geometry {
  positions: Float32Array;
  normals: Float32Array;
  indices: Uint32Array;
}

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

/** What every contestant draws, in no engine's terms: right-handed, Y up, metres, degrees and linear RGB. */
export interface Stage {
  floor: Geometry;
  /** The caster that is dragged. */
  box: Geometry;
  /** One for all the casters, or one each. */
  meshes: Geometry[];
  count: number;
  /** Three numbers a caster. */
  positions: Float32Array;
  lights: StageLight[];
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

function toArrays({ attributes, index }: BufferGeometry): Geometry {
  return {
    positions: Float32Array.from(attributes.position.array),
    normals: Float32Array.from(attributes.normal.array),
    indices: Uint32Array.from(index?.array ?? []),
  };
}

/** Spheres on a 60 m grid, at three heights. They shrink as they multiply, so they always cover the same ground. */
export function createStage(scene: SceneName, lightIds: string[]): Stage {
  const count = scene === 'distinct' ? DISTINCT_MESHES : scene;
  const side = Math.ceil(Math.sqrt(count));
  const sphere = (): BufferGeometry => new SphereGeometry(Math.min(20 / side, 2), 16, 8);
  // Each decimal digit of a mesh's number squeezes one axis, so no two are alike.
  const squeeze = (digits: number): number => 1 - (Math.floor(digits) % 10) / 20;
  const ellipsoid = (i: number): BufferGeometry => sphere().scale(squeeze(i), squeeze(i / 10), squeeze(i / 100));
  const meshes = scene === 'distinct' ? Array.from({ length: count }, (_, i) => ellipsoid(i)) : [sphere()];

  const positions = new Float32Array(count * 3);
  const across = (cell: number): number => (cell / side - 0.5) * 60;
  for (let i = 0; i < count; i++) positions.set([across(i % side), 1 + (i % 3), across(Math.floor(i / side))], i * 3);
  return {
    floor: toArrays(new BoxGeometry(80, 0.2, 80)),
    box: toArrays(new BoxGeometry(2, 2, 2)),
    meshes: meshes.map(toArrays),
    count,
    positions,
    lights: LIGHTS.filter((light) => lightIds.includes(light.id)),
  };
}

/** A circle of 4 m, where all four lights reach, at 0.4 m a step. */
export function boxAt(step: number): Vec3 {
  return [4 * Math.sin(step / 10), 6, 4 * Math.cos(step / 10)];
}

/** The camera swings 20° each way about the origin, so that a short run and a long one see much the same. */
export function cameraAt(step: number): Vec3 {
  const angle = 0.35 * Math.sin(step / 10);
  return [45 * Math.sin(angle), 25, 45 * Math.cos(angle)];
}

/** Each caster bobs about its own place. */
export function castersAt(stage: Stage, step: number): Float32Array {
  return stage.positions.map((value, i) => (i % 3 === 1 ? value + 0.5 * Math.sin(step / 5 + i) : value));
}

/** Writes positions into the translations of column-major matrices, which is how every peer holds instances. */
export function writeTranslations(matrices: Float32Array, positions: Float32Array): void {
  for (let from = 0, to = 12; from < positions.length; from += 3, to += 16) {
    matrices[to] = positions[from];
    matrices[to + 1] = positions[from + 1];
    matrices[to + 2] = positions[from + 2];
  }
}

export function instanceMatrices({ count, positions }: Stage): Float32Array<ArrayBuffer> {
  const matrices = new Float32Array(count * 16).map((_, i) => ((i % 16) % 5 === 0 ? 1 : 0));
  writeTranslations(matrices, positions);
  return matrices;
}

import { type BufferGeometry, SphereGeometry } from 'three';
import { createBox, createFloor, type Geometry, toArrays } from './geometry.ts';
import { AMBIENT, type Setting, type StageLight, type View } from './setting.ts';

export const DISTINCT_MESHES = 1000;

export interface Spheres extends Setting {
  kind: 'spheres';
  floor: Geometry;
  /** One for all the casters, or one each. */
  meshes: Geometry[];
  count: number;
  /** Three numbers a caster. */
  positions: Float32Array;
}

/** Spheres on a 60 m grid, at three heights. They shrink as they multiply, so they always cover the same ground. */
export function createSpheres(scene: number | 'distinct', lights: StageLight[]): Spheres {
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
    kind: 'spheres',
    floor: createFloor(),
    box: createBox(),
    meshes: meshes.map(toArrays),
    count,
    positions,
    lights,
    ambient: AMBIENT,
    viewAt: orbitAt,
  };
}

/** The camera swings 20° each way about the origin, so that a short run and a long one see much the same. */
function orbitAt(step: number): View {
  const angle = 0.35 * Math.sin(step / 10);
  return { position: [45 * Math.sin(angle), 25, 45 * Math.cos(angle)], target: [0, 0, 0] };
}

/** Each caster bobs about its own place. */
export function castersAt(stage: Spheres, step: number): Float32Array {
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

export function instanceMatrices({ count, positions }: Spheres): Float32Array<ArrayBuffer> {
  const matrices = new Float32Array(count * 16).map((_, i) => ((i % 16) % 5 === 0 ? 1 : 0));
  writeTranslations(matrices, positions);
  return matrices;
}

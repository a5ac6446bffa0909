import type { Vec3 } from '../../math/vectors.ts';
import type { EntityInput, LightInput, MaterialInput, SceneInput } from '../../scene/schema.ts';
import { aimed, type Sample, standing } from '../parts.ts';

/** A scene that opens broken. Its notes say what to look at, and how to cure it. */
export interface Fault extends Sample {
  /** The panel that explains it. */
  tool: 'truth' | 'tune' | 'sources' | 'adapter';
  /** The fault shows only on an adapter that is held to this many sampled textures. */
  textureLimit?: number;
}

export const PLASTER: MaterialInput = { name: 'Plaster', color: [0.82, 0.78, 0.7] };
export const CLAY: MaterialInput = { name: 'Clay', color: [0.75, 0.3, 0.17] };
export const TEAL: MaterialInput = { name: 'Teal', color: [0.1, 0.48, 0.52], specular: 0.06 };
export const OCHRE: MaterialInput = { name: 'Ochre', color: [0.85, 0.58, 0.16] };
const TIMBER: MaterialInput = { name: 'Timber', color: [0.42, 0.24, 0.12] };
export const SAND: Vec3 = [0.66, 0.6, 0.5];
export const SLATE: Vec3 = [0.5, 0.5, 0.52];
export const WARM: Vec3 = [1, 0.76, 0.48];

export const DAY: SceneInput['settings'] = {
  ambient: [0.15, 0.18, 0.26],
  background: [0.3, 0.44, 0.66],
  shadowDistance: 30,
};
export const NIGHT: SceneInput['settings'] = { ambient: [0.06, 0.07, 0.11], shadowDistance: 30 };

export function sun(direction: Vec3, shadows: LightInput['shadows'] = {}): LightInput {
  return { id: 'sun', name: 'Sun', type: 'directional', direction, color: [1, 0.9, 0.74], intensity: 3.6, shadows };
}

/** A dim light with no shadows, which gives shape to what the sun does not reach. */
export const SKY: LightInput = {
  ...{ id: 'sky', name: 'Sky', type: 'directional', position: [4, 9, 6], direction: [-0.2, -0.7, -0.8] },
  ...{ color: [0.75, 0.85, 1], intensity: 0.55, shadows: { enabled: false } },
};

export function spot(
  id: string,
  name: string,
  position: Vec3,
  target: Vec3,
  more: Partial<LightInput> = {},
): LightInput {
  const beam = { color: WARM, intensity: 150, range: 16, innerAngle: 17, outerAngle: 23 };
  return { id, name, type: 'spot', ...aimed(position, target), ...beam, ...more };
}

/** A group and its parts, whose names and ids start with the group's. */
function group(name: string, position: Vec3, turn: number, parts: EntityInput[]): EntityInput[] {
  const parent = name.toLowerCase().replaceAll(' ', '-');
  const members = parts.map((part) => ({ ...part, id: `${parent}-${part.id}`, parent }));
  return [{ id: parent, name, position, rotation: [0, turn, 0] }, ...members];
}

export function table(
  name: string,
  base: Vec3,
  [width, height, depth]: Vec3,
  turn: number,
  top: MaterialInput,
): EntityInput[] {
  const legs = [0, 1, 2, 3].map((i) => {
    const foot: Vec3 = [(i % 2 ? 0.5 : -0.5) * (width - 0.2), 0, (i < 2 ? 0.5 : -0.5) * (depth - 0.2)];
    return standing(`Leg ${i + 1}`, 'box', foot, [0.11, height, 0.11], TIMBER);
  });
  return group(name, base, turn, [standing('Top', 'box', [0, height, 0], [width, 0.09, depth], top), ...legs]);
}

/** It runs along its own X, with a picket every `gap` metres. */
export function fence(name: string, centre: Vec3, count: number, gap: number, turn: number): EntityInput[] {
  const pickets = Array.from({ length: count }, (_, i) =>
    standing(`Picket ${i + 1}`, 'box', [(i - (count - 1) / 2) * gap, 0, 0], [0.16, 1.5, 0.08], PLASTER),
  );
  const rail = standing('Rail', 'box', [0, 1.1, -0.07], [count * gap, 0.16, 0.06], PLASTER);
  return group(name, centre, turn, [rail, ...pickets]);
}

/** An exhibit on a plinth. */
export function exhibit(name: string, base: Vec3, mesh: string, material: MaterialInput): EntityInput[] {
  const piece = standing(
    'Piece',
    mesh,
    [0, 0.8, 0],
    [1, 1, 1],
    material,
    mesh === 'torus' ? { rotation: [90, 0, 0] } : {},
  );
  return group(name, base, 0, [standing('Plinth', 'box', [0, 0, 0], [0.7, 0.8, 0.7], PLASTER), piece]);
}

/** A bulb that glows and does not cast, to show where a light is. */
export function bulb(name: string, position: Vec3, size: number): EntityInput {
  const glow: MaterialInput = { color: [0, 0, 0], emission: WARM, emissionStrength: 3 };
  return standing(name, 'sphere', position, [size, size, size], glow, { position, castShadows: false });
}

/** Posts on a circle about the origin. The first is `turn` degrees from +X. */
export function ringOfPosts(count: number, radius: number, size: Vec3, turn: number): EntityInput[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (turn / 180 + (2 * i) / count) * Math.PI;
    const base: Vec3 = [radius * Math.cos(angle), 0, radius * Math.sin(angle)];
    return standing(`Post ${i + 1}`, 'cylinder', base, size, [CLAY, TEAL, PLASTER, OCHRE][i % 4]);
  });
}

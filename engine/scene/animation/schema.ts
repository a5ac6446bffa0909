import * as z from 'zod';
import { between, coordinate, id, MAX_COORDINATE, name, vec3, wholeBetween } from '../fields.ts';

/** In seconds: more than eleven days. */
export const MAX_TIME = 1e6;
export const MAX_MORPH_TARGETS = 1024;
export const MAX_JOINTS = 4096;

/** The fields that a track can drive, by the kind of thing that has them. */
export const ANIMATED_FIELDS = {
  entity: ['position', 'rotation', 'scale', 'morphWeights', 'visible'],
  light: ['position', 'direction', 'color', 'intensity', 'range', 'innerAngle', 'outerAngle', 'enabled'],
  camera: ['fov', 'height', 'near', 'far'],
} as const;

const count = wholeBetween(0, 2 ** 31);

const trackSchema = z.object({
  kind: z.enum(['entity', 'light', 'camera']).default('entity'),
  target: id.describe('The id of the entity or light, or of the camera’s parent.'),
  property: z.enum([...new Set(Object.values(ANIMATED_FIELDS).flat())]),
  interpolation: z.enum(['linear', 'step', 'cubic']).default('linear'),
  times: z.array(between(-MAX_TIME, MAX_TIME)).default([]).describe('Seconds, in rising order.'),
  values: z.array(z.number()).default([]).describe('Each key’s numbers in turn. A rotation is a quaternion.'),
  stored: z
    .tuple([count, count, count])
    .nullable()
    .default(null)
    .describe(
      'In place of times and values: where they start in the clip’s keyframes, and how many there are of each.',
    ),
  origin: z
    .array(z.number())
    .default([])
    .describe('The rest value that the keys were made for. An edit to the rest value carries the keys with it.'),
});

const clipSchema = z.object({
  id,
  name,
  model: z.string().default('').describe('The clips of one model are alternatives.'),
  active: z.boolean().default(true).describe('Whether it poses the scene.'),
  keyframes: id.nullable().default(null).describe('The asset that holds its stored tracks.'),
  tracks: z.array(trackSchema).default([]),
});

const daySchema = z.object({
  hour: between(0, 24).nullable().default(null).describe('Solar time. None leaves the sun as it was aimed.'),
  light: id.nullable().default(null).describe('The sun. By default, the first directional light that is on.'),
  latitude: between(-90, 90).default(45).describe('Degrees north of the equator.'),
  date: wholeBetween(1, 365).default(81).describe('The day of the year.'),
  north: between(-360, 360).default(0).describe('Degrees from -Z to north, anticlockwise from above.'),
  orbit: z
    .object({ centre: vec3, radius: between(0, MAX_COORDINATE) })
    .nullable()
    .default(null)
    .describe('The sphere that the sun’s position moves on. It is found when a sweep begins.'),
});

export const animationSchema = z.object({
  time: between(0, MAX_TIME).nullable().default(null).describe('Seconds into the active clips. None is the rest pose.'),
  clips: z.array(clipSchema).default([]),
  day: daySchema.prefault({}),
});

export const skinField = z
  .object({
    joints: z.array(id).max(MAX_JOINTS).describe('The entities that the mesh’s joints follow, in the mesh’s order.'),
    space: id.nullable().default(null).describe('The entity that the joints are measured from. By default, this one.'),
  })
  .nullable()
  .default(null);

export const morphWeightsField = z
  .array(coordinate)
  .max(MAX_MORPH_TARGETS)
  .default([])
  .describe('How much of each of the mesh’s morph targets is added.');

export type Track = z.output<typeof trackSchema>;
export type Clip = z.output<typeof clipSchema>;
export type Day = z.output<typeof daySchema>;

/** One field of one entity, light or camera. */
export type Field = Pick<Track, 'kind' | 'target' | 'property'>;

/** What a field held before a clip or the day wrote over it. */
export interface RestValue extends Field {
  value: number[];
}

/** `rest` exists only in memory: a file holds the rest pose itself. */
export type Animation = z.output<typeof animationSchema> & { rest?: RestValue[] };

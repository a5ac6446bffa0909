import * as z from 'zod';
import { between, coordinate, MAX_COORDINATE, positive, unit, wholeBetween } from '../../../scene/fields.ts';

export const MODELLED_FILTERS = ['FILTER_NONE', 'FILTER_POISSONSAMPLING', 'FILTER_PCF', 'FILTER_PCSS'] as const;
export const EXPONENTIAL_FILTERS = [
  'FILTER_EXPONENTIALSHADOWMAP',
  'FILTER_BLUREXPONENTIALSHADOWMAP',
  'FILTER_CLOSEEXPONENTIALSHADOWMAP',
  'FILTER_BLURCLOSEEXPONENTIALSHADOWMAP',
] as const;
export const FILTERING_QUALITIES = ['QUALITY_LOW', 'QUALITY_MEDIUM', 'QUALITY_HIGH'] as const;
export const MAX_SIMULTANEOUS_LIGHTS = 255;
export const DEFAULT_BIAS = 0.00005;

/** `settings.babylon`. */
export const SCENE_FIELD = z
  .object({
    maxSimultaneousLights: wholeBetween(1, MAX_SIMULTANEOUS_LIGHTS)
      .default(4)
      .describe('Of every material. A mesh takes this many lights, in scene order; the rest do not light it.'),
  })
  .prefault({});

const generatorFields = {
  generator: z
    .enum(['ShadowGenerator', 'CascadedShadowGenerator'])
    .default('ShadowGenerator')
    .describe('One map, or for a directional light, cascades fitted to the camera.'),
  mapSize: wholeBetween(16, 16384).default(1024).describe('Texels a side, of each cascade or cube face.'),
  useFloat32TextureType: z
    .boolean()
    .default(false)
    .describe('Stores 32-bit floats. Half floats keep about three figures, and need a bias to match.'),
  useRedTextureFormat: z
    .boolean()
    .nullable()
    .default(null)
    .describe('Stores one channel in place of four. By default only cascades do.'),
  bias: between(-1, 1)
    .default(DEFAULT_BIAS)
    .describe('Added to a caster’s depth from 0 to 1. Too little gives acne; too much detaches shadows.'),
  normalBias: between(-1e6, 1e6)
    .default(0)
    .describe('Metres that a caster’s vertices move inward, most where the light grazes. It thins shadows.'),
  filter: z
    .enum([...MODELLED_FILTERS, ...EXPONENTIAL_FILTERS])
    .nullable()
    .default(null)
    .describe('By default none, or PCF for cascades. The exponential filters are not modelled.'),
  filteringQuality: z
    .enum(FILTERING_QUALITIES)
    .default('QUALITY_HIGH')
    .describe('PCF is 1, 3 or 5 texels wide; PCSS takes 16, 32 or 64 taps.'),
  blurScale: between(0, 64).default(2).describe('The radius of Poisson sampling, in texels.'),
  contactHardeningLightSizeUVRatio: unit.default(0.1).describe('For PCSS: the light’s size, as a share of the map.'),
  darkness: unit.default(0).describe('The share of light that stays in a shadow.'),
  frustumEdgeFalloff: unit.default(0).describe('Fades shadows toward the edge of the map.'),
  forceBackFacesOnly: z.boolean().default(false).describe('Only back faces cast, which hides acne and leaks light.'),
  transparencyShadow: z.boolean().default(false).describe('Blended materials cast solid shadows. Off, they cast none.'),
};

const edge = (side: string): z.ZodDefault<z.ZodNullable<z.ZodNumber>> =>
  coordinate.nullable().default(null).describe(`The ${side} side of the box, before shadowOrthoScale widens it.`);

const lightFields = {
  shadowMinZ: coordinate.nullable().default(null).describe('The near plane. By default, the view camera’s.'),
  shadowMaxZ: coordinate.nullable().default(null).describe('The far plane. By default, the view camera’s.'),
  shadowAngleScale: z.number().positive().max(10).default(1).describe('Scales the angle of a spot light’s map.'),
  shadowFrustumSize: between(0, MAX_COORDINATE)
    .default(0)
    .describe('Above 0, the box is a square this wide about the light’s position.'),
  shadowOrthoScale: between(0, 100).default(0.1).describe('The share of the box’s size that is added on each side.'),
  autoUpdateExtends: z.boolean().default(true).describe('Fits the sides of the box to every caster.'),
  autoCalcShadowZBounds: z
    .boolean()
    .default(false)
    .describe('Fits the near and far planes to the casters too. Receivers do not count.'),
  orthoLeft: edge('left'),
  orthoRight: edge('right'),
  orthoBottom: edge('bottom'),
  orthoTop: edge('top'),
};

const cascadedFields = {
  numCascades: wholeBetween(2, 4).default(4),
  shadowMaxZ: positive.nullable().default(null).describe('How far cascades reach. By default, as far as the camera.'),
  lambda: unit.default(0.5).describe('0 spaces cascades evenly; 1 crowds them near the camera.'),
  cascadeBlendPercentage: unit.default(0.1).describe('The share of each cascade that fades into the next.'),
  stabilizeCascades: z.boolean().default(false).describe('Fits spheres, which stops shimmer and coarsens texels.'),
  depthClamp: z.boolean().default(true).describe('Narrows each cascade’s depth range, and so the bias in metres.'),
  penumbraDarkness: between(0, 100).default(1).describe('For PCSS: how much a shadow pales away from its caster.'),
};

/** A light's `shadows.babylon`: the properties of its generator, of the light itself, and of a cascaded generator. */
export const LIGHT_FIELD = z
  .object({ ...generatorFields, ...lightFields, cascaded: z.object(cascadedFields).prefault({}) })
  .prefault({});

export type BabylonShadows = z.output<typeof LIGHT_FIELD>;

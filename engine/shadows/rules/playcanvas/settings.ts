import * as z from 'zod';
import { between, MAX_COORDINATE, positive, unit, vec3, wholeBetween } from '../../../scene/fields.ts';

export const PCF_TYPES = [
  'SHADOW_PCF1_32F',
  'SHADOW_PCF3_32F',
  'SHADOW_PCF5_32F',
  'SHADOW_PCF1_16F',
  'SHADOW_PCF3_16F',
  'SHADOW_PCF5_16F',
] as const;
export const UNMODELLED_TYPES = ['SHADOW_VSM_16F', 'SHADOW_VSM_32F', 'SHADOW_PCSS_32F'] as const;
export const DEFAULT_SHADOW_BIAS = 0.05;
export const MAX_SPLIT = 16;

const side = wholeBetween(32, 16_384);
const extent = between(0, MAX_COORDINATE);

/** `settings.playcanvas`: the properties of `scene.lighting`. */
export const SCENE_FIELD = z
  .object({
    shadowsEnabled: z.boolean().default(true).describe('Off, no spot or omni light has a shadow.'),
    shadowType: z.enum(PCF_TYPES).default('SHADOW_PCF3_32F').describe('The filter of every spot and omni light.'),
    shadowAtlasResolution: side.default(2048).describe('The side of the one map that spot and omni lights share.'),
    atlasSplit: z
      .array(wholeBetween(1, MAX_SPLIT))
      .max(1 + MAX_SPLIT ** 2)
      .nullable()
      .default(null)
      .describe('The side of a grid of slots, then how each cell is split again. By default, one equal slot a light.'),
  })
  .prefault({});

/** `shadows.playcanvas`: the properties of a light component, with PlayCanvas's defaults. */
export const LIGHT_FIELD = z
  .object({
    shadowBias: unit.default(DEFAULT_SHADOW_BIAS).describe('Too little gives acne; too much detaches shadows.'),
    normalOffsetBias: unit
      .default(0)
      .describe('Metres along the normal; for an omni light, a share of its distance. Too much shrinks shadows.'),
    shadowIntensity: unit.default(1).describe('The share of the light that a shadow takes.'),
    shadowType: z
      .enum([...PCF_TYPES, ...UNMODELLED_TYPES])
      .default('SHADOW_PCF3_32F')
      .describe('A directional light’s filter. VSM and PCSS are not modelled.'),
    shadowResolution: side.default(1024).describe('The side of the map. Two or more cascades get a quarter each.'),
    shadowDistance: positive
      .default(40)
      .describe('How many metres from the camera shadows reach. Further means larger texels.'),
    numCascades: wholeBetween(1, 4).default(1),
    cascadeDistribution: unit.default(0.5).describe('0 spaces cascades evenly; 1 crowds them near the camera.'),
    cascadeBlend: unit.default(0).describe('The share of each cascade’s distance over which it fades into the next.'),
    roll: between(-360, 360)
      .default(0)
      .describe('Degrees by which a directional or spot light’s entity, and so its map, is turned about its beam.'),
    shadowBounds: z
      .object({
        enabled: z.boolean().default(false).describe('One map fitted to a box in the world, in place of cascades.'),
        center: vec3.default([0, 0, 0]),
        halfExtents: z.tuple([extent, extent, extent]).default([5, 5, 5]),
      })
      .prefault({}),
  })
  .prefault({});

export type PlayCanvasLighting = z.output<typeof SCENE_FIELD>;
export type PlayCanvasShadow = z.output<typeof LIGHT_FIELD>;
export type ShadowType = PlayCanvasShadow['shadowType'];

import * as z from 'zod';
import { between, coordinate, positive, unit, wholeBetween } from '../../../scene/fields.ts';

export const QUALITIES = ['off', 'low', 'medium', 'high', 'ultra'] as const;
export const LIGHT_POLICIES = ['submitted', 'nearest-camera-first', 'nearest-per-entity'] as const;
export const SHADOW_FILTERS = ['auto', 'hard', '2x2', '3x3', '5x5', 'pcss'] as const;
export const MAP_RESOLUTIONS = [256, 512, 1024, 2048, 4096, 8192] as const;

export type Quality = (typeof QUALITIES)[number];
export type LightPolicy = (typeof LIGHT_POLICIES)[number];

/** The highest `shadowLightLimit` that a policy allows. */
export function maxShadowLights(policy: LightPolicy): number {
  return policy === 'submitted' ? 4 : 8;
}

/** The fields of a scene's `settings` that decide which lights get maps, and which entities get those lights. */
export const ADMISSION_FIELDS = {
  mode: z.enum(['extended', 'original']).default('extended').describe('Original lights per vertex, with no shadows.'),
  quality: z.enum(QUALITIES).default('high'),
  shadowLightLimit: wholeBetween(1, 8).default(1).describe('How many lights may have shadow maps.'),
  lightPolicy: z.enum(LIGHT_POLICIES).default('submitted').describe('How lights are ranked and given to entities.'),
  lightsPerEntity: wholeBetween(1, 8).default(8).describe('The cut of each light list, under the nearest policies.'),
  shadowDistance: positive.default(100).describe('How far the cascades reach. Further means larger texels.'),
};

/** The fields of a scene's `settings` that decide how maps are drawn and read. */
export const TECHNIQUE_FIELDS = {
  filter: z
    .enum(SHADOW_FILTERS)
    .default('auto')
    .describe('Wider filters hide stair steps and blur contacts. auto follows the quality.'),
  cascadeSplit: unit.default(0.75).describe('0 spaces cascades evenly; 1 crowds them near the camera.'),
  cascadeSnapping: z.boolean().default(true).describe('Moves cascades by whole texels, which stops shimmer.'),
  cascadeBlending: z.boolean().default(true).describe('Cross-fades cascades, which hides the step between them.'),
  seamMargin: z.boolean().default(true).describe('Widens cube faces, so that no filter tap crosses a seam.'),
  receiverPlaneBias: z
    .boolean()
    .default(true)
    .describe('Tilts the filter taps with the surface, so that wide filters need no more bias than narrow ones.'),
  faceNormalBias: z
    .boolean()
    .default(true)
    .describe('Biases along each triangle’s own normal, so that bent shading normals cause no acne.'),
  contactHardening: z
    .boolean()
    .default(true)
    .describe('Sharpens a shadow where its caster meets the receiver, so that no light leaks under a wall.'),
  cutOutCoverage: z
    .boolean()
    .default(true)
    .describe('Dithers distant cut-outs by their coverage, so that they and their shadows do not dissolve.'),
  nearClamping: z
    .boolean()
    .default(true)
    .describe('Flattens casters inside a lamp’s near plane onto it, so that they still cast.'),
  spotHemicube: z
    .boolean()
    .default(true)
    .describe('Splits a wide spot light’s map into five faces, which keeps its texels small.'),
  cascadeFitting: z
    .boolean()
    .default(true)
    .describe('Spends the cascades on the receivers in view, and not on empty space.'),
  casterSide: z
    .enum(['both', 'front', 'back'])
    .default('both')
    .describe('Which faces cast. back hides acne and leaks light at contacts.'),
};

export const settingsCheck = z.refine<{ lightPolicy: LightPolicy; shadowLightLimit: number }>(
  ({ lightPolicy, shadowLightLimit }) =>
    lightPolicy !== 'submitted' || shadowLightLimit <= maxShadowLights('submitted'),
  { path: ['shadowLightLimit'], error: 'must be 1 to 4 under the "submitted" light policy' },
);

export const PRIORITY_FIELD = coordinate.default(0).describe('Higher ranks first.');

/** The other fields of a light's `shadows`. */
export const LIGHT_FIELDS = {
  resolution: z.literal(MAP_RESOLUTIONS).nullable().default(null),
  cascades: wholeBetween(1, 4).nullable().default(null),
  normalBias: between(0, 64)
    .default(1.5)
    .describe('Texels along the normal. Too little gives acne; too much shrinks shadows and leaks light.'),
  depthBias: between(0, 1e6)
    .default(0.001)
    .describe('Metres toward the light. Too little gives acne; too much detaches shadows.'),
  softness: between(0, 100)
    .default(0.5)
    .describe('PCSS only: the radius of the light, in degrees if directional, else in hundredths of its range.'),
};

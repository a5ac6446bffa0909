import * as z from 'zod';
import { between, coordinate, positive, wholeBetween } from '../../../scene/fields.ts';

export const SHADOW_TYPES = ['basic', 'pcf', 'pcf-soft', 'vsm'] as const;
export const CSM_MODES = ['practical', 'uniform', 'logarithmic'] as const;

/** `settings.three`, which both three.js rules read. */
export const SCENE_FIELD = z
  .object({
    type: z.enum(SHADOW_TYPES).default('pcf').describe('The filter of every light: renderer.shadowMap.type.'),
    renderer: z.enum(['webgl', 'webgpu']).default('webgl').describe('WebGLRenderer or WebGPURenderer.'),
    shadowSide: z
      .enum(['front', 'back', 'both'])
      .nullable()
      .default(null)
      .describe('The shadowSide of every material that has none of its own. With none, back faces cast.'),
    transparent: z
      .enum(['solid', 'alpha-test'])
      .default('solid')
      .describe('What a see-through material casts. alpha-test gives it a depth material that tests its cut-off.'),
  })
  .prefault({});

const side = wholeBetween(1, 65_536);

/** `shadows.three`: the properties of a LightShadow, with three.js's defaults. */
export const LIGHT_FIELD = z
  .object({
    mapSize: z.tuple([side, side]).default([512, 512]).describe('Texels across and down, of each face or cascade.'),
    bias: coordinate.default(0).describe('Added to the receiver’s depth, from 0 to 1. Below 0 removes acne.'),
    normalBias: coordinate.default(0).describe('Metres along the vertex normal. Too much shrinks shadows.'),
    radius: between(0, 1024).default(1).describe('The filter’s reach, in texels.'),
    blurSamples: wholeBetween(1, 64).default(8).describe('VSM only: the samples in each of its two blurs.'),
    focus: positive.default(1).describe('Spot lights only: the share of the cone’s angle that the map covers.'),
    camera: z
      .object({
        left: coordinate.default(-5),
        right: coordinate.default(5),
        top: coordinate.default(5),
        bottom: coordinate.default(-5),
        near: coordinate.default(0.5).describe('Nothing nearer the light than this casts.'),
        far: coordinate.default(500).describe('A spot or point light’s map ends at its range, unless it is unlimited.'),
      })
      .prefault({}),
    unlimited: z
      .boolean()
      .default(false)
      .describe('Spot and point lights only: its distance is 0, so its map ends at camera.far, and its light goes on.'),
    cascades: z
      .enum(['none', 'sun', 'csm'])
      .default('none')
      .describe('Directional only: one fixed box, or the SunLight or CSM add-on.'),
    csm: z
      .object({
        cascades: wholeBetween(1, 8).default(3),
        maxFar: positive.default(100_000).describe('How far from the camera the cascades reach.'),
        mode: z.enum(CSM_MODES).default('practical').describe('How the cascades are spaced.'),
        fade: z.boolean().default(false).describe('Cross-fades the cascades.'),
        lightNear: positive.default(1),
        lightFar: positive.default(2000),
        lightMargin: positive.default(200).describe('How far toward the light each cascade takes in casters.'),
      })
      .prefault({}),
  })
  .prefault({});

export type ThreeSettings = z.output<typeof SCENE_FIELD>;
export type ThreeShadow = z.output<typeof LIGHT_FIELD>;
export type ShadowType = ThreeSettings['type'];

import * as z from 'zod';
import * as babylon from '../shadows/rules/babylon/settings.ts';
import * as blitz3d from '../shadows/rules/blitz3d/settings.ts';
import * as playcanvas from '../shadows/rules/playcanvas/settings.ts';
import * as three from '../shadows/rules/three/settings.ts';
import { type Animation, animationSchema, morphWeightsField, skinField } from './animation/schema.ts';
import type { Assets } from './assets.ts';
import { between, coordinate, id, name, positive, rgb, unit, vec2, vec3, wholeBetween } from './fields.ts';
import { importsField } from './imports.ts';
import { InputError } from './inputError.ts';
import { type Material, materialSchema } from './material.ts';
import { pageField } from './page.ts';

export const SCENE_FORMAT = 'shadowscope-scene';
export const SCENE_VERSION = 1;

export const RULES_NAMES = ['blitz3d', 'three', 'three-legacy', 'babylon', 'playcanvas'] as const;
export const LIGHT_TYPES = ['directional', 'spot', 'point'] as const;

const settingsSchema = z
  .object({
    rules: z.enum(RULES_NAMES).default('blitz3d').describe('Whose shadow rules are followed.'),
    ...blitz3d.ADMISSION_FIELDS,
    budgetMiB: z.number().positive().max(512).default(512).describe('Depth bytes for all shadow maps together.'),
    metresPerUnit: between(1e-6, 1e6)
      .default(1)
      .describe('How long one unit is. It sets how lengths read and the size of new things, and moves nothing.'),
    ambient: rgb.default([0.1, 0.1, 0.1]),
    toneMapping: z.enum(['neutral', 'none']).default('neutral'),
    exposure: positive.default(1).describe('Scales every light’s intensity, but not ambient or emission.'),
    background: rgb.default([0.02, 0.024, 0.032]),
    antialias: z.boolean().default(true).describe('Four samples a pixel.'),
    ...blitz3d.TECHNIQUE_FIELDS,
    three: three.SCENE_FIELD,
    babylon: babylon.SCENE_FIELD,
    playcanvas: playcanvas.SCENE_FIELD,
  })
  .check(blitz3d.settingsCheck);

const fogSchema = z.object({
  enabled: z.boolean().default(false),
  density: between(0, 1000).default(0.02).describe('The share of light that a metre of fog scatters.'),
  color: rgb.default([1, 1, 1]),
  anisotropy: between(-0.95, 0.95).default(0.3).describe('Above 0, shafts are brightest when you face the light.'),
  shadowStrength: unit.default(1).describe('The fog’s own; it ignores each light’s strength and tint.'),
  distance: positive.default(50).describe('How far from the camera the fog reaches.'),
  steps: wholeBetween(4, 128).default(24).describe('Samples a light along each ray. Fewer is faster and grainier.'),
});

const attachedTo = id
  .nullable()
  .default(null)
  .describe('The id of the entity that it moves with. Its place and aim are then in that entity’s space.');

const cameraSchema = z.object({
  name,
  parent: attachedTo,
  position: vec3.default([0, 5, 10]),
  target: vec3.default([0, 0, 0]),
  roll: coordinate.default(0).describe('About the line of sight. Above 0, the camera leans to its left.'),
  projection: z.enum(['perspective', 'orthographic']).default('perspective'),
  fov: between(1, 170).default(50).describe('Vertical field of view.'),
  height: positive.default(10).describe('Orthographic only: the height of the view in metres.'),
  near: positive.default(0.1),
  far: positive.default(500),
  shadows: z.boolean().default(true).describe('The shadow gate: off, no light gets a map.'),
});

const lightSchema = z.object({
  id,
  name,
  type: z.enum(LIGHT_TYPES),
  parent: attachedTo,
  enabled: z.boolean().default(true),
  position: vec3.default([0, 5, 0]),
  direction: vec3.default([0, -1, 0]).describe('The way the light travels.'),
  color: rgb.default([1, 1, 1]),
  intensity: between(0, 1e18).default(1).describe('Lux for a directional light, otherwise candela.'),
  range: positive.default(20),
  innerAngle: between(0, 90).default(30).describe('From the axis.'),
  outerAngle: z.number().positive().max(90).default(40).describe('From the axis.'),
  cookie: id.nullable().default(null).describe('A built-in pattern (builtin:NAME) or an imported image (asset:HASH).'),
  cookieTransform: z
    .object({
      rotation: coordinate.default(0),
      scale: z.tuple([positive, positive]).default([1, 1]).describe('Above 1 enlarges the pattern.'),
      offset: vec2.default([0, 0]).describe('In widths of the pattern.'),
      tileSize: positive.default(10).describe('Directional only: the width of one tile in metres.'),
    })
    .prefault({}),
  shadows: z
    .object({
      enabled: z.boolean().default(true),
      priority: blitz3d.PRIORITY_FIELD,
      strength: unit.default(1),
      tint: rgb.default([0, 0, 0]),
      ...blitz3d.LIGHT_FIELDS,
      three: three.LIGHT_FIELD,
      babylon: babylon.LIGHT_FIELD,
      playcanvas: playcanvas.LIGHT_FIELD,
    })
    .prefault({}),
});

const particlesSchema = z.object({
  count: wholeBetween(1, 100_000).default(2000),
  lifetime: positive.default(3).describe('Seconds.'),
  speed: between(0, 1e6).default(3).describe('Metres a second, along the entity’s +Y.'),
  spread: between(0, 180).default(20).describe('Degrees from that axis.'),
  gravity: coordinate.default(2),
  size: positive.default(0.05),
  color: rgb.default([1, 1, 1]),
  emission: rgb.default([0, 0, 0]),
  opacity: unit.default(0.8),
});

const entitySchema = z.object({
  id,
  name,
  parent: id.nullable().default(null).describe('The id of the entity that this one moves with.'),
  visible: z.boolean().default(true).describe('Off, it and its children neither show nor cast.'),
  mesh: id
    .nullable()
    .default(null)
    .describe('A primitive’s name or an imported mesh (asset:HASH). None makes a group.'),
  position: vec3.default([0, 0, 0]),
  rotation: vec3.default([0, 0, 0]).describe('Euler angles in the order XYZ.'),
  scale: vec3.default([1, 1, 1]),
  material: materialSchema.prefault({}),
  extraMaterials: z.array(materialSchema).default([]).describe('For a mesh’s second and later parts.'),
  castShadows: z.boolean().default(true),
  receiveShadows: z.boolean().default(true),
  particles: particlesSchema.nullable().default(null),
  skin: skinField,
  morphWeights: morphWeightsField,
});

const shaderSchema = z.object({
  id,
  name,
  enabled: z.boolean().default(true).describe('Off, its materials are drawn as Classic.'),
  language: z.enum(['wgsl', 'hlsl']).default('wgsl').describe('What its source is written in.'),
  manifest: z.string().default(''),
  source: z.string().default(''),
});

/** Everything in a scene file but its assets, which are bytes in memory and text on disk. */
export const sceneSchema = z.object({
  format: z.literal(SCENE_FORMAT),
  version: z.literal(SCENE_VERSION),
  name,
  notes: z.string().default(''),
  settings: settingsSchema.prefault({}),
  fog: fogSchema.prefault({}),
  camera: cameraSchema.prefault({}),
  /** The cameras that are not active. Making one active swaps it with `camera`. */
  cameras: z.array(cameraSchema).default([]),
  lights: z.array(lightSchema).default([]),
  entities: z.array(entitySchema).default([]),
  shaders: z.array(shaderSchema).default([]),
  animation: animationSchema.prefault({}),
  page: pageField,
  imports: importsField,
});

export type LightType = (typeof LIGHT_TYPES)[number];
export type Settings = z.output<typeof settingsSchema>;
export type Fog = z.output<typeof fogSchema>;
export type Camera = z.output<typeof cameraSchema>;
export type Light = z.output<typeof lightSchema>;
export type Particles = z.output<typeof particlesSchema>;
export type Entity = z.output<typeof entitySchema>;
export type CustomShader = z.output<typeof shaderSchema>;
export type LightInput = z.input<typeof lightSchema>;
export type EntityInput = z.input<typeof entitySchema>;
export type MaterialInput = z.input<typeof materialSchema>;

/**
 * A scene is never changed in place. An edit makes a new one that shares every untouched object,
 * and that sharing is how the renderer and the editor tell what changed.
 */
export type Scene = z.output<typeof sceneSchema> & { assets: Assets; animation: Animation };
export type SceneInput = Omit<z.input<typeof sceneSchema>, 'format' | 'version'> & { assets?: Assets };

function filledIn<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
}

/** Fills in the defaults. For text from a file, use `parseScene`, which also checks references and repairs what it can. */
export function createScene(input: SceneInput = {}): Scene {
  return {
    ...filledIn(sceneSchema, { ...input, format: SCENE_FORMAT, version: SCENE_VERSION }),
    assets: input.assets ?? {},
  };
}

export const DEFAULT_CAMERA: Camera = filledIn(cameraSchema, {});

export const createLight = (input: LightInput): Light => filledIn(lightSchema, input);
export const createEntity = (input: EntityInput): Entity => filledIn(entitySchema, input);
export const createMaterial = (input: MaterialInput = {}): Material => filledIn(materialSchema, input);

/** The material of one part of an entity's mesh. Parts without one of their own use the first. */
export function partMaterial(entity: Entity, part: number): Material {
  return (part > 0 && entity.extraMaterials[part - 1]) || entity.material;
}

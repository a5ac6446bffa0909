import type { Camera, Entity, Light, Material } from '../../../engine/index.ts';

// How the schema's fields are shown. A field that is not named here still appears, under its own name.
// The rules describe their own fields: see ruleFields.ts.
// Keys are `owner.field`, or a bare field name for every owner.

const LABELS: Record<string, string> = {
  'shadows.enabled': 'Casts shadows',
  'camera.shadows': 'Shadow gate',
  'camera.height': 'View height',
  'material.name': 'Material name',
  'material.type': 'Material type',
  'particles.color': 'Particle colour',
  'fog.enabled': 'Fog on',
  'fog.color': 'Fog colour',
  budgetMiB: 'Budget, MiB',
  antialias: 'Anti-aliasing',
  fov: 'Field of view',
  color: 'Colour',
  baseColor: 'Base colour',
  metallicRoughness: 'Metal, rough',
  occlusionStrength: 'Occlusion gain',
  emissionStrength: 'Emission gain',
  alphaCutoff: 'Alpha cut-off',
  twoSided: 'Two-sided',
  wgsl: 'WGSL',
  hlsl: 'HLSL',
  uvSet: 'UV set',
  wrapV: 'Wrap V',
  cookieTransform: 'Cookie placement',
  extraMaterials: 'Materials of other parts',
  layers: 'Texture layers',
  shaders: 'Custom shaders',
  settings: 'Lights and shadows',
};

/** "toneMapping" and "clamp-to-edge" as words. */
export function labelOf(owner: string, field: string): string {
  const words = field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replaceAll('-', ' ');
  return LABELS[`${owner}.${field}`] ?? LABELS[field] ?? words[0].toUpperCase() + words.slice(1);
}

export const COLOUR_FIELDS = new Set(['color', 'emission', 'tint', 'ambient', 'background']);

/** What an arrow key adds, where the field's range does not suggest it. */
export const STEPS: Record<string, number> = { rotation: 1, roll: 1, gain: 0.1 };

export const CLOSED_AT_FIRST = new Set(['extraMaterials', 'maps', 'texture']);

const isSpot = (_: unknown, { type }: Light): boolean => type === 'spot';
const isDirectional = (_: unknown, { type }: Light): boolean => type === 'directional';
const hasMesh = ({ mesh }: Entity): boolean => mesh !== null;
const isClassic = ({ type }: Material): boolean => type === 'classic';
const isStandard = ({ type }: Material): boolean => type === 'standard';
const never = (): boolean => false;

/** Each takes the field's owner, then the inspected item. Hidden fields have no effect, or are edited elsewhere. */
const SHOWN_WHEN: Record<string, (owner: never, item: never) => boolean> = {
  id: never,
  animation: never,
  skin: never,
  morphWeights: never,
  'shader.manifest': never,
  'shader.source': never,
  'camera.fov': ({ projection }: Camera) => projection === 'perspective',
  'camera.height': ({ projection }: Camera) => projection === 'orthographic',
  'light.range': ({ type }: Light) => type !== 'directional',
  'light.innerAngle': isSpot,
  'light.outerAngle': isSpot,
  'light.direction': ({ type, cookie }: Light) => type !== 'point' || cookie !== null,
  'light.cookieTransform': ({ cookie }: Light) => cookie !== null,
  'cookieTransform.tileSize': isDirectional,
  'entity.material': hasMesh,
  'entity.extraMaterials': ({ mesh, extraMaterials }: Entity) =>
    !!mesh?.startsWith('asset:') || extraMaterials.length > 0,
  'entity.castShadows': hasMesh,
  'entity.receiveShadows': hasMesh,
  'material.alphaCutoff': ({ alphaMode }: Material) => alphaMode !== 'opaque',
  'material.specular': (material: Material) => !isStandard(material),
  'material.shininess': (material: Material) => !isStandard(material),
  'material.mirror': isClassic,
  'material.layers': (material: Material) => !isStandard(material),
  'material.metallic': isStandard,
  'material.roughness': isStandard,
  'material.normalScale': isStandard,
  'material.occlusionStrength': isStandard,
  'material.maps': (material: Material) => isStandard(material) || material.maps.baseColor !== null,
  'material.shader': ({ type }: Material) => type === 'custom',
};

export function isShown(owner: string, field: string, ownerValue: unknown, item: unknown): boolean {
  return (SHOWN_WHEN[`${owner}.${field}`] ?? SHOWN_WHEN[field])?.(ownerValue as never, item as never) ?? true;
}

import { dot, normalized, subtract } from '../../../math/vectors.ts';
import { displayName } from '../../../scene/fields.ts';
import { submittedLights } from '../../../scene/lights.ts';
import { type Material, materialImages } from '../../../scene/material.ts';
import type { Entity, Light, Scene } from '../../../scene/schema.ts';
import { listNames } from '../../../text/format.ts';
import type { Diagnostic } from '../../diagnostics.ts';
import type { Allocation, PlanLimits, ShadowScene } from '../../plan.ts';
import { budgetDiagnostics, diagnose, effectDiagnostics, MAX_TEXTURE_UNITS } from '../common/diagnostics.ts';
import { droppedLights } from './admit.ts';
import { HALF_FLOAT_STEP, roundingBias } from './biases.ts';
import { MAX_HALF_ANGLE, spotHalfAngle } from './fit.ts';
import {
  activeFilter,
  askedPlanes,
  cascadeReach,
  comparesHalfFloats,
  fitsPlanes,
  isCascaded,
  isExponential,
} from './generator.ts';

/** WebGL 2 promises 12 uniform buffers a stage. A material takes three, and one more for each light. */
export const MAX_SAFE_LIGHTS = 9;

export function diagnostics(
  scene: ShadowScene & Pick<Scene, 'fog'>,
  entities: Entity[],
  allocation: Allocation,
  limits: PlanLimits,
): Diagnostic[] {
  const dropped = droppedLights(scene);
  const lit = submittedLights(scene).filter((light) => !dropped.includes(light));
  const shadowed = lit.filter(({ shadows }) => shadows.enabled);
  return [
    ...budgetDiagnostics(allocation),
    ...diagnose(
      'lights-dropped',
      dropped,
      (names) =>
        `A mesh takes only its first ${scene.settings.babylon.maxSimultaneousLights} lights, so no light comes from ${names}. Raise maxSimultaneousLights.`,
    ),
    ...diagnose(
      'uniform-buffers',
      lit.length > MAX_SAFE_LIGHTS ? lit : [],
      () =>
        `Each of the ${lit.length} lights takes a uniform buffer. Many GPUs have room for only ${MAX_SAFE_LIGHTS}, and there Babylon.js fails to compile its materials and falls back to fewer lights. That is not modelled.`,
    ),
    ...textureUnits(shadowed, entities),
    ...lightDiagnostics(scene, shadowed, limits),
    ...effectDiagnostics('Babylon.js', scene, entities),
    ...diagnose(
      'cookies-not-modelled',
      lit.filter(({ cookie }) => cookie),
      (names) =>
        `The cookies of ${names} are drawn our way. Babylon.js has projectionTexture, for spot lights only, and it is not modelled.`,
    ),
  ];
}

/** A PBR material also binds its BRDF table. */
function textureUnits(shadowed: Light[], entities: Entity[]): Diagnostic[] {
  const forShadows = shadowed.reduce((sum, light) => sum + (activeFilter(light) === 'FILTER_PCSS' ? 2 : 1), 0);
  const present = MAX_TEXTURE_UNITS;
  const needs = (material: Material): number => forShadows + 1 + materialImages(material).length;
  const entityNeeds = ({ material, extraMaterials }: Entity): number =>
    Math.max(...[material, ...extraMaterials].map(needs));
  const over = entities.filter((entity) => entity.mesh && entity.receiveShadows && entityNeeds(entity) > present);
  if (forShadows === 0 || over.length === 0) return [];
  const needed = over.reduce((most, entity) => Math.max(most, entityNeeds(entity)), 0);
  const message = `Babylon.js would run out of texture units on ${listNames(over.map(displayName))}: ${needed} are needed, ${forShadows} of them for shadows, and most GPUs give it ${present}. Each shadow takes one, or two under PCSS.`;
  return [{ code: 'texture-units', message, ids: over.map(({ id }) => id), needed, present }];
}

function lightDiagnostics(scene: ShadowScene, shadowed: Light[], limits: PlanLimits): Diagnostic[] {
  const about = (code: string, applies: (light: Light) => boolean, say: (names: string) => string): Diagnostic[] =>
    diagnose(code, shadowed.filter(applies), say);
  return [
    ...about(
      'filter-not-modelled',
      (light) => isExponential(activeFilter(light)),
      (names) =>
        `The exponential filters are not modelled. The shadows of ${names} are drawn with no filter, and will differ in Babylon.js.`,
    ),
    ...about(
      'grain-differs',
      (light) => activeFilter(light) === 'FILTER_PCSS',
      (names) =>
        `PCSS turns its taps by a hash that differs between GPUs, so the grain of ${names} matches only on average.`,
    ),
    ...about(
      'half-float-rounding',
      (light) => roundingDecides(scene, light),
      (names) =>
        `The map of ${names} holds half floats, whose steps are wider than its bias. They are rounded to the nearest here; a GPU that rounds down shows more acne. Raise bias, or use FILTER_PCF or useFloat32TextureType.`,
    ),
    ...about(
      'filter-replaced',
      (light) => activeFilter(light) !== (light.shadows.babylon.filter ?? activeFilter(light)),
      (names) =>
        `Babylon.js replaces the filter of ${names}: a point light turns PCF and PCSS into Poisson sampling, and cascades take only PCF, PCSS or none.`,
    ),
    ...about(
      'map-too-large',
      ({ shadows }) => shadows.babylon.mapSize > limits.maxTextureDimension2D,
      (names) =>
        `The mapSize of ${names} passes the adapter’s ${limits.maxTextureDimension2D} texels. Here it is reduced; Babylon.js would fail to make the map.`,
    ),
    ...about(
      'bad-projection',
      (light) => hasBadProjection(scene, light),
      (names) =>
        `Babylon.js has no usable projection for ${names}, and what it draws then is not modelled. shadowMaxZ must pass shadowMinZ; a lamp’s shadowMinZ must be above 0; a spot’s map must span under 180°; and a box’s sides must be in order.`,
    ),
    ...about(
      'cascades-inherit-shadow',
      (light) => isCascaded(light) && light !== shadowed[0] && cascadeReach(scene, light) < scene.camera.far,
      (names) =>
        `Past the last cascade, Babylon.js gives ${names} the shadow of the light before. That is not modelled. Put the cascaded light first.`,
    ),
    ...about(
      'tint-unsupported',
      ({ shadows: { tint, strength, babylon } }) =>
        tint.some((part) => part > 0) || (strength < 1 && !babylon.darkness),
      (names) => `Babylon.js ignores the shadow tint and strength of ${names}. Its darkness makes a shadow lighter.`,
    ),
  ];
}

/** Whether a half float's step passes the bias where the camera looks. Planes that are fitted use the whole range of depths. */
function roundingDecides(scene: ShadowScene, light: Light): boolean {
  if (!comparesHalfFloats(light) || hasBadProjection(scene, light)) return false;
  const offset = subtract(scene.camera.target, light.position);
  const depth = light.type === 'point' ? Math.hypot(...offset) : dot(offset, normalized(light.direction));
  const planes = { ...askedPlanes(scene, light), perspective: light.type !== 'directional' };
  const step = isCascaded(light) || fitsPlanes(light) ? HALF_FLOAT_STEP : roundingBias(light, planes, depth);
  return light.shadows.babylon.bias < step;
}

function hasBadProjection(scene: ShadowScene, light: Light): boolean {
  if (isCascaded(light)) return false;
  const { near, far } = askedPlanes(scene, light);
  if (light.type !== 'directional')
    return near <= 0 || far <= near || (light.type === 'spot' && spotHalfAngle(light) > MAX_HALF_ANGLE);
  const { autoUpdateExtends, shadowFrustumSize, orthoLeft, orthoRight, orthoBottom, orthoTop } = light.shadows.babylon;
  const crossed =
    (orthoLeft ?? -Infinity) >= (orthoRight ?? Infinity) || (orthoBottom ?? -Infinity) >= (orthoTop ?? Infinity);
  return (far <= near && !fitsPlanes(light)) || (crossed && !autoUpdateExtends && shadowFrustumSize === 0);
}

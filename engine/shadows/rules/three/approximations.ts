import { cached } from '../../../cache/cached.ts';
import { RADIANS } from '../../../math/vectors.ts';
import type { Entity, Light, Settings } from '../../../scene/schema.ts';
import type { Diagnostic } from '../../diagnostics.ts';
import { diagnose, materialsOf, shinesAlongAxis } from '../common/diagnostics.ts';
import { filterOf, isLegacy, mapKind, usesWebGpu } from './setup.ts';

/** Within this angle of facing a light, a surface has almost one depth across the filter. */
const FACING_ANGLE = 0.5 * RADIANS;
/** From about this many metres between a box's planes, rounding swamps the variance of a flat caster under VSM. */
const MIN_DEEP_BOX = 200;
/** With this many uniform cascades, the last two fades overlap. */
const MIN_OVERLAPPING_CASCADES = 5;

/** The settings under which the picture may differ in detail from the real engine's. */
export function approximations(settings: Settings, entities: Entity[], sources: Light[]): Diagnostic[] {
  const receivers = cachedReceiverTraits(entities, settings.three.shadowSide);
  const bendsNormals = usesWebGpu(settings) ? receivers.normalMapped : receivers.twoSidedBlend;
  return [
    ...diagnose(
      'depth-ties',
      sources.filter((light) => receivers.litFacesCast && risksTies(settings, light)),
      (names) =>
        `A floor or wall that faces ${names} is in the map with no bias, so rounding decides its acne. three.js may draw another pattern. Set shadow.normalBias above 0.`,
    ),
    ...diagnose(
      'vsm-rounding',
      sources.filter((light) => showsPackedRounding(settings, light)),
      (names) =>
        `Where rounding makes a variance negative, three.js 0.181 takes its square root, and some GPUs then draw light specks in the shadows of ${names}. They are not modelled. Give a spot light a shadow.bias, and keep a box’s near and far close.`,
    ),
    ...diagnose(
      'normal-bias-differs',
      sources.filter(({ shadows }) => bendsNormals && shadows.three.normalBias !== 0),
      (names) =>
        `In three.js, the normalBias of ${names} follows ${usesWebGpu(settings) ? 'normal maps' : 'the seen side of a blended two-sided material'}. That is not modelled.`,
    ),
    ...diagnose(
      'fades-overlap',
      sources.filter((light) => fadesOverlap(settings, light)),
      (names) => `The last two cascade fades of ${names} overlap, and three.js blends them a little differently.`,
    ),
  ];
}

/** Whether any material that receives shadows has each trait. */
function receiverTraits(
  entities: Entity[],
  shadowSide: Settings['three']['shadowSide'],
): Record<'litFacesCast' | 'normalMapped' | 'twoSidedBlend', boolean> {
  const receivers = entities.filter(({ visible, receiveShadows }) => visible && receiveShadows);
  const materials = receivers.flatMap(materialsOf);
  return {
    litFacesCast: receivers
      .filter(({ castShadows }) => castShadows)
      .flatMap(materialsOf)
      .some((material) => (material.shadowSide ?? shadowSide ?? (material.twoSided ? 'both' : 'back')) !== 'back'),
    normalMapped: materials.some(({ type, maps }) => type === 'standard' && maps.normal),
    twoSidedBlend: materials.some(({ twoSided, alphaMode }) => twoSided && alphaMode === 'blend'),
  };
}
const cachedReceiverTraits = cached(receiverTraits);

/** A cube's faces always look along the axes, but the older atlas holds distances, which vary across a wall. */
function risksTies(settings: Settings, light: Light): boolean {
  const { bias, normalBias } = light.shadows.three;
  if (bias !== 0 || normalBias !== 0 || filterOf(settings, light) === 'vsm') return false;
  return light.type === 'point' ? !isLegacy(settings) : shinesAlongAxis(light, FACING_ANGLE);
}

function showsPackedRounding(settings: Settings, light: Light): boolean {
  if (!isLegacy(settings) || filterOf(settings, light) !== 'vsm') return false;
  const { bias, camera, csm } = light.shadows.three;
  if (light.type !== 'directional') return light.type === 'spot' && bias === 0;
  return (mapKind(settings, light) === 'csm' ? csm.lightFar - csm.lightNear : camera.far - camera.near) >= MIN_DEEP_BOX;
}

function fadesOverlap(settings: Settings, light: Light): boolean {
  const { fade, mode, cascades } = light.shadows.three.csm;
  return mapKind(settings, light) === 'csm' && fade && mode === 'uniform' && cascades >= MIN_OVERLAPPING_CASCADES;
}

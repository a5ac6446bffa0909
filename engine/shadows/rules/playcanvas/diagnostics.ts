import { cached } from '../../../cache/cached.ts';
import { RADIANS } from '../../../math/vectors.ts';
import { submittedLights } from '../../../scene/lights.ts';
import { classicLayers, type Material } from '../../../scene/material.ts';
import type { Entity, Light, Scene } from '../../../scene/schema.ts';
import type { Diagnostic } from '../../diagnostics.ts';
import type { Allocation, ShadowScene } from '../../plan.ts';
import {
  budgetDiagnostics,
  diagnose,
  effectDiagnostics,
  MAX_TEXTURE_UNITS,
  materialsOf,
  shinesAlongAxis,
} from '../common/diagnostics.ts';
import { polygonOffset } from './biases.ts';
import { filterOf, filterReach } from './filters.ts';
import { coneAngle, MAX_CONE_ANGLE } from './fitLocal.ts';
import { cascadeCount, SPOT_INSET } from './layout.ts';
import { ignoresDepth } from './remedies.ts';

/** The default of `scene.lighting.maxLights`. */
const MAX_CLUSTERED_LIGHTS = 255;

export function diagnostics(
  scene: ShadowScene & Pick<Scene, 'fog'>,
  entities: Entity[],
  allocation: Allocation,
): Diagnostic[] {
  const sources = scene.lights.filter((_, index) => !allocation.lights[index].reason);
  return [
    ...budgetDiagnostics(allocation),
    ...unitDiagnostics(scene, entities, sources),
    ...lightDiagnostics(scene, sources),
    ...strayDiagnostics(scene, allocation),
    ...effectDiagnostics('PlayCanvas', scene, entities),
  ];
}

function mostMaterialUnits(entities: Entity[]): number {
  const unitsOf = (material: Material): number =>
    material.type === 'standard'
      ? Object.values(material.maps).filter(Boolean).length
      : Math.min(classicLayers(material).length, 1);
  return entities.flatMap(materialsOf).reduce((most, material) => Math.max(most, unitsOf(material)), 0);
}
const cachedMaterialUnits = cached(mostMaterialUnits);

/** Clustered lighting takes two units for its lists and one for the atlas. Only directional lights take one each. */
function unitDiagnostics({ settings }: ShadowScene, entities: Entity[], sources: Light[]): Diagnostic[] {
  const suns = sources.filter(({ type }) => type === 'directional');
  const needed = suns.length + 2 + Number(settings.playcanvas.shadowsEnabled) + cachedMaterialUnits(entities);
  return diagnose(
    'texture-units',
    needed > MAX_TEXTURE_UNITS ? suns : [],
    (names) =>
      `PlayCanvas would run out of texture units: a material needs ${needed}, and most GPUs give it ${MAX_TEXTURE_UNITS}. The shadows of ${names} take one each.`,
  ).map((diagnostic) => ({ ...diagnostic, needed, present: MAX_TEXTURE_UNITS }));
}

/**
 * Within these angles of facing a spot light, the rounding of a 32-bit depth changes a surface's acne: with a slope
 * bias that covers the filter, and with less.
 */
const FACING_ANGLES = { covered: 2 * RADIANS, short: 25 * RADIANS };

/** Whether a spot light shines nearly along an axis of the world, with only the polygon offset for a bias. */
function risksTies({ settings }: ShadowScene, light: Light): boolean {
  const filter = filterOf(settings, light);
  if (light.type !== 'spot' || light.shadows.playcanvas.normalOffsetBias > 0 || filter.depthBits === 16) return false;
  const angle = FACING_ANGLES[polygonOffset(light) > filterReach(filter) ? 'covered' : 'short'];
  return shinesAlongAxis(light, angle);
}

/** A spot light's receivers are taken to be at least this share of its range away. */
const NEAREST_RECEIVER = 0.1;

/** Whether the normal offset can push a spot light's lookup out of its slot, from where the cone is still half bright. */
function strays({ settings }: ShadowScene, light: Light, side: number): boolean {
  const half = Math.tan(coneAngle(light) * RADIANS);
  const bright = Math.tan(((Math.min(light.innerAngle, coneAngle(light)) + coneAngle(light)) / 2) * RADIANS);
  const pushed = light.shadows.playcanvas.normalOffsetBias / (NEAREST_RECEIVER * light.range);
  return ((bright + pushed) / half - 1) * (side / 2) + filterReach(filterOf(settings, light)) > SPOT_INSET;
}

function strayDiagnostics(scene: ShadowScene, { lights }: Allocation): Diagnostic[] {
  const inAtlas = scene.lights
    .map((light, index) => ({ light, ...lights[index] }))
    .filter(({ light, reason }) => light.type !== 'directional' && !reason);
  const straying = inAtlas.filter(({ light, resolution }) => light.type === 'spot' && strays(scene, light, resolution));
  return diagnose(
    'lookups-stray',
    inAtlas.length > 1 ? straying.map(({ light }) => light) : [],
    (names) =>
      `At the rim of the cone of ${names}, normalOffsetBias can push lookups out of the atlas slot. PlayCanvas then reads another light’s map, and may draw a false shadow; here they are lit. Lower normalOffsetBias, or innerConeAngle.`,
  );
}

function lightDiagnostics(scene: ShadowScene, sources: Light[]): Diagnostic[] {
  const lit = submittedLights(scene);
  const clustered = lit.filter(({ type }) => type !== 'directional');
  return [
    ...diagnose(
      'filter-not-modelled',
      sources.filter((light) => !filterOf(scene.settings, light).modelled),
      (names) =>
        `VSM and PCSS are not modelled. The shadows of ${names} are drawn as SHADOW_PCF3_32F, and will differ in PlayCanvas.`,
    ),
    ...diagnose(
      'dither-not-modelled',
      sources.filter(
        (light) => light.type === 'directional' && cascadeCount(light) > 1 && light.shadows.playcanvas.cascadeBlend > 0,
      ),
      (names) => `PlayCanvas blends the cascades of ${names} by dithering. This draws the mean of that noise.`,
    ),
    ...diagnose(
      'orthographic-cascades',
      sources.filter((light) => ignoresDepth(scene, light) && cascadeCount(light) > 1),
      (names) =>
        `Under an orthographic camera, PlayCanvas reads one cascade of ${names} at every depth. Set numCascades to 1, or use shadowBounds.`,
    ),
    ...diagnose(
      'spot-too-wide',
      sources.filter(({ type, outerAngle }) => type === 'spot' && outerAngle > MAX_CONE_ANGLE),
      (names) => `No map can span the cone of ${names}. It is drawn and exported at ${MAX_CONE_ANGLE}°.`,
    ),
    ...diagnose(
      'depth-ties',
      sources.filter((light) => risksTies(scene, light)),
      (names) =>
        `A floor or wall that faces ${names} has little slope to bias, so rounding decides its acne. PlayCanvas may draw it lighter or darker than here, even black. Set normalOffsetBias to 0.02.`,
    ),
    ...diagnose(
      'too-many-lights',
      clustered.slice(MAX_CLUSTERED_LIGHTS),
      (names) =>
        `PlayCanvas draws at most ${MAX_CLUSTERED_LIGHTS} spot and omni lights in one view, and may drop ${names}. That is not modelled.`,
    ),
    ...diagnose(
      'tint-ignored',
      sources.filter(
        ({ shadows: { tint, strength, playcanvas } }) =>
          tint.some((channel) => channel > 0) || (strength < 1 && playcanvas.shadowIntensity === 1),
      ),
      (names) => `PlayCanvas ignores the shadow tint and strength of ${names}. Its shadowIntensity lightens a shadow.`,
    ),
    ...diagnose(
      'cookies-not-modelled',
      lit.filter(({ cookie }) => cookie),
      (names) =>
        `The cookie of ${names} is drawn as under the default rules. In PlayCanvas only spot and omni lights have one, and it takes a slot of the atlas even with no shadow.`,
    ),
  ];
}

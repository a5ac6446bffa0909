import { clamp, DEGREES, linearColor } from '../conversions.ts';
import { pick } from '../edits.ts';
import type { Fields } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { isUnlit, recordImage } from './material.ts';
import type { Survey } from './survey.ts';
import { GAMMA, type Layer, LINEAR_FALLOFF, type Light, SHADOW_TYPES, UPDATE } from './types.ts';

export const SHADOW_NAMES = [
  ...['shadowBias', 'normalOffsetBias', 'shadowIntensity', 'shadowResolution', 'shadowDistance'],
  ...['numCascades', 'cascadeDistribution', 'cascadeBlend'],
];
/** MASK_AFFECT_DYNAMIC and MASK_AFFECT_LIGHTMAPPED. A light with neither is only baked. */
const RUNTIME_MASK = 3;

export const xyz = ({ x, y, z }: { x: number; y: number; z: number }): number[] => [x, y, z];

/** A light shines along its −Y. Rounding error is dropped, since it would turn the map of one that points straight down. */
export const aimOf = ({ entity }: Light): number[] => xyz(entity.up).map((part) => (Math.abs(part) < 1e-6 ? 0 : -part));

/** The degrees by which its X axis, and so its map and cookie, are turned from level. */
export function rollOf(light: Light): number {
  const [x, y, z] = aimOf(light);
  const [rx, rz] = x || z ? [-z, x] : [1, 0];
  const { right } = light.entity;
  const alongUp = -rz * y * right.x + (rz * x - rx * z) * right.y + rx * y * right.z;
  return Number((DEGREES * Math.atan2(alongUp, rx * right.x + rz * right.z)).toFixed(3)) + 0;
}

const isIn = ({ layers }: Light, among: Layer[]): boolean => among.some(({ id }) => layers.includes(id));

const isActive = ({ layers }: Survey, light: Light): boolean =>
  light.enabled && light.entity.enabled && isIn(light, layers) && !!(light.mask & RUNTIME_MASK);

/** Lux or candela for one linear unit. PlayCanvas leaves π out. A linear falloff is matched a third of the way out. */
export function intensityScale({ type, falloffMode, range }: Light): number {
  if (type === 'directional') return Math.PI;
  return Math.PI * (falloffMode === LINEAR_FALLOFF ? (2 / 3) * (1 + (range / 3) ** 2) : 16);
}

/** In physical units: the solid angle over which its lumens are spread, or 1 for lux. */
export function spreadOf({ type, innerConeAngle, outerConeAngle }: Light): number {
  if (type !== 'spot') return type === 'directional' ? 1 : 4 * Math.PI;
  return Math.PI * (2 - Math.cos(innerConeAngle / DEGREES) - Math.cos(outerConeAngle / DEGREES));
}

/** All but its cookie. */
export function lightFields(survey: Survey, light: Light): Fields {
  const { entity, intensity, shadowBounds: bounds, outerConeAngle } = light;
  const type = light.type === 'omni' ? 'point' : light.type;
  // An intensity below 1 counts as gamma-encoded.
  const given = Math.max(survey.app.scene.physicalUnits ? light.luminance / spreadOf(light) : intensity, 0);
  const outerAngle = clamp(outerConeAngle, 0.01, 90);
  return {
    ...{ name: entity.name, type, enabled: isActive(survey, light) },
    ...{ position: xyz(entity.getPosition()), direction: aimOf(light), color: linearColor(light.color, GAMMA) },
    intensity: (given < 1 ? given ** GAMMA : given) * intensityScale(light),
    range: type === 'directional' ? undefined : Math.max(light.range, 1e-6),
    ...(type === 'spot' && { outerAngle, innerAngle: clamp(light.innerConeAngle, 0, outerAngle) }),
    shadows: {
      enabled: light.castShadows,
      playcanvas: {
        ...pick(light, SHADOW_NAMES),
        ...{ shadowBias: clamp(light.shadowBias), shadowType: SHADOW_TYPES[light.shadowType] },
        roll: type === 'point' ? 0 : rollOf(light),
        shadowBounds: {
          enabled: !!bounds,
          ...(bounds && { center: xyz(bounds.center), halfExtents: xyz(bounds.halfExtents) }),
        },
      },
    },
  };
}

/** Looks at every mesh, for the lights that reach only some of them. */
export function surveyLights(out: Recorder, survey: Survey): void {
  const meshes = [...survey.instances.values()].flat().filter((instance) => survey.drawnIn.has(instance));
  for (const light of survey.lights.filter((each) => isActive(survey, each))) {
    const { name } = light.entity;
    for (const instance of meshes) {
      const [drawnIn = [], castsIn] = [survey.drawnIn.get(instance), survey.castsIn.get(instance)];
      if (!isUnlit(instance.material) && !(isIn(light, drawnIn) && light.mask & instance.mask))
        out.omit(`Layers and masks, so ${name} lights these here and not in the page`, instance.node.name);
      if (light.castShadows && castsIn && !isIn(light, castsIn))
        out.omit(`Layers, so these cast for ${name} here and not in the page`, instance.node.name);
    }
  }
}

function cookieFields(out: Recorder, { app: { scene } }: Survey, light: Light): Fields | undefined {
  const { cookie, entity } = light;
  if (!cookie || light.type === 'directional' || (scene.clusteredLightingEnabled && !scene.lighting.cookiesEnabled))
    return undefined;
  if (light.type !== 'spot' || light.cookieChannel !== 'rgb' || light.cookieIntensity !== 1) {
    out.omit('Cookies of omni lights, in one channel, or at less than full intensity', entity.name);
    return undefined;
  }
  return { cookie: recordImage(out, cookie, { exact: true }), cookieTransform: { rotation: rollOf(light) } };
}

export function recordLight(out: Recorder, survey: Survey, light: Light): void {
  const { entity, type, castShadows } = light;
  out.light(light, { type: 'Light', fields: { ...lightFields(survey, light), ...cookieFields(out, survey, light) } });
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, entity.name);
  omit(light.bake, 'Baked light and shadows');
  if (!isActive(survey, light)) return;
  omit(light.shape, 'The shapes of area lights');
  omit(
    type !== 'directional' && light.falloffMode === LINEAR_FALLOFF,
    'LIGHTFALLOFF_LINEAR, which changes brightness and no shadow',
  );
  if (!castShadows) return;
  if (light.shadowUpdateMode !== UPDATE.realtime) out.fault('frozen-maps', light);
  omit(light.shadowUpdateOverrides, 'shadowUpdateOverrides, so every cascade is up to date here');
}

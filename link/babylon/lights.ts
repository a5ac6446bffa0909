import { clamp, DEGREES, linearColor } from '../conversions.ts';
import type { Fields } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { isFitLost, noteGenerator, shadowFields } from './generator.ts';
import { recordImage } from './material.ts';
import { signed, worldSign } from './space.ts';
import { cameraOf, generatorOf, isPunctual, LIGHT_TYPES, type Survey } from './survey.ts';
import type { Light, Scene, Texture } from './types.ts';

export const FALLOFF = { default: 0, physical: 1, gltf: 2, standard: 3 };
export const DEFAULT_FAR = 10_000;
/** A light with no range gets this many times the camera's far plane, where its falloff is as good as none. */
const UNLIMITED_RANGE = 4;
/** Stands in for the hard edge of a cone that has no inner angle. */
const HARD_EDGE = 0.95;

export const drawsMaps = (scene: Scene): boolean => scene.shadowsEnabled && scene.renderTargetsEnabled;

const falloffOf = ({ gammaLit }: Survey, { falloffType }: Light): number =>
  falloffType || (gammaLit ? FALLOFF.standard : FALLOFF.physical);

const referenceDistances = new WeakMap<Light, number>();

/** Lux or candela for one unit of `intensity`. A linear falloff is matched at one distance. */
export function intensityScale(survey: Survey, light: Light): number {
  const scale = (survey.gammaLit ? Math.PI : 1) * (light.getScaledIntensity() / light.intensity || 1);
  if (light.getTypeID() === 1 || falloffOf(survey, light) !== FALLOFF.standard) return scale;
  const distance = referenceDistances.get(light) ?? clamp(light.getAbsolutePosition().length(), 1, light.range / 2);
  referenceDistances.set(light, distance);
  return scale * distance ** 2;
}

/** All but its cookie. */
export function lightFields(survey: Survey, light: Light, isPinned: boolean): Fields {
  const { scene } = survey;
  const [sign, generator, type] = [worldSign(scene), generatorOf(light), LIGHT_TYPES[light.getTypeID()]];
  light.computeTransformedInformation();
  const outerAngle = clamp((light.angle / 2) * DEGREES, 0.01, 90);
  const innerAngle = light.falloffType === FALLOFF.gltf ? (light.innerAngle / 2) * DEGREES : HARD_EDGE * outerAngle;
  const unlimited = Math.min(UNLIMITED_RANGE * (cameraOf(scene)?.maxZ || DEFAULT_FAR), 1e9);
  return {
    ...{ name: light.name, type, enabled: light.isEnabled() && scene.lightsEnabled },
    position: signed(light.getAbsolutePosition(), sign),
    direction: type === 'point' ? undefined : signed(light.getShadowDirection(), sign),
    color: linearColor(light.diffuse),
    intensity: Math.max(light.intensity * intensityScale(survey, light), 0),
    // The physical falloff pays no heed to the range.
    range: light.range > 1e9 || falloffOf(survey, light) === FALLOFF.physical ? unlimited : light.range,
    ...(type === 'spot' && { outerAngle, innerAngle: Math.min(innerAngle, outerAngle) }),
    shadows: {
      enabled: !!generator && light.shadowEnabled && drawsMaps(scene),
      babylon: shadowFields(light, generator, isPinned),
    },
  };
}

/** V grows upward in a projection texture. In a right-handed scene U grows to the left as well, which is a half turn. */
function cookieFields(out: Recorder, light: Light): Fields | undefined {
  const texture = light.projectionTexture as Texture | undefined;
  if (!texture) return undefined;
  const isTurned = light.getScene().useRightHandedSystem;
  const { uScale = 1, vScale = 1 } = texture;
  if (light.projectionTextureUpDirection.y !== 1 || uScale <= 0 || vScale <= 0)
    out.omit('The turn or mirroring of a projection texture', light.name);
  const scale = [uScale, vScale].map((value) => 1 / Math.abs(value || 1));
  return {
    cookie: recordImage(out, texture, true, !isTurned),
    cookieTransform: { rotation: isTurned ? 180 : 0, scale },
  };
}

function noteLight(out: Recorder, survey: Survey, light: Light, isPinned: boolean): void {
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, light.name);
  const generator = generatorOf(light);
  if (generator && light.shadowEnabled) noteGenerator(out, survey, light, generator);
  for (const { mesh } of survey.lit)
    if (!light.canAffectMesh(mesh.sourceMesh ?? mesh))
      out.omit(`Included and excluded meshes, so ${light.name} lights these here and not in the page`, mesh.name);
  omit(isPinned, 'A fit to hidden, empty, deformed or instanced casters, so the box that it gave is fixed here');
  omit(
    light.getTypeID() !== 1 && light.falloffType !== FALLOFF.gltf,
    'A falloff other than FALLOFF_GLTF, which changes brightness and no shadow',
  );
  omit(light.iesProfileTexture, 'IES profiles');
  omit(light.lightmapMode, 'lightmapMode');
}

/** Looks at every mesh, for what cannot be carried. Returns the lights whose fitted box is sent as a fixed one. */
export function surveyLights(out: Recorder, survey: Survey): Set<Light> {
  const punctual = survey.lights.filter(isPunctual);
  const pinned = new Set(punctual.filter((light) => isFitLost(survey, light, generatorOf(light))));
  for (const light of punctual) if (light.isEnabled()) noteLight(out, survey, light, pinned.has(light));
  return pinned;
}

export function recordLight(out: Recorder, survey: Survey, light: Light, isPinned: boolean): void {
  const fields = { ...lightFields(survey, light, isPinned), ...cookieFields(out, light) };
  out.light(light, { type: light.getClassName(), fields });
  if (light.shadowEnabled && generatorOf(light)?.getShadowMap()?.refreshRate === 0) out.fault('frozen-maps', light);
}

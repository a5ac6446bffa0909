import type { Object3D, Vector3 } from 'three';
import { DEGREES, linearColor } from '../conversions.ts';
import type { Fields } from '../protocol.ts';
import type { Recorder } from '../recorder.ts';
import { recordImage } from './material.ts';
import { drawnMapSize, drawnPlanes } from './shadowCamera.ts';
import { type Cascades, type Drawn, type Light, nameOf } from './types.ts';

/** A light with no `distance` gets this many times the larger far plane, where its falloff is as good as none. */
const UNLIMITED_RANGE = 4;

export const worldPosition = (node: Object3D): Vector3 => node.position.clone().setFromMatrixPosition(node.matrixWorld);

export const isPunctual = (light: Light): boolean =>
  !!(light.isDirectionalLight || light.isSunLight || light.isSpotLight || light.isPointLight);

export function usesLegacyLights({ renderer, revision }: Drawn): boolean {
  if (!renderer || revision >= 165) return false;
  if (revision < 150) return !renderer.physicallyCorrectLights;
  return renderer._useLegacyLights ?? !!Reflect.get(renderer, 'useLegacyLights');
}

/** The CSM add-on that a light is a cascade of. */
export function csmOf({ cascades }: Drawn, light: Light): Cascades | undefined {
  for (const csm of cascades) if (csm.lightDirection && csm.lights?.includes(light)) return csm;
  return undefined;
}

export const cascadesOf = (drawn: Drawn, light: Light): Cascades | undefined =>
  csmOf(drawn, light) ?? (light.shadow.shadowNode?.cascades ? light.shadow.shadowNode : undefined);

/** The way that the light travels. Its length is the distance to the target. */
export function aimOf(light: Light): Vector3 {
  const from = worldPosition(light);
  if (light.isSunLight) return from.negate();
  return light.target ? worldPosition(light.target).sub(from) : from.set(0, -1, 0);
}

const referenceDistances = new WeakMap<Light, number>();

/** Lights here fall off by the inverse square. This makes another falloff as bright at one distance. */
export function intensityScale(drawn: Drawn, light: Light): number {
  const legacy = usesLegacyLights(drawn);
  if (light.decay === undefined) return legacy ? Math.PI : 1;
  const { decay, distance: range = 0 } = light;
  const reach = light.isSpotLight ? aimOf(light).length() : worldPosition(light).length();
  const distance = referenceDistances.get(light) ?? Math.min(Math.max(reach, 1), range / 2 || Infinity);
  referenceDistances.set(light, distance);
  return legacy
    ? Math.PI * distance ** 2 * (range > 0 ? Math.max(1 - distance / range, 0.1) ** decay : 1)
    : distance ** (2 - decay);
}

function noteFaults(out: Recorder, light: Light, stale: { planes: boolean; size: boolean }): void {
  const { shadow, target } = light;
  if (target && !target.parent && !target.position.equals(worldPosition(target)))
    out.fault('target-outside-scene', light);
  if (!light.castShadow) return;
  if (stale.planes) out.fault('stale-projection', light);
  if (stale.size) out.fault('stale-map-size', light);
  if (shadow.autoUpdate === false && !shadow.needsUpdate) out.fault('frozen-maps', light);
  const omit = (found: unknown, what: string): unknown => found && out.omit(what, nameOf(light));
  omit(
    (shadow.shadowNode && !shadow.shadowNode.cascades) || shadow.filterNode || shadow.biasNode,
    'Custom shadow, filter or bias nodes',
  );
  omit(shadow.camera.layers.mask !== 1, 'The layers of a shadow camera');
  omit(shadow.camera.up.y !== 1 && !light.isPointLight, 'A shadow camera whose up is not +Y, which turns its map');
  omit((shadow.aspect ?? 1) !== 1, 'shadow.aspect');
}

function cascadeFields(out: Recorder, light: Light, { cascades, maxFar, mode, fade, lightMargin }: Cascades): Fields {
  const { near: lightNear, far: lightFar } = light.shadow.camera;
  if (mode === 'custom') out.omit('Custom cascade splits, for which the practical ones stand in', nameOf(light));
  const csm = {
    cascades,
    maxFar,
    fade,
    lightMargin,
    lightNear,
    lightFar,
    mode: mode === 'custom' ? 'practical' : mode,
  };
  return { cascades: 'csm', csm };
}

/** `shown` says whether it and all its ancestors are visible to the camera. */
export function recordLight(out: Recorder, drawn: Drawn, light: Light, shown: boolean): void {
  const csm = csmOf(drawn, light);
  if (csm && csm.lights[0] !== light) return;
  const { renderer, camera } = drawn;
  const { shadow, distance, angle = 0, penumbra = 0 } = light;
  const cascades = cascadesOf(drawn, light);
  const { planes, stale } = drawnPlanes(light);
  const map = drawnMapSize(shadow, !!light.isPointLight);
  noteFaults(out, light, { planes: stale, size: map.stale });
  const isFrozen = renderer?.shadowMap.autoUpdate === false || shadow.autoUpdate === false;
  const hasMap = !renderer || (renderer.shadowMap.enabled && !(isFrozen && !shadow.map && !cascades));
  const viewFar = (camera as { far?: number } | undefined)?.far ?? 0;
  if (light.decay !== undefined && (light.decay !== 2 || usesLegacyLights(drawn)))
    out.omit('A falloff other than the inverse square, which changes brightness and no shadow', nameOf(light));

  out.light(light, {
    type: csm ? 'CSM' : light.type,
    fields: {
      name: light.name,
      type: light.isSpotLight ? 'spot' : light.isPointLight ? 'point' : 'directional',
      enabled: shown,
      // A CSM moves its lights with the camera, and their places mean nothing.
      position: (csm?.lightDirection?.clone().multiplyScalar(-10) ?? worldPosition(light)).toArray(),
      direction: (csm?.lightDirection ?? aimOf(light)).toArray(),
      color: linearColor(light.color),
      intensity: light.intensity * intensityScale(drawn, light),
      range:
        distance === undefined ? undefined : distance || Math.min(UNLIMITED_RANGE * Math.max(planes.far, viewFar), 1e9),
      ...(light.isSpotLight && {
        outerAngle: Math.min(angle * DEGREES, 90),
        innerAngle: Math.min(angle * (1 - penumbra) * DEGREES, 90),
      }),
      cookie: light.map ? recordImage(out, light.map, 'cookie') : 0,
      shadows: {
        enabled: light.castShadow && hasMap,
        strength: shadow.intensity,
        three: {
          ...{ mapSize: map.size, bias: shadow.bias, normalBias: shadow.normalBias, radius: shadow.radius },
          ...{ blurSamples: shadow.blurSamples, focus: shadow.focus, unlimited: distance === 0 },
          ...(cascades
            ? cascadeFields(out, light, cascades)
            : { camera: distance ? { near: planes.near } : planes, cascades: light.isSunLight ? 'sun' : 'none' }),
        },
      },
    },
  });
}

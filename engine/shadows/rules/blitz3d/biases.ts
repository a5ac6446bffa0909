import { dot, subtract } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import { withShadows } from '../../../scene/lights.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { createLight } from '../../../scene/schema.ts';
import type { Coverage } from '../../coverage.ts';
import type { ShadowScene } from '../../plan.ts';
import { withHeadroom } from '../../remedy.ts';
import type { LookupSettings, ShadowRules } from '../shadowRules.ts';
import { activeFilter } from './filters.ts';
import { MAP_RESOLUTIONS } from './settings.ts';

/** Both in texels, so that one sweep suits scenes of any size. */
const NORMAL_BIASES = [0, 0.5, 1, 1.5, 2, 3, 5];
const DEPTH_BIASES = [0, 0.5, 2, 8];

export function biasSweep(light: Light, texelSize: number): ReturnType<ShadowRules['biasSweep']> {
  const defaults = createLight({ id: light.id, type: light.type }).shadows;
  const depths = [defaults.depthBias, ...DEPTH_BIASES.map((texels) => Number((texels * texelSize).toPrecision(2)))];
  const others = NORMAL_BIASES.flatMap((normalBias) => depths.map((depthBias) => ({ normalBias, depthBias })));
  return { current: light.shadows, defaults, others };
}

export function lookupSettings({ settings }: ShadowScene, { shadows }: Light, texelSize: number): LookupSettings {
  const { normalBias, depthBias } = shadows;
  return {
    bias: { normalTexels: normalBias, normalMetres: normalBias * texelSize, depthMetres: depthBias },
    filter: activeFilter(settings),
  };
}

export const mapSizes: ShadowRules['mapSizes'] = (_scene, _light, limits) =>
  MAP_RESOLUTIONS.filter((side) => side <= limits.maxTextureDimension2D);

/** Views follow the camera and biases are in texels, so only the size and the cascades' reach are left to set. */
export function fitted(scene: Scene, light: Light, mapSize: number, { receivers }: Coverage): Scene {
  const sized = withShadows(scene, light.id, { resolution: mapSize as Light['shadows']['resolution'] });
  if (light.type !== 'directional') return sized;
  const { eye, forward, far } = cameraFrustum(poseScene(scene).camera, 1);
  const furthest = receivers.reduce(
    (most, point) => Math.max(most, dot(subtract(point, eye), forward)),
    scene.camera.near,
  );
  return { ...sized, settings: { ...sized.settings, shadowDistance: Math.min(withHeadroom(furthest), far) } };
}

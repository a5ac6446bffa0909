import { dot, normalized, subtract, type Vec3 } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { type Coverage, coverBox, coverPlanes } from '../../coverage.ts';
import type { PlanLimits, ShadowScene } from '../../plan.ts';
import { withHeadroom } from '../../remedy.ts';
import type { FormerShadow } from '../shadowRules.ts';
import { mapLayout } from './admit.ts';
import { lookAt } from './axes.ts';
import { metresPerBias, soundNormalBias, texelPerMetre, toFigures, typicalDepth } from './biases.ts';
import { frusta } from './fit.ts';
import { changedLight, isLegacy, mapKind, type ShadowChanges, withRenderer, withShadow } from './setup.ts';

const MAP_SIZES = [256, 512, 1024, 2048, 4096, 8192];
/** Past this many degrees from its axis, a spot's map would spend nearly all its texels on the rim. */
export const MAX_FITTED_HALF_ANGLE = 80;
/** The depth bias of a fitted map, in texels. The normal bias does the work, and this covers rounding. */
const FITTED_DEPTH_BIAS = 0.1;

export function mapSizes({ settings }: ShadowScene, light: Light, limits: PlanLimits): number[] {
  const fits = (side: number): boolean =>
    mapLayout(settings, changedLight(light, { mapSize: [side, side] })).width <= limits.maxTextureDimension2D;
  return MAP_SIZES.filter((side, index) => index === 0 || fits(side));
}

export const furthestAlong = (points: Vec3[], eye: Vec3, axis: Vec3): number =>
  points.reduce((most, point) => Math.max(most, dot(subtract(point, eye), axis)), 0);

/** The settings that make a light's map hold the coverage, and little else. */
export function covering({ settings, camera }: ShadowScene, light: Light, coverage: Coverage): ShadowChanges {
  const kind = mapKind(settings, light);
  if (kind === 'point') return { camera: { near: coverPlanes(light, coverage).near } };
  if (kind === 'spot') {
    const focus = Math.min(Math.floor((100 * MAX_FITTED_HALF_ANGLE) / light.outerAngle) / 100, 1);
    // At the rim of a wide cone, a caster's depth is a small share of its distance.
    const { near, far } = coverPlanes(light, coverage);
    const atRim = near * Math.min(2 * Math.cos((light.outerAngle * focus * Math.PI) / 180), 1);
    return { focus, camera: { near: toFigures(Math.max(atRim, Math.min(near, far / 1000))) } };
  }
  const box = coverBox(light.position, lookAt(light.direction), coverage);
  if (kind === 'box') return { camera: box };
  const { eye, forward, far } = cameraFrustum(camera, 1);
  const reach = Math.min(withHeadroom(Math.max(furthestAlong(coverage.receivers, eye, forward), camera.near)), far);
  if (kind === 'sun') return { camera: { far: reach } };
  const lightMargin = withHeadroom(box.far - box.near);
  return {
    csm: { maxFar: reach, lightMargin, lightNear: lightMargin / 100, lightFar: withHeadroom(lightMargin + 2 * reach) },
  };
}

/** The largest texel on any receiver, and for a spot or point light, its depth. */
export function coarsestTexel(scene: ShadowScene, light: Light, coverage: Coverage): { size: number; depth: number } {
  if (light.type === 'directional') {
    const [{ viewport }] = mapLayout(scene.settings, light).views;
    const sizes = frusta(scene, light, viewport, 16 / 9).map(
      ({ halfWidth, halfHeight }) => 2 * Math.max(halfWidth / viewport.width, halfHeight / viewport.height),
    );
    return { size: Math.max(...sizes), depth: 0 };
  }
  const { far } = coverPlanes(light, coverage);
  const alongAxis = furthestAlong(coverage.receivers, light.position, normalized(light.direction));
  const depth = light.type === 'spot' && alongAxis > 0 ? Math.min(alongAxis, far) : far;
  return { size: texelPerMetre(light) * depth, depth };
}

export function fitted(stored: Scene, light: Light, side: number, coverage: Coverage): Scene {
  const scene = poseScene(stored);
  const changes: ShadowChanges = { mapSize: [side, side], ...covering(scene, light, coverage) };
  const changed = changedLight(light, changes);
  const { size, depth } = coarsestTexel(scene, changed, coverage);
  const bias = toFigures((-FITTED_DEPTH_BIAS * size) / metresPerBias(isLegacy(scene.settings), changed, depth));
  return withShadow(stored, light.id, { ...changes, bias, normalBias: soundNormalBias(scene.settings, changed, size) });
}

/** Keeps the faces that cast, what glass casts, a hard filter, and a depth bias that was set in metres. */
export function imitate(scene: Scene, light: Light, { casting, filter, depthMetres }: FormerShadow): Scene {
  const imitating = withRenderer(scene, {
    shadowSide: casting.faces === 'back' ? null : 'both',
    transparent: casting.blended === 'solid' ? 'solid' : 'alpha-test',
    ...(filter === 'hard' && { type: 'basic' }),
  });
  if (depthMetres <= 0) return imitating;
  const perBias = metresPerBias(isLegacy(scene.settings), light, typicalDepth(poseScene(scene), light));
  return withShadow(imitating, light.id, { bias: toFigures(-depthMetres / perBias, 4) });
}

import { unionBounds } from '../../../math/bounds.ts';
import { clamp, distance, dot, subtract } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import { submittedLights } from '../../../scene/lights.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { type Coverage, coverBox, coverPlanes } from '../../coverage.ts';
import type { ShadowScene } from '../../plan.ts';
import { withHeadroom } from '../../remedy.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { suitedBiases } from './biases.ts';
import { boxSettings } from './box.ts';
import { fitCascades } from './cascades.ts';
import { coveringAngleScale, fitPerspective, lightBasis } from './fit.ts';
import { type Changes, changedLight, changedScene, isCascaded } from './generator.ts';
import { MAX_SIMULTANEOUS_LIGHTS } from './settings.ts';

const MAP_SIZES = [256, 512, 1024, 2048, 4096, 8192];

export const mapSizes: ShadowRules['mapSizes'] = (_scene, _light, limits) =>
  MAP_SIZES.filter((side) => side <= limits.maxTextureDimension2D);

export function fitted(scene: Scene, light: Light, mapSize: number, coverage: Coverage): Scene {
  const fit = isCascaded(light) ? fittedCascades : light.type === 'directional' ? fittedBox : fittedPlanes;
  return changedScene(scene, light.id, { mapSize, ...fit(poseScene(scene), light, mapSize, coverage) });
}

function fittedBox(_scene: ShadowScene, light: Light, mapSize: number, coverage: Coverage): Changes {
  const box = coverBox(light.position, lightBasis(light.direction), coverage);
  const texelSize = Math.max(box.right - box.left, box.top - box.bottom) / mapSize;
  return { ...boxSettings(box), ...suitedBiases(light, { ...box, perspective: false }, box.far, texelSize) };
}

function fittedPlanes(scene: ShadowScene, light: Light, mapSize: number, coverage: Coverage): Changes {
  const { near, far } = coverPlanes(light, coverage);
  const planes = {
    shadowMinZ: near,
    shadowMaxZ: far,
    shadowAngleScale: light.type === 'spot' ? coveringAngleScale(light) : 1,
  };
  const [view] = fitPerspective(scene, changedLight(light, planes));
  const depth = clamp(distance(light.position, scene.camera.target), far / 3, far);
  return { ...planes, ...suitedBiases(light, view, depth, (2 * view.halfWidth * depth) / mapSize) };
}

function fittedCascades(scene: ShadowScene, light: Light, mapSize: number, coverage: Coverage): Changes {
  const { eye, forward, near, far } = cameraFrustum(scene.camera, 1);
  const furthest = coverage.receivers.reduce((most, point) => Math.max(most, dot(subtract(point, eye), forward)), near);
  const reach = { cascaded: { shadowMaxZ: Math.min(withHeadroom(furthest), far) } };
  return { ...reach, ...cascadeBiases(scene, changedLight(light, reach), mapSize, coverage) };
}

/** One pair of biases serves every cascade. It suits the one that holds the camera's target. */
export function cascadeBiases(scene: ShadowScene, light: Light, mapSize: number, coverage: Coverage): Changes {
  const casters = unionBounds(coverage.casters);
  const views = fitCascades(scene, light, mapSize, { aspect: coverage.aspect, casters });
  const depth = distance(scene.camera.position, scene.camera.target);
  const view = views.find(({ slice }) => slice && slice.to >= depth) ?? views[views.length - 1];
  const texelSize = (2 * Math.max(view.halfWidth, view.halfHeight)) / mapSize;
  return suitedBiases(light, view, view.far, texelSize);
}

/** Every light keeps lighting, and a light whose filter was never chosen gets a soft edge and keeps its strength. */
export function arrive(scene: Scene): Scene {
  const lit = Math.min(submittedLights(scene).length, MAX_SIMULTANEOUS_LIGHTS);
  const maxSimultaneousLights = Math.max(scene.settings.babylon.maxSimultaneousLights, lit);
  const lights = scene.lights.map((light) => {
    const { filter, darkness } = light.shadows.babylon;
    const soft: Changes = { filter: 'FILTER_PCF', filteringQuality: 'QUALITY_MEDIUM' };
    return changedLight(light, {
      ...(filter === null && light.type !== 'point' && soft),
      darkness: darkness || Number((1 - light.shadows.strength).toFixed(6)),
    });
  });
  return { ...scene, lights, settings: { ...scene.settings, babylon: { maxSimultaneousLights } } };
}

/** Blended casters cast all or nothing, so they cast if most of them did before. */
export const imitate: ShadowRules['imitate'] = (scene, light, { casting }) => {
  const blended = scene.entities
    .flatMap(({ mesh, castShadows, material, extraMaterials }) =>
      mesh && castShadows ? [material, ...extraMaterials] : [],
    )
    .filter(({ alphaMode }) => alphaMode === 'blend');
  const cast = blended.filter(
    ({ opacity, alphaCutoff }) =>
      casting.blended === 'solid' || (casting.blended === 'cut-out' && opacity >= alphaCutoff),
  );
  return changedScene(scene, light.id, { transparencyShadow: cast.length > blended.length / 2 });
};

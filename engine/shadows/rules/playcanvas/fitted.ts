import { includePoint, isEmptyBounds, unionBounds } from '../../../math/bounds.ts';
import { clamp, distance, dot, RADIANS, subtract, type Vec3 } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import type { Coverage } from '../../coverage.ts';
import { DEFAULT_ASPECT, DEFAULT_LIMITS, type PlanLimits, type ShadowScene } from '../../plan.ts';
import { withHeadroom } from '../../remedy.ts';
import { atlasLights, rankAtlasLights } from './admit.ts';
import { changedLight, withLighting, withShadow } from './edits.ts';
import { boundsHalfWidth, cascadeSpheres } from './fitDirectional.ts';
import { coneAngle, mapBasis } from './fitLocal.ts';
import { atlasSlots, cascadeCount } from './layout.ts';
import type { PlayCanvasShadow } from './settings.ts';
import { suitedBiases } from './tuning.ts';

const MAP_SIDES = [256, 512, 1024, 2048, 4096, 8192];

/** The share of its texture's side that one of a light's views takes, with its margin. */
function viewShare(scene: ShadowScene, light: Light, aspect: number): number {
  if (light.type === 'directional') return cascadeCount(light) > 1 ? 1 / 2 : 1;
  const ranked = rankAtlasLights(scene, aspect);
  const index = ranked.findIndex(({ id }) => id === light.id);
  const slots = atlasSlots(scene.settings.playcanvas.atlasSplit, (index < 0 ? atlasLights(scene) : ranked).length);
  return (slots[index] ?? slots[slots.length - 1]).side / (light.type === 'point' ? 3 : 1);
}

/** The sides of a light's views, in each size of its map or of the atlas. */
export function mapSizes(scene: ShadowScene, light: Light, limits: PlanLimits, aspect = DEFAULT_ASPECT): number[] {
  const share = viewShare(scene, light, aspect);
  return MAP_SIDES.filter((side) => side <= limits.maxTextureDimension2D).map((side) => Math.floor(side * share));
}

/** The width of a directional light's texels at a depth from the camera. */
export function directionalTexel({ camera }: ShadowScene, light: Light, depth: number, aspect: number): number {
  const shadow = light.shadows.playcanvas;
  const side = shadow.shadowResolution / (cascadeCount(light) > 1 ? 2 : 1);
  if (shadow.shadowBounds.enabled)
    return (2 * boundsHalfWidth(shadow.shadowBounds.halfExtents, mapBasis(light))) / side;
  const spheres = cascadeSpheres(cameraFrustum(camera, aspect), shadow);
  return (2 * (spheres.find(({ to }) => depth < to) ?? spheres[spheres.length - 1]).radius) / side;
}

/** `shadowBounds` about the casters, to the centimetre and a little wide. Shadows fall on past it. */
export function boundsAbout({ casters, receivers }: Coverage): PlayCanvasShadow['shadowBounds'] {
  const all = unionBounds(casters);
  if (isEmptyBounds(all)) includePoint(all, receivers[0]);
  const centimetres = (metres: number): number => Math.round(metres * 100) / 100 + 0;
  return {
    enabled: true,
    center: all.min.map((low, axis) => centimetres((low + all.max[axis]) / 2)) as Vec3,
    halfExtents: all.min.map((low, axis) => centimetres((all.max[axis] - low) * 0.51 + 0.01)) as Vec3,
  };
}

export function fitted(scene: Scene, light: Light, mapSize: number, coverage: Coverage): Scene {
  return light.type === 'directional'
    ? fittedDirectional(scene, light, mapSize, coverage)
    : fittedLocal(scene, light, mapSize, coverage);
}

/** Cascades pay once the furthest receiver is this many times as deep as the nearest. */
const CASCADED_DEPTH_RATIO = 4;

function fittedDirectional(scene: Scene, light: Light, mapSize: number, coverage: Coverage): Scene {
  const posed = poseScene(scene);
  const { eye, forward, near, far, perspective } = cameraFrustum(posed.camera, 1);
  const depths = coverage.receivers.map((point) => clamp(dot(subtract(point, eye), forward), near, far));
  const [nearest, furthest] = [Math.min, Math.max].map((pick) => depths.reduce((a, b) => pick(a, b)));
  const { numCascades, shadowBounds } = light.shadows.playcanvas;
  const reach: Partial<PlayCanvasShadow> =
    shadowBounds.enabled || !perspective
      ? { shadowBounds: boundsAbout(coverage) }
      : {
          shadowDistance: Math.min(withHeadroom(furthest), far),
          numCascades: numCascades === 1 && furthest > CASCADED_DEPTH_RATIO * nearest ? 4 : numCascades,
        };
  const share = viewShare(posed, changedLight(light, reach), coverage.aspect);
  const sized = { ...reach, shadowResolution: Math.min(mapSize / share, DEFAULT_LIMITS.maxTextureDimension2D) };
  const looked = Math.min(distance(eye, posed.camera.target), furthest);
  const texel = directionalTexel(posed, changedLight(light, sized), looked, coverage.aspect);
  return withShadow(scene, light.id, { ...sized, ...suitedBiases(scene.settings, light, texel, 1) });
}

/** The atlas is shared, so only the light that ranks first in it may make it smaller. */
function fittedLocal(scene: Scene, light: Light, mapSize: number, { receivers, aspect }: Coverage): Scene {
  const posed = poseScene(scene);
  const share = viewShare(posed, light, aspect);
  const needed = MAP_SIDES.find((side) => side * share >= mapSize) ?? MAP_SIDES[MAP_SIDES.length - 1];
  const leads = rankAtlasLights(posed, aspect)[0]?.id === light.id;
  const shadowAtlasResolution = Math.max(needed, leads ? 0 : scene.settings.playcanvas.shadowAtlasResolution);

  const furthest = receivers.reduce((most, point) => Math.max(most, distance(point, light.position)), 0);
  const typical = clamp(furthest / 2, light.range / 100, light.range / 2);
  const half = light.type === 'spot' ? Math.tan(coneAngle(light) * RADIANS) : 1;
  const texel = (2 * half * typical) / (shadowAtlasResolution * share);
  const biases = suitedBiases(scene.settings, light, texel, typical);
  return withShadow(withLighting(scene, { shadowAtlasResolution }), light.id, biases);
}

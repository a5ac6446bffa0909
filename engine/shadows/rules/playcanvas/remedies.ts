import { distance } from '../../../math/vectors.ts';
import { withLight } from '../../../scene/lights.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatBytes, listNames } from '../../../text/format.ts';
import { sceneCoverage } from '../../coverage.ts';
import { DEFAULT_ASPECT, type PlanLimits } from '../../plan.ts';
import type { Evidence, Problem } from '../../problems.ts';
import { type EditRemedy, type Remedy, tuneRemedy, withHeadroom } from '../../remedy.ts';
import { changedLight, withLighting, withShadow } from './edits.ts';
import { filterOf } from './filters.ts';
import { boundsAbout, directionalTexel } from './fitted.ts';
import { cascadeCount } from './layout.ts';
import type { PlayCanvasShadow } from './settings.ts';
import { asBias, type PlayCanvasBiases, suitedBiases } from './tuning.ts';

export function remedies(scene: Scene, light: Light, problem: Problem, limits: PlanLimits): Remedy[] {
  const { cause, evidence, aspect = DEFAULT_ASPECT } = problem;
  const tune = tuneRemedy(light.id);
  if (cause === 'step') return blendCascades(light);
  if (!evidence) return ['acne', 'detached', 'leak'].includes(cause) ? [tune] : [];
  const bounded = ignoresDepth(scene, light) ? [boundsRemedy(scene, light)] : [];
  switch (cause) {
    case 'acne':
      return [...moreBias(scene, light, evidence), tune];
    case 'detached':
    case 'leak': {
      const less = lessBias(scene, light, evidence);
      return [...bounded, ...(less.length > 0 ? less : finerTexels(scene, light, evidence, limits, aspect)), tune];
    }
    case 'texels':
    case 'wall-foot':
      return [...bounded, ...finerTexels(scene, light, evidence, limits, aspect)];
    case 'range':
      return bounded.length > 0 ? bounded : longerReach(scene, light, evidence, aspect);
    case 'near':
      return shorterRange(light, evidence);
    default:
      return [];
  }
}

/** Under an orthographic camera, cascades are fitted by depth and then chosen without it. */
export function ignoresDepth({ camera }: Pick<Scene, 'camera'>, { type, shadows }: Light): boolean {
  return camera.projection === 'orthographic' && type === 'directional' && !shadows.playcanvas.shadowBounds.enabled;
}

/** Sets some of a light's numbers. The label names those that change. */
function setting(light: Light, changes: Partial<Record<keyof PlayCanvasShadow, number>>, effect: string): EditRemedy[] {
  const changed = Object.entries(changes).filter(
    ([name, value]) => value !== light.shadows.playcanvas[name as keyof PlayCanvasShadow],
  );
  if (changed.length === 0) return [];
  const label = `Set ${listNames(changed.map(([name, value]) => `${name} to ${value}`))}`;
  return [{ label, effect, apply: (scene) => withShadow(scene, light.id, Object.fromEntries(changed)) }];
}

function boundsRemedy(scene: Scene, light: Light): EditRemedy {
  const shadowBounds = boundsAbout(sceneCoverage(scene));
  return {
    label: 'Fit shadowBounds to the casters',
    effect: 'One map then holds every shadow, wherever the camera is.',
    apply: (now) => withShadow(now, light.id, { shadowBounds }),
  };
}

/** The biases that suit the worst of the points. */
function biasesFor({ settings }: Scene, light: Light, { points }: Evidence): PlayCanvasBiases {
  const each = points.map(({ texelSize, position }) =>
    suitedBiases(settings, light, texelSize, distance(position, light.position)),
  );
  return {
    shadowBias: Math.max(...each.map(({ shadowBias }) => shadowBias)),
    normalOffsetBias: Math.max(...each.map(({ normalOffsetBias }) => normalOffsetBias)),
  };
}

function moreBias(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const { shadowBias, normalOffsetBias } = light.shadows.playcanvas;
  const suited = biasesFor(scene, light, evidence);
  const raised = {
    shadowBias: Math.max(suited.shadowBias, shadowBias),
    normalOffsetBias: Math.max(suited.normalOffsetBias, normalOffsetBias),
  };
  const enough = setting(light, raised, 'That covers the width of the filter.');
  if (enough.length > 0) return enough;
  return setting(light, { normalOffsetBias: asBias(2 * normalOffsetBias) }, 'Shadows shrink a little.');
}

function lessBias(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const { shadowBias, normalOffsetBias } = light.shadows.playcanvas;
  const suited = biasesFor(scene, light, evidence);
  const excessive = shadowBias > suited.shadowBias || normalOffsetBias > suited.normalOffsetBias;
  return excessive && suited.normalOffsetBias > 0
    ? setting(light, suited, 'That is just enough for these texels.')
    : [];
}

function longerReach(scene: Scene, light: Light, { furthest, furthestShadow }: Evidence, aspect: number): Remedy[] {
  if (light.type !== 'directional') return [];
  const { shadowBounds, shadowDistance, cascadeBlend } = light.shadows.playcanvas;
  if (shadowBounds.enabled) return [boundsRemedy(scene, light)];
  const reach = Math.min(
    withHeadroom((furthestShadow ?? furthest) / Math.max(1 - cascadeBlend, 0.1)),
    scene.camera.far,
  );
  if (reach > shadowDistance) {
    // Acne grows with the texels, unless the biases cover it.
    const longer = changedLight(light, { shadowDistance: reach });
    const texel = directionalTexel(poseScene(scene), longer, 0, aspect);
    const { shadowBias } = suitedBiases(scene.settings, light, texel, 1);
    const changes = { shadowDistance: reach, shadowBias: Math.max(shadowBias, light.shadows.playcanvas.shadowBias) };
    return setting(light, changes, 'Texels grow with the distance.');
  }
  if (cascadeBlend > 0) return setting(light, { cascadeBlend: 0 }, 'Shadows then stay dark to the end.');
  return [{ label: 'Select the camera', tool: 'inspector', subject: { kind: 'camera', id: '0' } }];
}

/** The near plane is a thousandth of the range, and has no setting of its own. */
function shorterRange(light: Light, { points }: Evidence): EditRemedy[] {
  const gaps = points.flatMap(({ blocker }) => (blocker ? [distance(blocker.position, light.position)] : []));
  // A face's near plane is √3 times as far away at its corners.
  const range = Number((500 * Math.min(...gaps)).toPrecision(2));
  const reachesAll = points.every(({ position }) => withHeadroom(distance(position, light.position)) <= range);
  if (light.type === 'directional' || range >= light.range || !reachesAll) return [];
  const apply = (scene: Scene): Scene => withLight(scene, light.id, (lamp) => ({ ...lamp, range }));
  return [
    { label: `Set range to ${range}`, effect: 'The near plane comes in with it, and the light ends sooner.', apply },
  ];
}

function blendCascades(light: Light): EditRemedy[] {
  const { cascadeBlend } = light.shadows.playcanvas;
  if (light.type !== 'directional' || cascadeCount(light) === 1 || cascadeBlend >= 0.5) return [];
  const effect = 'Each cascade is dithered into the next, and shadows fade before shadowDistance.';
  return setting(light, { cascadeBlend: Math.max(2 * cascadeBlend, 0.2) }, effect);
}

/** A change that costs no bytes comes first if it makes texels at least this many times finer. */
const WORTHWHILE = 1.5;

function finerTexels(scene: Scene, light: Light, evidence: Evidence, limits: PlanLimits, aspect: number): EditRemedy[] {
  const shadow = light.shadows.playcanvas;
  const side = light.type === 'directional' ? shadow.shadowResolution : scene.settings.playcanvas.shadowAtlasResolution;
  const cost = `It takes ${formatBytes(3 * side ** 2 * filterOf(scene.settings, light).texelBytes)} more.`;
  const fits = 2 * side <= Math.min(limits.maxTextureDimension2D, 16_384);
  if (light.type !== 'directional') {
    const apply = (now: Scene): Scene => withLighting(now, { shadowAtlasResolution: 2 * side });
    const label = `Set shadowAtlasResolution to ${2 * side}`;
    return fits ? [{ label, effect: `Every spot and omni light gains. ${cost}`, apply }] : [];
  }

  const larger = fits ? setting(light, { shadowResolution: 2 * side }, cost) : [];
  if (shadow.shadowBounds.enabled) return larger;
  const posed = poseScene(scene);
  const meanTexel = (changes: Partial<PlayCanvasShadow>): number =>
    evidence.points.reduce(
      (sum, point) => sum + directionalTexel(posed, changedLight(light, changes), point.cameraDepth, aspect),
      0,
    );
  const needed = withHeadroom((evidence.furthestShadow ?? Infinity) / Math.max(1 - shadow.cascadeBlend, 0.1));
  const shadowDistance = Math.min(needed, shadow.shadowDistance);
  const [best] = [
    { shadowDistance },
    ...[shadow.cascadeDistribution, 0.75, 0.9].map((cascadeDistribution) => ({
      shadowDistance,
      numCascades: 4,
      cascadeDistribution,
    })),
  ].sort((a, b) => meanTexel(a) - meanTexel(b));
  const gain = meanTexel({}) / meanTexel(best);
  const effect = `Texels here become ${gain.toFixed(1)} times finer, in the same bytes.`;
  return [...(gain >= WORTHWHILE ? setting(light, best, effect) : []), ...larger];
}

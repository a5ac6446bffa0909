import { dot, subtract } from '../../../math/vectors.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatBytes, formatLength, listNames } from '../../../text/format.ts';
import { sceneCoverage } from '../../coverage.ts';
import { DEFAULT_LIMITS, type FittedView, type PlanLimits } from '../../plan.ts';
import type { Evidence, Problem, ProblemPoint } from '../../problems.ts';
import { type EditRemedy, type Remedy, tuneRemedy, withHeadroom } from '../../remedy.ts';
import { metresPerBias, roundingBias, suitedBiases, twoFigures } from './biases.ts';
import { cures, listingCures, mapBytes } from './cures.ts';
import { cascadeBiases } from './fitted.ts';
import { activeFilter, type Changes, cascadeReach, changedLight, changedScene, isCascaded } from './generator.ts';
import { findShortfall } from './shortfall.ts';
import { viewsIn } from './views.ts';

/** A problem's reason in Babylon.js's terms, and what cures it. */
interface Diagnosis {
  sentence: string | null;
  remedies: Remedy[];
}

const NOTHING: Diagnosis = { sentence: null, remedies: [] };

/** The label names each setting that changes, with its value. */
function setting(light: Light, { cascaded = {}, ...own }: Changes, effect: string): EditRemedy {
  const { babylon } = light.shadows;
  const changed = (values: object, present: Record<string, unknown>): string[] =>
    Object.entries(values).flatMap(([name, value]) => (present[name] === value ? [] : [`${name} to ${value}`]));
  const label = `Set ${listNames([...changed(own, babylon), ...changed(cascaded, babylon.cascaded)], 3)}`;
  return { label, effect, apply: (scene) => changedScene(scene, light.id, { ...own, cascaded }) };
}

const because = (sentence: string, ...remedies: Remedy[]): Diagnosis => ({ sentence, remedies });

export function diagnose(scene: Scene, light: Light, problem: Problem, limits: PlanLimits): Diagnosis {
  const { cause, evidence, aspect } = problem;
  const { transparencyShadow, cascaded } = light.shadows.babylon;
  if (cause === 'not-listed') return { sentence: null, remedies: listingCures(scene, light) };
  if (cause === 'shimmer' && isCascaded(light) && !cascaded.stabilizeCascades)
    return because(
      'Each cascade is a tight box, which changes size as the camera turns.',
      setting(light, { cascaded: { stabilizeCascades: true } }, 'Texels stay put, and grow.'),
    );
  if (cause === 'step' && isCascaded(light) && cascaded.cascadeBlendPercentage < 0.5) {
    const cascadeBlendPercentage = twoFigures(Math.max(2 * cascaded.cascadeBlendPercentage, 0.1));
    return because(
      `cascadeBlendPercentage is ${cascaded.cascadeBlendPercentage}.`,
      setting(light, { cascaded: { cascadeBlendPercentage } }, 'Each cascade fades further into the next.'),
    );
  }
  if (cause === 'transparent' && !transparencyShadow)
    return because(
      'Blended materials cast nothing while transparencyShadow is off.',
      setting(light, { transparencyShadow: true }, 'They then cast solid shadows.'),
    );
  if (!evidence)
    return cause === 'acne' || cause === 'detached' ? { ...NOTHING, remedies: [tuneRemedy(light.id)] } : NOTHING;

  const views = viewsIn(scene, light, aspect);
  switch (cause) {
    case 'acne':
      return acne(scene, light, views, evidence);
    case 'texels':
    case 'wall-foot':
      return coarseTexels(scene, light, views, evidence, limits, aspect);
    case 'side':
      if (light.shadows.babylon.forceBackFacesOnly) return backFaces(light);
      return because('The caster faces away from the light, and its material’s backFaceCulling holds in the map too.');
    case 'range':
    case 'near':
    case 'leak':
    case 'detached':
      return lostShadow(scene, light, views, evidence, cause === 'leak' || cause === 'detached');
    default:
      return NOTHING;
  }
}

/** The view that serves a point, and the point's depth in it. */
function placeOf(views: FittedView[], { position, cameraDepth }: ProblemPoint): { view: FittedView; depth: number } {
  const depthIn = ({ eye, forward }: FittedView): number => dot(subtract(position, eye), forward);
  const view =
    views.find(({ slice }) => slice && cameraDepth <= slice.to) ??
    views.reduce((best, each) => (depthIn(each) >= depthIn(best) ? each : best));
  return { view, depth: depthIn(view) };
}

/** The biases that suit the worst of the points. */
function biasesFor(light: Light, views: FittedView[], { points }: Evidence): { bias: number; normalBias: number } {
  const suited = points.map((point) => {
    const { view, depth } = placeOf(views, point);
    return suitedBiases(light, view, depth, point.texelSize);
  });
  return {
    bias: Math.max(...suited.map(({ bias }) => bias)),
    normalBias: Math.max(...suited.map(({ normalBias }) => normalBias)),
  };
}

function acne({ settings }: Scene, light: Light, views: FittedView[], evidence: Evidence): Diagnosis {
  const { bias, normalBias } = light.shadows.babylon;
  const [point] = evidence.points;
  const { view, depth } = placeOf(views, point);
  const [moved, rounding] = [bias, roundingBias(light, view, depth)].map((n) => n * metresPerBias(light, view, depth));
  const steps = rounding > moved ? ` Its half floats step by ${formatLength(rounding, settings)}.` : '';
  const suited = biasesFor(light, views, evidence);
  const enough = suited.bias <= bias && suited.normalBias <= normalBias;
  const raised = enough
    ? { bias: Math.min(twoFigures(2 * bias), 1) }
    : { bias: Math.max(suited.bias, bias), normalBias: Math.max(suited.normalBias, normalBias) };
  return because(
    `A bias of ${bias} moves the casters ${formatLength(moved, settings)} and normalBias ${formatLength(normalBias, settings)}, where a texel is ${formatLength(point.texelSize, settings)} wide.${steps}`,
    setting(light, raised, 'Casters move back by the width of the filter.'),
    tuneRemedy(light.id),
  );
}

function lostShadow(scene: Scene, light: Light, views: FittedView[], evidence: Evidence, inMap: boolean): Diagnosis {
  const { bias, normalBias, forceBackFacesOnly, frustumEdgeFalloff } = light.shadows.babylon;
  const short = findShortfall(scene, light, views, evidence);
  if (short?.changes) return because(short.sentence, setting(light, short.changes, 'The map then holds this shadow.'));
  if (short) return because(short.sentence);
  if (frustumEdgeFalloff > 0 && light.type !== 'point')
    return because(
      'frustumEdgeFalloff fades shadows toward the edge of the map.',
      setting(light, { frustumEdgeFalloff: 0 }, 'Shadows stay dark to the edge.'),
    );
  if (!inMap) return NOTHING;
  if (forceBackFacesOnly) return backFaces(light);

  const suited = biasesFor(light, views, evidence);
  const { view, depth } = placeOf(views, evidence.points[0]);
  const sentence = `A bias of ${bias} moves the casters ${formatLength(bias * metresPerBias(light, view, depth), scene.settings)} from the light, and normalBias up to ${formatLength(normalBias, scene.settings)} inward.`;
  if (bias > suited.bias || normalBias > suited.normalBias) {
    const lowered = { bias: Math.min(suited.bias, bias), normalBias: suited.normalBias };
    return because(sentence, setting(light, lowered, 'That is just enough for these texels.'), tuneRemedy(light.id));
  }
  if (activeFilter(light) === 'FILTER_PCSS')
    return because(
      'PCSS lightens a shadow by its distance from the caster, and misses casters that fall between its taps.',
      setting(light, { filter: 'FILTER_PCF' }, 'Shadows are equally soft everywhere.'),
    );
  return because(sentence, ...largerMap(light, DEFAULT_LIMITS.maxTextureDimension2D), tuneRemedy(light.id));
}

const backFaces = (light: Light): Diagnosis =>
  because(
    'forceBackFacesOnly leaves the faces toward the light out of the map.',
    setting(light, { forceBackFacesOnly: false }, 'Front faces cast, and need a bias.'),
  );

function coarseTexels(
  scene: Scene,
  light: Light,
  views: FittedView[],
  evidence: Evidence,
  limits: PlanLimits,
  aspect?: number,
): Diagnosis {
  const { mapSize, autoUpdateExtends, shadowFrustumSize } = light.shadows.babylon;
  const larger = [...cures(scene, limits, light.id), ...largerMap(light, limits.maxTextureDimension2D)];
  const texel = formatLength(evidence.points[0].texelSize, scene.settings);
  if (light.type !== 'directional') return because(`A mapSize of ${mapSize} gives texels of ${texel} here.`, ...larger);

  const posed = poseScene(scene);
  const shadowMaxZ = Math.min(withHeadroom(evidence.furthestShadow ?? evidence.furthest), scene.camera.far);
  const cascades = (effect: string): EditRemedy => {
    const changes: Changes = { generator: 'CascadedShadowGenerator', cascaded: { shadowMaxZ } };
    const biases = cascadeBiases(posed, changedLight(light, changes), mapSize, sceneCoverage(scene, aspect));
    return setting(light, { ...changes, ...biases }, effect);
  };
  if (isCascaded(light)) {
    const reach = cascadeReach(posed, light);
    const shorter = 2 * shadowMaxZ < reach ? [cascades('No shadow in this view is further away.')] : [];
    return because(
      `The cascades reach ${formatLength(reach, scene.settings)}, which gives texels of ${texel} here.`,
      ...shorter,
      ...larger,
    );
  }
  const width = 2 * Math.max(views[0].halfWidth, views[0].halfHeight);
  const holds = autoUpdateExtends && shadowFrustumSize === 0 ? ', to hold every caster' : '';
  const switched = cascades('Cascades spend their texels on what the camera sees.');
  return because(
    `The box is ${formatLength(width, scene.settings)} wide${holds}, which gives texels of ${texel}.`,
    ...(width > shadowMaxZ ? [switched, ...larger] : [...larger, switched]),
  );
}

/** normalBias shrinks with the texels. */
function largerMap(light: Light, largest: number): EditRemedy[] {
  const { mapSize, normalBias } = light.shadows.babylon;
  if (2 * mapSize > largest) return [];
  const effect = `It takes ${formatBytes(3 * mapBytes(light, mapSize))} more.`;
  return [setting(light, { mapSize: 2 * mapSize, normalBias: normalBias / 2 }, effect)];
}

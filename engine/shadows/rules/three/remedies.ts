import { boundsCorners } from '../../../math/bounds.ts';
import { distance } from '../../../math/vectors.ts';
import { displayName } from '../../../scene/fields.ts';
import { SceneGraph } from '../../../scene/graph.ts';
import type { Material } from '../../../scene/material.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatBytes, formatLength, listNames } from '../../../text/format.ts';
import { type Coverage, coverBox, sceneCoverage } from '../../coverage.ts';
import type { PlanLimits } from '../../plan.ts';
import type { Evidence, Problem } from '../../problems.ts';
import { type EditRemedy, type Remedy, tuneRemedy, withHeadroom } from '../../remedy.ts';
import { mapLayout } from './admit.ts';
import { lookAt } from './axes.ts';
import { filterReach, metresPerBias, soundNormalBias, texelPerMetre, toFigures } from './biases.ts';
import { fewerShadows } from './cures.ts';
import { describeChanges, setShadow } from './edits.ts';
import { passesFarPlane } from './explainProblem.ts';
import { covering, MAX_FITTED_HALF_ANGLE } from './fitted.ts';
import { changedLight, isLegacy, mapKind, type ShadowChanges, withRenderer, withShadow } from './setup.ts';

/** The tangent of the steepest slope that a depth bias alone is asked to clear: 72°. */
const BIASED_SLOPE = 3;

/** Each remedy is a property that three.js has. */
export function remedies(scene: Scene, light: Light, { cause, evidence }: Problem, limits: PlanLimits): Remedy[] {
  if (cause === 'texture-units') return fewerShadows(scene, limits);
  if (!evidence) return [];
  const tune = tuneRemedy(light.id);
  switch (cause) {
    case 'acne':
      return [...moreBias(scene, light, evidence), tune];
    case 'detached':
      return [...lessBias(scene, light, evidence), tune];
    case 'leak':
      return [...lessBias(scene, light, evidence), ...castFromBothSides(scene, light, evidence), tune];
    case 'side':
      return castFromBothSides(scene, light, evidence);
    case 'range':
      return longerReach(scene, light, evidence);
    case 'near':
      return nearerPlane(scene, light, evidence);
    case 'texels':
    case 'wall-foot':
      return finerTexels(scene, light, limits);
    case 'step':
      return mapKind(scene.settings, light) === 'csm'
        ? setShadow(light, { csm: { fade: true } }, 'Each cascade fades into the next.')
        : [];
    case 'transparent':
      return scene.settings.three.transparent === 'solid' ? [testAlpha()] : [];
    default:
      return [];
  }
}

const widestTexel = ({ points }: Evidence): number => Math.max(...points.map(({ texelSize }) => texelSize));

/** The `bias` that moves the lookup by a texel of that width. */
const texelOfBias = ({ settings }: Scene, light: Light, texelSize: number): number =>
  texelSize / metresPerBias(isLegacy(settings), light, texelSize / texelPerMetre(light));

function moreBias(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const { bias, normalBias } = light.shadows.three;
  const texel = widestTexel(evidence);
  const sound = soundNormalBias(scene.settings, light, texel);
  const deep = toFigures(-BIASED_SLOPE * filterReach(scene.settings, light) * texelOfBias(scene, light, texel));
  const along = `That lifts the lookup past the filter’s reach, where a texel is ${formatLength(texel, scene.settings)} wide.`;
  return [
    ...(normalBias < sound || bias > 0
      ? setShadow(light, { normalBias: Math.max(sound, normalBias), bias: Math.min(bias, 0) }, along)
      : []),
    ...(bias > deep
      ? setShadow(
          light,
          { bias: deep, normalBias: 0 },
          'That works on back faces too, but parts shadows from their casters.',
        )
      : []),
  ];
}

function lessBias(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const { bias, normalBias } = light.shadows.three;
  const texel = widestTexel(evidence);
  const sound = soundNormalBias(scene.settings, light, texel);
  if (bias >= -texelOfBias(scene, light, texel) && Math.abs(normalBias) <= 1.5 * sound) return [];
  return setShadow(light, { bias: 0, normalBias: sound }, 'That is just enough to prevent acne.');
}

/** A face that is lit and casts too would shadow itself, so this comes with a normal bias. */
function castFromBothSides(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const ids = new Set(evidence.points.map(({ blocker }) => blocker?.id));
  const castsBoth = ({ shadowSide, twoSided }: Material): boolean =>
    (shadowSide ?? scene.settings.three.shadowSide ?? (twoSided ? 'both' : null)) === 'both';
  const blockers = scene.entities.filter(
    ({ id, material, extraMaterials }) => ids.has(id) && ![material, ...extraMaterials].every(castsBoth),
  );
  if (blockers.length === 0) return [];
  const sound = soundNormalBias(scene.settings, light, widestTexel(evidence));
  const changes = { normalBias: Math.max(sound, light.shadows.three.normalBias) };
  const [also] = describeChanges(light, changes);
  const both = (material: Material): Material => ({ ...material, shadowSide: 'both' });
  return [
    {
      label: `Set shadowSide to DoubleSide on ${listNames(blockers.map(displayName), 2)}`,
      effect: `Lit faces then cast too.${also ? ` Against acne, this also sets ${also}.` : ''}`,
      apply: (now) => ({
        ...withShadow(now, light.id, changes),
        entities: now.entities.map((entity) =>
          ids.has(entity.id)
            ? { ...entity, material: both(entity.material), extraMaterials: entity.extraMaterials.map(both) }
            : entity,
        ),
      }),
    },
  ];
}

const testAlpha = (): EditRemedy => ({
  label: 'Test the alpha of transparent casters',
  effect: 'They cast only where they are as opaque as their cut-off. The export sets that up.',
  apply: (scene) => withRenderer(scene, { transparent: 'alpha-test' }),
});

/** The wrong pixels, and what stands between them and the light. One pixel stands for its blocker's whole shadow. */
function wrongCoverage(scene: Scene, { bounds, points, furthestShadow }: Evidence): Coverage {
  const graph = new SceneGraph(scene);
  const blockers = points.flatMap(({ blocker }) => (blocker ? [graph.indexOf(blocker.id)] : []));
  const boxes = [bounds, ...(furthestShadow === null ? blockers.map((index) => graph.worldBounds(index)) : [])];
  return { ...sceneCoverage(scene), receivers: boxes.flatMap(boundsCorners) };
}

/** The sides and far plane of a fixed box, each moved out only as far as the wrong pixels need. */
function widerBox(scene: Scene, light: Light, evidence: Evidence): NonNullable<ShadowChanges['camera']> {
  const now = light.shadows.three.camera;
  const needed = coverBox(light.position, lookAt(light.direction), wrongCoverage(scene, evidence));
  const outward = [
    ['left', -1],
    ['right', 1],
    ['bottom', -1],
    ['top', 1],
    ['far', 1],
  ] as const;
  return Object.fromEntries(
    outward.filter(([side, sign]) => sign * (needed[side] - now[side]) > 0).map(([side]) => [side, needed[side]]),
  );
}

function longerReach(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const { camera, csm, focus, mapSize } = light.shadows.three;
  const reach = Math.min(withHeadroom(evidence.furthestShadow ?? evidence.furthest), scene.camera.far);
  const grow = 'Texels grow with it.';
  if (passesFarPlane(light, evidence.points)) {
    const far = withHeadroom(
      Math.max(...boundsCorners(evidence.bounds).map((corner) => distance(corner, light.position))),
    );
    return setShadow(light, { camera: { far } }, 'The map then reaches these points.');
  }
  switch (mapKind(scene.settings, light)) {
    case 'box':
      return setShadow(light, { camera: widerBox(scene, light, evidence) }, grow);
    case 'sun':
      return setShadow(light, { camera: { far: Math.max(reach, camera.far) } }, grow);
    case 'csm': {
      const maxFar = Math.max(reach, csm.maxFar);
      const deepest = withHeadroom(csm.lightMargin + 2 * Math.min(maxFar, scene.camera.far));
      return setShadow(light, { csm: { maxFar, lightFar: Math.max(deepest, csm.lightFar) } }, grow);
    }
    case 'spot': {
      const whole = Math.max(focus, covering(poseScene(scene), light, sceneCoverage(scene)).focus ?? 1);
      const side = Math.max(...mapSize);
      const square: ShadowChanges = mapSize[0] < mapSize[1] ? { mapSize: [side, side] } : {};
      return setShadow(light, { focus: whole, ...square }, 'The map then covers the cone.');
    }
    case 'point':
      return [];
  }
}

function nearerPlane(scene: Scene, light: Light, evidence: Evidence): EditRemedy[] {
  const { camera, csm } = light.shadows.three;
  const kind = mapKind(scene.settings, light);
  const fitting = covering(poseScene(scene), light, wrongCoverage(scene, evidence));
  const blockers = evidence.points.flatMap(({ blocker, position }) =>
    blocker ? [{ position, at: blocker.position }] : [],
  );
  const furthest = withHeadroom(Math.max(0, ...blockers.map(({ position, at }) => distance(position, at))));
  if (kind === 'sun')
    return setShadow(
      light,
      { camera: { far: Math.max(furthest, camera.far) } },
      'SunLight takes in casters as far away as its reach.',
    );
  if (kind === 'csm') {
    const lightMargin = Math.max(csm.lightMargin, toFigures(furthest + 2 * csm.lightNear));
    const lightFar = csm.lightFar + lightMargin - csm.lightMargin;
    return setShadow(light, { csm: { lightMargin, lightFar } }, 'The cascades start nearer the light.');
  }
  const near = fitting.camera?.near ?? camera.near;
  if (near >= camera.near && camera.near > 0) return [];
  return setShadow(
    light,
    { camera: { near } },
    kind === 'box' ? 'The box then starts before the casters.' : 'A given bias then reaches further.',
  );
}

function finerTexels(scene: Scene, light: Light, limits: PlanLimits): EditRemedy[] {
  const { camera, csm, focus, mapSize } = light.shadows.three;
  const fitting = covering(poseScene(scene), light, sceneCoverage(scene));
  const tight = changedLight(light, fitting).shadows.three;
  const width = (box: typeof camera): number => Math.max(box.right - box.left, box.top - box.bottom);
  const wastes = {
    box: width(camera) > 1.5 * width(tight.camera),
    sun: Math.min(camera.far, scene.camera.far) > 1.5 * tight.camera.far,
    csm: Math.min(csm.maxFar, scene.camera.far) > 1.5 * tight.csm.maxFar,
    spot: focus > tight.focus && (focus > 1.2 || light.outerAngle > MAX_FITTED_HALF_ANGLE),
    point: false,
  }[mapKind(scene.settings, light)];

  const doubled: ShadowChanges = { mapSize: [2 * mapSize[0], 2 * mapSize[1]] };
  const [now, larger] = [light, changedLight(light, doubled)].map((each) => mapLayout(scene.settings, each));
  const fits = Math.max(larger.width, larger.height) <= limits.maxTextureDimension2D;
  return [
    ...(wastes ? setShadow(light, fitting, 'The map then covers less, with smaller texels.') : []),
    ...(fits ? setShadow(light, doubled, `It takes ${formatBytes(larger.bytes - now.bytes)} more.`) : []),
  ];
}

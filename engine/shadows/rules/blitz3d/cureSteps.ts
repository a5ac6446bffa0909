import { displayName, MAX_COORDINATE } from '../../../scene/fields.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene, Settings } from '../../../scene/schema.ts';
import { formatBytes } from '../../../text/format.ts';
import { type LightVerdict, MIB, type PlanLimits } from '../../plan.ts';
import { admitLights, mapBytes, SUBMITTED_PLACES } from './admit.ts';
import { MAP_RESOLUTIONS, maxShadowLights } from './settings.ts';

const MAX_BUDGET_BYTES = 512 * MIB;

/** One edit to one field. */
export interface Change {
  /** A later change to the same field takes the place of an earlier one. */
  field: string;
  /** Never replaced. Every other field moves one way only, which is why the search ends. */
  once?: boolean;
  /** An instruction, in lower case. */
  words: string;
  apply(scene: Scene): Scene;
}

/** Changes to try in turn, from the mildest to the most drastic. */
export type Steps = Change[];

/** A light in a scene, with what the plan gives it. */
export interface Patient {
  scene: Scene;
  limits: PlanLimits;
  light: Light;
  verdict: LightVerdict;
  admission: ReturnType<typeof admitLights>;
}

export function examine(scene: Scene, limits: PlanLimits, lightId: string): Patient {
  const index = scene.lights.findIndex(({ id }) => id === lightId);
  const admission = admitLights(poseScene(scene), limits);
  return { scene, limits, light: scene.lights[index], verdict: admission.lights[index], admission };
}

/** The ways round the one obstacle that a light's verdict names. Another may lie behind it. */
export function stepsFor(patient: Patient): Steps[] {
  const { scene, light, verdict } = patient;
  const high = setting('quality', 'high', 'set the quality to High');
  switch (verdict.reason) {
    case 'disabled':
      return [[lightChange('enabled', 'switch it on', light, (each) => ({ ...each, enabled: true }))]];
    case 'beyond-first-eight':
      return [[moveToLastPlace(light)]];
    case 'original-mode':
      return [[setting('mode', 'extended', 'switch to Extended mode')]];
    case 'camera-gate':
      return [[OPEN_GATE]];
    case 'shadows-off':
      if (scene.settings.quality !== 'off') return [[shadowChange(light, 'enabled', true, 'turn on its shadows')]];
      return [[light.type === 'point' ? high : setting('quality', 'low', 'set the quality to Low')]];
    case 'needs-high-quality':
      return [[high]];
    case 'over-limit':
      return [higherLimits(scene.settings), higherPriorities(patient)];
    default:
      return [largerBudgets(patient), smallerRivals(patient), higherPriorities(patient)];
  }
}

/** For a light whose request nothing can meet: it stops being reduced, and its map stays as it is. */
export function settleForLess({ light, verdict: { resolution } }: Patient): Change {
  const size = resolution as Light['shadows']['resolution'];
  return shadowChange(light, 'resolution', size, `ask for only ${resolution}²`);
}

const OPEN_GATE: Change = {
  field: 'gate',
  words: 'turn on the camera’s shadows',
  apply: (scene) => ({ ...scene, camera: { ...scene.camera, shadows: true } }),
};

function moveToLastPlace({ id }: Light): Change {
  const apply = (scene: Scene): Scene => {
    const others = scene.lights.filter((light) => light.id !== id);
    const eighth = others.indexOf(others.filter(({ enabled }) => enabled)[SUBMITTED_PLACES - 1]);
    return { ...scene, lights: others.toSpliced(eighth, 0, ...scene.lights.filter((light) => light.id === id)) };
  };
  return { field: 'order', words: 'move it up to eighth place', apply };
}

function higherLimits({ shadowLightLimit, lightPolicy }: Settings): Steps {
  return Array.from({ length: maxShadowLights(lightPolicy) - shadowLightLimit }, (_, i) => {
    const limit = shadowLightLimit + i + 1;
    return setting('shadowLightLimit', limit, `raise the limit to ${limit}`);
  });
}

/** The whole numbers that tie with or pass each source above it. A tie may be enough, by type, nearness or order. */
function higherPriorities(patient: Patient): Steps {
  const { light } = patient;
  const values = rivals(patient).flatMap(({ rival: { shadows } }) => [
    Math.ceil(shadows.priority),
    Math.floor(shadows.priority) + 1,
  ]);
  return [...new Set(values)]
    .filter((priority) => priority > light.shadows.priority && priority <= MAX_COORDINATE)
    .sort((a, b) => a - b)
    .map((priority) => shadowChange(light, 'priority', priority, `raise its priority to ${priority}`));
}

/** Adds what its request lacks, again and again, since reduced sources above it take the new bytes first. */
export function largerBudgets({ scene, limits, light, verdict, admission }: Patient): Steps {
  const { request } = verdict;
  if (!request) return [];
  // No budget buys a map larger than the adapter allows.
  const resolution = Math.min(request.resolution, 2 ** Math.floor(Math.log2(limits.maxTextureDimension2D)));
  const lacking = mapBytes({ resolution, layers: request.layers }) - request.bytesLeft;
  if (lacking <= 0 || admission.budgetBytes >= MAX_BUDGET_BYTES) return [];
  const bytes = Math.min(admission.budgetBytes + lacking, MAX_BUDGET_BYTES);
  const change = setting('budgetMiB', bytes / MIB, `raise the budget to ${formatBytes(bytes)}`);
  return [change, ...largerBudgets(examine(change.apply(scene), limits, light.id))];
}

/** Each smaller size of each source above it, by the bytes given up. */
function smallerRivals(patient: Patient): Steps {
  return rivals(patient)
    .flatMap(({ rival, source }) =>
      MAP_RESOLUTIONS.filter((resolution) => resolution < source.resolution).map((resolution) => ({
        freed: source.bytes - mapBytes({ resolution, layers: source.layers }),
        change: shadowChange(rival, 'resolution', resolution, `lower ${displayName(rival)} to ${resolution}²`),
      })),
    )
    .sort((a, b) => a.freed - b.freed)
    .map(({ change }) => ({ ...change, once: true }));
}

/** The sources that outrank it, from the lowest. */
function rivals({ scene, verdict, admission }: Patient): { rival: Light; source: LightVerdict }[] {
  return admission.sources
    .filter(({ rank }) => Number(rank) < Number(verdict.rank))
    .map((source) => ({ rival: scene.lights[admission.lights.indexOf(source)], source }))
    .reverse();
}

function setting<Key extends keyof Settings>(field: Key, value: Settings[Key], words: string): Change {
  return { field, words, apply: (scene) => ({ ...scene, settings: { ...scene.settings, [field]: value } }) };
}

function lightChange(field: string, words: string, { id }: Light, change: (light: Light) => Light): Change {
  const apply = (scene: Scene): Scene => ({
    ...scene,
    lights: scene.lights.map((light) => (light.id === id ? change(light) : light)),
  });
  return { field, words, apply };
}

function shadowChange<Key extends keyof Light['shadows']>(
  light: Light,
  key: Key,
  value: Light['shadows'][Key],
  words: string,
): Change {
  return lightChange(`shadows.${key}`, words, light, (each) => ({
    ...each,
    shadows: { ...each.shadows, [key]: value },
  }));
}

import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { submittedLights, withShadows } from '../../scene/lights.ts';
import type { CapturedFault, CapturedPage } from '../../scene/page.ts';
import { poseScene } from '../../scene/pose.ts';
import type { Entity, Light, Scene } from '../../scene/schema.ts';
import type { EditRemedy } from '../../shadows/remedy.ts';
import { listNames } from '../../text/format.ts';
import { FAULT_WORDING } from './faultWording.ts';
import { findMissingFlags, isSolid } from './missingFlags.ts';

/** A fault of a captured page that comes before any map, and so that the truth cannot see. */
export interface PageFinding {
  /** A fault's code, or `no-light-casts`, `no-cast-flag` or `no-receive-flag`. */
  code: string;
  title: string;
  explanation: string;
  /** Whether it is surely a mistake. A flag may be off on purpose. */
  certain: boolean;
  /** The percentage of the picture that it leaves without a shadow, where that is known. */
  percent: number | null;
  cure: EditRemedy;
}

/** A flag that changes less of the picture than this percentage is not worth a finding. */
const MIN_PERCENT = 0.05;
const MAX_LIGHTS_TRACED = 8;

function faultFinding(scene: Scene, { engine }: CapturedPage, { id, code, subject }: CapturedFault): PageFinding {
  const { title, explanation, cure } = FAULT_WORDING[code];
  const owner = (code === 'unlit-material' ? scene.entities : scene.lights).find((each) => each.id === subject);
  const apply = (now: Scene): Scene => ({
    ...now,
    page: now.page && {
      ...now.page,
      faults: now.page.faults.map((fault) => (fault.id === id ? { ...fault, cured: true } : fault)),
    },
  });
  return {
    ...{ code, title, explanation: explanation(owner ? displayName(owner) : '', engine) },
    ...{ certain: code !== 'frozen-maps', percent: null, cure: { label: cure, effect: '', apply } },
  };
}

function flagFinding(flag: 'castShadows' | 'receiveShadows', entities: Entity[], percent: number | null): PageFinding {
  const [verb, ids] = [flag === 'castShadows' ? 'cast' : 'receive', new Set(entities.map(({ id }) => id))];
  const names = listNames(entities.map(displayName), 3);
  const apply = (now: Scene): Scene => ({
    ...now,
    entities: now.entities.map((entity) => (ids.has(entity.id) ? { ...entity, [flag]: true } : entity)),
  });
  const lack = flag === 'castShadows' ? `A shadow would fall from ${names}` : `A shadow would fall on ${names}`;
  return {
    code: `no-${verb}-flag`,
    title: percent === null ? `Nothing ${verb}s shadows` : `A ${verb} flag is off`,
    explanation:
      percent === null
        ? `No mesh is set to ${verb} shadows.`
        : `${lack}, but ${entities.length > 1 ? 'they are' : 'it is'} not set to ${verb} one.`,
    ...{ certain: percent === null, percent, cure: { label: `Let ${names} ${verb} shadows`, effect: '', apply } },
  };
}

function noLightFinding(light: Light): PageFinding {
  return {
    ...{ code: 'no-light-casts', title: 'No light casts shadows', certain: true, percent: null },
    explanation: 'No light that is on is set to cast shadows.',
    cure: {
      label: `Let ${displayName(light)} cast shadows`,
      effect: '',
      apply: (now) => withShadows(now, light.id, { enabled: true }),
    },
  };
}

/** The lights whose shadows are worth measuring: those that cast, or if none does, the likeliest to be meant to. */
export function lightsToJudge(scene: Scene): Light[] {
  const lights = submittedLights(poseScene(scene)).filter(({ intensity }) => intensity > 0);
  const casting = lights.filter(({ shadows }) => shadows.enabled);
  const worth = ({ type, intensity }: Light): number => (type === 'directional' ? 1e30 : 1) * intensity;
  return casting.length > 0
    ? casting.slice(0, MAX_LIGHTS_TRACED)
    : lights.toSorted((a, b) => worth(b) - worth(a)).slice(0, 1);
}

/** The faults of a captured page that come before any map: the certain ones first, then by their share of the picture. */
export function findPageFaults(scene: Scene): PageFinding[] {
  const { page } = scene;
  if (!page) return [];
  const open = page.faults.filter(({ cured }) => !cured);
  const unlit = new Map(open.filter(({ code }) => code === 'unlit-material').map((fault) => [fault.subject, fault]));
  const findings = open
    .filter(({ code }) => code !== 'unlit-material')
    .map((fault) => faultFinding(scene, page, fault));
  const lights = lightsToJudge(scene);
  const isExplained = open.some(({ code }) => code === 'shadows-off' || code === 'frozen-maps');
  if (lights[0] && !lights[0].shadows.enabled && !isExplained) findings.push(noLightFinding(lights[0]));

  const graph = new SceneGraph(scene);
  const meshes = scene.entities.filter((_, index) => graph.meshes[index] && graph.shown[index]);
  const solid = meshes.filter(({ material }) => isSolid(material));
  const missing = findMissingFlags(scene, lights, page.size[0] / page.size[1]);
  const unlitOf = ({ id, parent }: Entity): CapturedFault | undefined =>
    unlit.get(id) ?? (scene.entities[graph.indexOf(parent ?? '')]?.mesh ? undefined : unlit.get(parent));
  for (const [flag, shares] of [
    ['castShadows', missing.casters],
    ['receiveShadows', missing.receivers],
  ] as const) {
    const lacking = meshes
      .filter(({ id }) => shares.has(id))
      .sort((a, b) => (shares.get(b.id) ?? 0) - (shares.get(a.id) ?? 0));
    const isNone = !meshes.some((entity) => entity[flag]);
    const culprits = lacking.filter((entity) => isSolid(entity.material) || flag === 'castShadows');
    const share = (entities: Entity[]): number => entities.reduce((sum, { id }) => sum + (shares.get(id) ?? 0), 0);
    const faults = new Set(flag === 'receiveShadows' ? lacking.flatMap((entity) => unlitOf(entity) ?? []) : []);
    for (const fault of faults) {
      const percent = share(lacking.filter((entity) => unlitOf(entity) === fault));
      if (percent >= MIN_PERCENT) findings.push({ ...faultFinding(scene, page, fault), certain: isNone, percent });
    }
    if (isNone && solid.length > 0 && (culprits.length > 0 || faults.size === 0))
      findings.push(flagFinding(flag, culprits.length > 0 ? culprits : solid, null));
    else if (share(culprits) >= MIN_PERCENT) findings.push(flagFinding(flag, culprits, share(culprits)));
  }
  return findings.toSorted(
    (a, b) => Number(b.certain) - Number(a.certain) || (a.certain ? 0 : (b.percent ?? 0) - (a.percent ?? 0)),
  );
}

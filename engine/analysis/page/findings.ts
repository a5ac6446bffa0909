import { distanceToBounds } from '../../math/bounds.ts';
import { displayName } from '../../scene/fields.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { submittedLights, withLight, withShadows } from '../../scene/lights.ts';
import type { CapturedFault, CapturedPage } from '../../scene/page.ts';
import { poseScene } from '../../scene/pose.ts';
import type { Entity, Light, Scene } from '../../scene/schema.ts';
import type { EditRemedy } from '../../shadows/remedy.ts';
import { listNames } from '../../text/format.ts';
import { formatPercent } from '../truth/marks.ts';
import { FAULT_WORDING } from './faultWording.ts';
import { findMissingFlags, isSolid } from './missingFlags.ts';

/** A fault of a captured page that comes before any map, and so that the truth cannot see. */
export interface PageFinding {
  /** A fault's code, or `no-light-casts`, `no-cast-flag`, `no-receive-flag` or `faint-light`. */
  code: string;
  title: string;
  explanation: string;
  /** Whether it is surely a mistake. A flag may be off on purpose. */
  certain: boolean;
  /** The percentage of the picture that it leaves without a shadow, where that is known. */
  percent: number | null;
  cure: EditRemedy;
}

type Flag = 'castShadows' | 'receiveShadows';

/** A shadow that takes away less than this share of the ambient light can hardly be seen. */
const MIN_SHARE_OF_AMBIENT = 0.02;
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

function flagFinding(flag: Flag, entities: Entity[], percent: number | null): PageFinding {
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
        : `${lack}, but ${entities.length > 1 ? 'they are' : 'it is'} not set to ${verb} one. That may be on purpose.`,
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

/** The light is too faint even on the nearest mesh, as often happens to a scene from before three.js used candela. */
function faintLightFinding({ settings }: Scene, graph: SceneGraph, meshes: Entity[], lights: Light[]): PageFinding[] {
  const ambient = Math.PI * Math.max(...settings.ambient);
  const luxOf = ({ type, position, intensity, color }: Light): number => {
    const distances =
      type === 'directional'
        ? [1]
        : meshes.map(({ id }) => distanceToBounds(graph.worldBounds(graph.indexOf(id)), position));
    return (
      (intensity * settings.exposure * Math.max(...color)) / distances.reduce((a, b) => Math.min(a, b), Infinity) ** 2
    );
  };
  if (lights.length === 0) return [];
  const [{ light, lux }] = lights.map((each) => ({ light: each, lux: luxOf(each) })).sort((a, b) => b.lux - a.lux);
  if (!light.shadows.enabled || !(lux > 0 && lux < MIN_SHARE_OF_AMBIENT * ambient)) return [];
  const intensity = Number(((light.intensity * ambient) / lux).toPrecision(2));
  const apply = (now: Scene): Scene => withLight(now, light.id, (own) => ({ ...own, intensity }));
  return [
    {
      ...{ code: 'faint-light', title: 'A light is too faint for its shadows to show', certain: false, percent: null },
      explanation: `Even on the nearest mesh, ${displayName(light)} gives ${formatPercent((100 * lux) / ambient)} of the ambient light.`,
      cure: { label: `Make ${displayName(light)} as bright as the ambient light`, effect: '', apply },
    },
  ];
}

/** A receiver's flag cannot help an unlit material, which is a fault of its own. An instance's material is its parent's. */
function receiverFindings(
  scene: Scene,
  page: CapturedPage,
  meshes: Entity[],
  shares: Map<string, number>,
): PageFinding[] {
  const faults = new Map(
    page.faults.filter(({ code, cured }) => code === 'unlit-material' && !cured).map((fault) => [fault.subject, fault]),
  );
  const percents = new Map<CapturedFault, number>();
  for (const { id, parent, material } of meshes) {
    const fault = isSolid(material) ? undefined : (faults.get(id) ?? faults.get(parent));
    if (fault) percents.set(fault, (percents.get(fault) ?? 0) + (shares.get(id) ?? 0));
  }
  const certain = !meshes.some(({ receiveShadows }) => receiveShadows);
  const unlit = [...percents].flatMap(([fault, percent]) =>
    percent >= MIN_PERCENT ? [{ ...faultFinding(scene, page, fault), certain, percent }] : [],
  );
  return [...unlit, ...flagFindings('receiveShadows', meshes, shares, unlit.length > 0)];
}

/** If no mesh has the flag and no ray says which should, all of them are offered it, unless something else `explains` that. */
function flagFindings(flag: Flag, meshes: Entity[], shares: Map<string, number>, explains = false): PageFinding[] {
  const share = ({ id }: Entity): number => shares.get(id) ?? 0;
  const solid = meshes.filter(({ material, extraMaterials }) => [material, ...extraMaterials].some(isSolid));
  const culprits = solid.filter(share).sort((a, b) => share(b) - share(a));
  const percent = culprits.reduce((sum, entity) => sum + share(entity), 0);
  if (meshes.some((entity) => entity[flag]))
    return percent >= MIN_PERCENT ? [flagFinding(flag, culprits, percent)] : [];
  const offered = culprits.length > 0 || explains ? culprits : solid;
  return offered.length > 0 ? [flagFinding(flag, offered, null)] : [];
}

/** The faults of a captured page that come before any map: the certain ones first, then by their share of the picture. */
export function findPageFaults(scene: Scene): PageFinding[] {
  const { page } = scene;
  if (!page) return [];
  const open = page.faults.filter(({ code, cured }) => !cured && code !== 'unlit-material');
  const lights = lightsToJudge(scene);
  const isExplained = open.some(({ code }) => code === 'shadows-off' || code === 'frozen-maps');
  const graph = new SceneGraph(scene);
  const meshes = scene.entities.filter((_, index) => graph.meshes[index] && graph.shown[index]);
  const { casters, receivers } = findMissingFlags(scene, lights, page.size[0] / page.size[1]);
  return byUrgency([
    ...open.map((fault) => faultFinding(scene, page, fault)),
    ...(lights[0] && !lights[0].shadows.enabled && !isExplained ? [noLightFinding(lights[0])] : []),
    ...flagFindings('castShadows', meshes, casters),
    ...receiverFindings(scene, page, meshes, receivers),
    ...faintLightFinding(scene, graph, meshes, lights),
  ]);
}

/** The certain ones in their own order, and then the rest by their share of the picture. */
export function byUrgency<Finding extends Pick<PageFinding, 'certain' | 'percent'>>(findings: Finding[]): Finding[] {
  const weight = ({ certain, percent }: Finding): number => (certain ? 1000 : (percent ?? 0));
  return findings.toSorted((a, b) => weight(b) - weight(a));
}

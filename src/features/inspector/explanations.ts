import {
  type Admission,
  type Camera,
  drawnMaterialType,
  type Entity,
  explainVerdict,
  type Light,
  type Scene,
  TEXTURES_NEEDED,
} from '../../../engine/index.ts';
import { isGated, isIgnored, perVertexName } from '../../editor/rules.ts';
import type { Tone } from '../../ui/index.ts';
import type { Subject } from './subject.ts';

export interface Explanation {
  tone: Tone;
  text: string;
}

const info = (text: string): Explanation => ({ tone: 'info', text });
const warning = (text: string): Explanation => ({ tone: 'warning', text });

/** Why the inspected item has, or lacks, the shadows and looks that its fields suggest. */
export function explain(
  scene: Scene,
  plan: Admission,
  kind: Subject['kind'],
  item: unknown,
  refusal: string | null,
): Explanation[] {
  if (kind === 'light') return explainLight(scene, plan, item as Light, refusal);
  if (kind === 'entity') return explainEntity(scene, plan, item as Entity);
  if (kind === 'camera') return explainCamera(scene, item as Camera);
  const perVertex = perVertexName(scene);
  return [
    perVertex &&
      info(`${perVertex} lights per vertex. It has no shadow maps or cookies, and draws every material as Classic.`),
    isGated(scene, scene.camera) && warning('The active camera’s shadow gate is off, so no light gets a map.'),
  ].filter((found) => !!found);
}

function explainLight(scene: Scene, plan: Admission, light: Light, refusal: string | null): Explanation[] {
  const verdict = plan.lights[scene.lights.indexOf(light)];
  const tone = verdict.status === 'admitted' ? 'success' : 'warning';
  const own = plan.diagnostics.filter(({ code, ids }) => code !== 'standard-fallback' && ids.includes(light.id));
  const others = own.filter(({ code }) => code !== 'cookies-omitted');
  const losesCookie = others.length < own.length;
  const cookie = `Its cookie is omitted: cookies need ${TEXTURES_NEEDED.cookies} textures, and the limit is ${plan.tier.textureLimit}.`;
  return [
    refusal ? warning(refusal) : { tone, text: explainVerdict(scene, plan, verdict) },
    ...(losesCookie ? [warning(cookie)] : []),
    ...others.map(({ message }) => warning(message)),
  ];
}

function explainCamera(scene: Scene, camera: Camera): Explanation[] {
  const active = camera === scene.camera;
  if (isIgnored(scene, 'camera.shadows')) return [];
  if (camera.shadows) return active ? [info('The active camera drives the ranking, the gate and the cascades.')] : [];
  const when = active ? 'so' : 'so while it is active';
  return [warning(`No shadows: this camera’s gate is off, ${when} no light gets a map. The lights still illuminate.`)];
}

function explainEntity(scene: Scene, plan: Admission, { mesh, material, particles }: Entity): Explanation[] {
  const drawn = drawnMaterialType(material, scene, plan.tier);
  const fallback = (): string => {
    if (perVertexName(scene)) return `${perVertexName(scene)} has no other material`;
    if (material.type === 'custom') return 'it has no shader, or its shader is switched off';
    return `Standard needs ${TEXTURES_NEEDED.standard} textures, and the limit is ${plan.tier.textureLimit}`;
  };
  return [
    mesh !== null && drawn !== material.type && warning(`Drawn as Classic: ${fallback()}.`),
    mesh !== null &&
      material.type === 'classic' &&
      material.mirror > 0 &&
      info('The view in a mirror has no shadows: it gathers none of its own, and is drawn with neutral maps.'),
    particles !== null &&
      info('Particles cast no shadows: they are simulated on the GPU, and never drawn into the shadow maps.'),
  ].filter((found) => !!found);
}

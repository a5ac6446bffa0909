import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { type SceneUnit, unitSymbol } from '../../../scene/units.ts';
import { formatBytes } from '../../../text/format.ts';
import type { PlanLimits } from '../../plan.ts';
import type { Evidence, Problem } from '../../problems.ts';
import { type Remedy, settingsRemedy, shadowsRemedy, tuneRemedy, withHeadroom } from '../../remedy.ts';
import { admitLights } from './admit.ts';
import { admissionCures } from './cures.ts';
import { MAP_RESOLUTIONS } from './settings.ts';

/** The switches that prevent a cause, each with its name and what it does. */
const SWITCHES = {
  faceNormalBias: ['face normals', 'The biases follow each triangle.'],
  contactHardening: ['contact hardening', 'Shadows sharpen where they meet their casters.'],
  cutOutCoverage: ['cut-out coverage', 'Distant cut-outs are dithered.'],
  nearClamping: ['near clamping', 'Casters inside the near plane still cast.'],
  spotHemicube: ['the spot hemicube', 'The cone gets five faces.'],
  cascadeFitting: ['cascade fitting', 'The cascades cover only what is in view.'],
  cascadeBlending: ['blending', 'Each cascade fades into the next.'],
  cascadeSnapping: ['snapping', 'Cascades move by whole texels.'],
} as const;

/** The settings that go to the root of a cause. Biases are swept only once the switches are ruled out. */
export function remedies(scene: Scene, light: Light, { cause, evidence }: Problem, limits: PlanLimits): Remedy[] {
  const { settings } = scene;
  const tune = tuneRemedy(light.id);
  const bothSides = settingsRemedy('Cast from both sides', 'Every face is drawn into the maps.', {
    casterSide: 'both',
  });
  const turnOn = (name: keyof typeof SWITCHES): Remedy[] =>
    settings[name] ? [] : [settingsRemedy(`Turn on ${SWITCHES[name][0]}`, SWITCHES[name][1], { [name]: true })];
  switch (cause) {
    case 'acne':
      return settings.receiverPlaneBias
        ? [tune]
        : [settingsRemedy('Turn on receiver-plane bias', 'Taps follow the surface.', { receiverPlaneBias: true })];
    case 'wall-foot':
      return [...turnOn('contactHardening'), ...finerTexels(scene, light, limits, evidence)];
    case 'detached':
      return [tune];
    case 'leak':
      if (light.type === 'point' && !settings.seamMargin)
        return [settingsRemedy('Turn on the seam margin', 'No tap falls off a cube face.', { seamMargin: true })];
      return [...(settings.casterSide === 'both' ? [] : [bothSides]), ...turnOn('contactHardening'), tune];
    case 'texels':
      return [
        ...(light.type === 'directional' ? turnOn('cascadeFitting') : []),
        ...(light.type === 'spot' && light.outerAngle > 60 ? turnOn('spotHemicube') : []),
        ...finerTexels(scene, light, limits, evidence),
      ];
    case 'range':
      return light.type === 'directional' && evidence ? longerReach(scene, evidence) : [];
    case 'near':
      return turnOn('nearClamping');
    case 'side':
      return settings.casterSide === 'both' ? [] : [bothSides];
    case 'cut-out':
      return turnOn('cutOutCoverage');
    case 'normals':
      return turnOn('faceNormalBias');
    case 'step':
      return turnOn('cascadeBlending');
    case 'shimmer':
      return turnOn('cascadeSnapping');
    default:
      return [];
  }
}

function distanceRemedy(unit: SceneUnit, verb: string, effect: string, shadowDistance: number): Remedy {
  return settingsRemedy(`${verb} the shadow distance to ${shadowDistance} ${unitSymbol(unit)}`, effect, {
    shadowDistance,
  });
}

/** The cascades end at the shadow distance or at the camera's far plane, whichever is nearer. */
function longerReach({ settings, camera }: Scene, { furthest, furthestShadow }: Evidence): Remedy[] {
  const reach = Math.min(withHeadroom(furthestShadow ?? furthest), camera.far);
  if (reach > settings.shadowDistance) return [distanceRemedy(settings, 'Extend', 'Texels grow with it.', reach)];
  if (settings.shadowDistance < camera.far) return [];
  return [{ label: 'Select the camera', tool: 'inspector', subject: { kind: 'camera', id: '0' } }];
}

function finerTexels(scene: Scene, light: Light, limits: PlanLimits, evidence?: Evidence): Remedy[] {
  const reach = withHeadroom(evidence?.furthestShadow ?? 0);
  if (
    light.type === 'directional' &&
    reach > 0 &&
    reach * 2 < Math.min(scene.settings.shadowDistance, scene.camera.far)
  )
    return [distanceRemedy(scene.settings, 'Shorten', 'No shadow in this view is further away.', reach)];
  const cures = admissionCures(scene, limits, light.id);
  return cures.length > 0 ? cures.slice(0, 1) : largerMap(scene, light, limits);
}

/** Twice the resolution, if it fits with no light losing by it. */
function largerMap(scene: Scene, { id }: Light, limits: PlanLimits): Remedy[] {
  const before = admitLights(poseScene(scene), limits).lights;
  const held = before.find((verdict) => verdict.id === id);
  const resolution = MAP_RESOLUTIONS.find((size) => size === (held?.resolution ?? 0) * 2);
  if (!held || !resolution) return [];
  const effect = `No light loses; it takes ${formatBytes(held.bytes * 3)} more.`;
  const remedy = shadowsRemedy(`Raise the resolution to ${resolution}`, effect, id, { resolution });
  const fits = admitLights(poseScene(remedy.apply(scene)), limits).lights.every(
    (verdict, i) => verdict.resolution >= (verdict.id === id ? resolution : before[i].resolution),
  );
  return fits ? [remedy] : [];
}

import { distance, dot, subtract } from '../../../math/vectors.ts';
import { displayName } from '../../../scene/fields.ts';
import { poseScene } from '../../../scene/pose.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatLength, listNames } from '../../../text/format.ts';
import { blockerMaterial, type Evidence, type Problem, type ProblemPoint } from '../../problems.ts';
import { lookAt } from './axes.ts';
import { lookupSettings, toFigures } from './biases.ts';
import { written } from './edits.ts';
import { filterOf, mapKind, SIDE_NAMES } from './setup.ts';

/** The three.js property behind a cause, with its value. */
export function explainProblem(scene: Scene, light: Light, { cause, evidence }: Problem): string | null {
  if (!evidence) return null;
  const { settings } = scene;
  const { bias, normalBias, camera, csm } = light.shadows.three;
  const { texelSize, blocker } = evidence.points[0];
  const material = blocker ? blockerMaterial(scene, blocker) : undefined;
  const chosenSide = material?.shadowSide ?? settings.three.shadowSide;
  const kind = mapKind(settings, light);
  const biases = `shadow.bias is ${written(bias)} and normalBias is ${written(normalBias)}`;
  const texel = `a texel is ${formatLength(texelSize, settings)} wide`;
  switch (cause) {
    case 'acne':
      return `The lit surface is in its own map, and ${texel}, but ${biases}.${bias > 0 ? ' A bias above 0 adds acne.' : ''}`;
    case 'detached': {
      const { depthMetres } = lookupSettings(poseScene(scene), light, texelSize).bias;
      return `${biases}, which move the lookup by up to ${formatLength(Math.abs(depthMetres) + Math.abs(normalBias), settings)}.`;
    }
    case 'leak':
      if (filterOf(settings, light) === 'vsm')
        return 'VSM lets light bleed where one caster is close behind another, or close to the receiver.';
      return material && (chosenSide ? chosenSide === 'back' : !material.twoSided)
        ? `Only back faces cast, so the lookup slips past them at a contact: ${texel}.`
        : `The lookup reaches past the caster: ${texel}, ${biases}.`;
    case 'texels':
      return `With a shadow.mapSize of ${written(light.shadows.three.mapSize)}, ${texel}.`;
    case 'range':
      return explainRange(scene, light, evidence);
    case 'near':
      if (kind === 'sun')
        return `SunLight takes in casters only within shadow.camera.far, ${formatLength(camera.far, settings)}, of the view.`;
      if (kind === 'csm')
        return `The caster is beyond csm.lightMargin, ${formatLength(csm.lightMargin, settings)} from the cascade.`;
      return `The map starts at shadow.camera.near, ${formatLength(camera.near, settings)} from the light’s position, and the caster is before that.`;
    case 'side': {
      const entity = scene.entities.find(({ id }) => id === blocker?.id);
      const name = entity ? displayName(entity) : 'the caster';
      if (chosenSide)
        return `The shadowSide of ${name} is ${SIDE_NAMES[chosenSide]}, and the light meets no such face.`;
      const faces = settings.three.type === 'vsm' ? 'front' : 'back';
      return `three.js draws only the ${faces} faces of a one-sided material into its maps, and ${name} shows the light none.`;
    }
    case 'transparent':
      return settings.three.transparent === 'solid'
        ? 'three.js casts a solid shadow from a transparent material.'
        : null;
    case 'cut-out':
      return 'three.js tests the texture’s alpha in a small mip level, and leaves out opacity and vertex colours.';
    case 'normals':
      return 'shadow.normalBias follows the vertex normals, which disagree with the geometry here.';
    case 'step':
      return kind === 'csm' && !csm.fade ? 'Two cascades meet, and csm.fade is off.' : null;
    default:
      return null;
  }
}

/** Whether a spot or point light with no `distance` lights any of the points beyond the end of its map. */
export function passesFarPlane({ type, position: eye, shadows: { three } }: Light, points: ProblemPoint[]): boolean {
  return (
    type !== 'directional' &&
    three.unlimited &&
    points.some(({ position }) => distance(position, eye) > three.camera.far)
  );
}

function explainRange({ settings }: Scene, light: Light, { points }: Evidence): string | null {
  const { camera, csm, focus, mapSize } = light.shadows.three;
  if (passesFarPlane(light, points))
    return `The light has no distance, and its map ends at shadow.camera.far, ${formatLength(camera.far, settings)} from it.`;
  switch (mapKind(settings, light)) {
    case 'box': {
      const { right, up, forward } = lookAt(light.direction);
      const outward = [
        ['left', right, -1],
        ['right', right, 1],
        ['bottom', up, -1],
        ['top', up, 1],
        ['far', forward, 1],
      ] as const;
      const passed = outward
        .filter(([side, axis, sign]) =>
          points.some(({ position }) => sign * (dot(subtract(position, light.position), axis) - camera[side]) > 0),
        )
        .map(([side]) => `shadow.camera.${side}, ${written(formatLength(camera[side], settings))}`);
      return `The light’s box ends${passed.length > 0 ? ` at ${listNames(passed, 5)}` : ' here'}. Outside it, three.js lights everything.`;
    }
    case 'sun':
      return `SunLight’s shadows fade out by shadow.camera.far, ${formatLength(camera.far, settings)} from the camera.`;
    case 'csm':
      return `The cascades end at csm.maxFar, ${formatLength(csm.maxFar, settings)} from the camera, and at lightFar, ${formatLength(csm.lightFar, settings)} deep.`;
    case 'spot':
      return mapSize[0] < mapSize[1]
        ? 'A shadow.mapSize that is taller than it is wide makes the map narrower than the cone.'
        : `With a shadow.focus of ${focus}, the map covers ${toFigures(2 * light.outerAngle * focus, 3)}° of the cone’s ${2 * light.outerAngle}°.`;
    case 'point':
      return null;
  }
}

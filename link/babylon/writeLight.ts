import { DEGREES } from '../conversions.ts';
import { type Edit, type Editors, plainEditors } from '../edits.ts';
import { BOX_NAMES, boxSides } from './generator.ts';
import { FALLOFF, intensityScale } from './lights.ts';
import { worldSign } from './space.ts';
import { generatorOf, type Survey } from './survey.ts';
import type { Light, Node, Scene, Vector3 } from './types.ts';
import { addGenerator, generatorEditors } from './writeGenerator.ts';

const PREFIX = 'shadows.babylon.';

/** Changes a vector, a colour or a quaternion in place. */
export function setValues(
  edit: Edit,
  owner: { set(...values: number[]): unknown; asArray(): number[] },
  path: string,
  values: number[],
): void {
  edit.call(`${path}.set`, (...args) => owner.set(...args), values, owner.asArray());
}

export function setEnabled(edit: Edit, node: Node, enabled: boolean): void {
  const before = node.isEnabled(false);
  node.setEnabled(enabled);
  edit.onRestore(() => node.setEnabled(before));
  edit.steps.push({ path: 'this.setEnabled', args: [enabled] });
}

export function turnMapsOn(edit: Edit, scene: Scene): void {
  for (const key of ['shadowsEnabled', 'renderTargetsEnabled'] as const)
    if (!scene[key]) edit.assign(scene, `scene.${key}`, true);
}

function place(edit: Edit, light: Light, key: 'position' | 'direction', [x, y, z]: number[]): void {
  if (!light[key]) return;
  const Vector = light[key].constructor as typeof Vector3;
  const world = new Vector(worldSign(light.getScene()) * x + 0, y, z);
  const inverse = light.parent?.getWorldMatrix().clone().invert();
  const local = inverse
    ? Vector[key === 'position' ? 'TransformCoordinates' : 'TransformNormal'](world, inverse)
    : world;
  // Only the setter tells a projection texture to follow.
  edit.refreshing(
    () => Reflect.set(light, key, light[key]),
    () => setValues(edit, light[key], `this.${key}`, (key === 'position' ? local : local.normalize()).asArray()),
  );
}

/** `isPinned` says that the page fits the box, though it reads as a fixed one. */
function boxEditors(edit: Edit, light: Light, isPinned: boolean): Editors {
  const stopFitting = (key: 'autoUpdateExtends' | 'autoCalcShadowZBounds'): unknown =>
    isPinned && light[key] && edit.assign(light, `this.${key}`, false);
  const planes = ['shadowMinZ', 'shadowMaxZ'].map((key) => [
    PREFIX + key,
    (value: unknown) => {
      stopFitting('autoCalcShadowZBounds');
      edit.assign(light, `this.${key}`, value ?? undefined, value === null ? 'undefined' : undefined);
    },
  ]);
  if (light.getTypeID() !== 1) return Object.fromEntries(planes);
  const sides = boxSides(light).map(([ours, theirs, sign]) => [
    PREFIX + ours,
    (value: unknown) => {
      // Babylon.js fits all four sides once, if the left one has this value.
      if (value === null) return edit.assign(light, 'this.orthoLeft', Number.MAX_VALUE, 'Number.MAX_VALUE');
      // Pasted code has had no frame in which to fit, so it must give every side.
      if (isPinned)
        for (const [, side] of boxSides(light)) if (side !== theirs) edit.assign(light, `this.${side}`, light[side]);
      stopFitting('autoUpdateExtends');
      edit.assign(light, `this.${theirs}`, sign * Number(value));
    },
  ]);
  return { ...Object.fromEntries([...planes, ...sides]), ...plainEditors(edit, light, PREFIX, 'this.', BOX_NAMES) };
}

export function lightEditors(edit: Edit, survey: Survey, light: Light, isPinned: boolean): Editors {
  const cone = (key: string) => (value: unknown) => edit.assign(light, `this.${key}`, (2 * Number(value)) / DEGREES);
  // The physical falloff has no range, and only glTF's has an inner angle.
  const useGltfFalloff = (): unknown =>
    light.falloffType !== FALLOFF.gltf && edit.assign(light, 'this.falloffType', FALLOFF.gltf);
  const isPhysical = light.falloffType === FALLOFF.physical || (!light.falloffType && !survey.gammaLit);
  return {
    enabled: (value) => setEnabled(edit, light, !!value),
    position: (value) => place(edit, light, 'position', value as number[]),
    direction: (value) => place(edit, light, 'direction', value as number[]),
    color: (value) => setValues(edit, light.diffuse, 'this.diffuse', value as number[]),
    intensity: (value) => edit.assign(light, 'this.intensity', Number(value) / intensityScale(survey, light)),
    range(value) {
      if (isPhysical) useGltfFalloff();
      edit.assign(light, 'this.range', value);
    },
    'shadows.enabled'(value) {
      if (value && !generatorOf(light) && !addGenerator(edit, survey, light)) return;
      if (value) turnMapsOn(edit, survey.scene);
      if (light.shadowEnabled !== value || edit.steps.length === 0) edit.assign(light, 'this.shadowEnabled', !!value);
    },
    ...(light.getTypeID() === 2 && {
      outerAngle: cone('angle'),
      ...(light.falloffType === FALLOFF.gltf && { innerAngle: cone('innerAngle') }),
      ...plainEditors(edit, light, PREFIX, 'this.', ['shadowAngleScale']),
    }),
    ...boxEditors(edit, light, isPinned),
    ...generatorEditors(edit, survey, light),
  };
}

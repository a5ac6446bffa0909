import { DEGREES } from '../conversions.ts';
import { type Edit, type Editors, plainEditors } from '../edits.ts';
import { intensityScale, SHADOW_NAMES, spreadOf, xyz } from './lights.ts';
import type { Survey } from './survey.ts';
import { GAMMA, type Light, type Node, SHADOW_TYPES } from './types.ts';

const PREFIX = 'shadows.playcanvas.';
const DEFAULT_HALF_EXTENTS = [5, 5, 5];

export const listed = (values: number[]): string => values.map((value) => Number(value.toPrecision(6))).join(', ');

/** `value` is linear. The engine copies a colour into its own, so the one to go back to is a copy too. */
export function setColor(edit: Edit, owner: object, path: string, value: unknown): void {
  const key = path.slice(path.lastIndexOf('.') + 1);
  const before: Light['color'] = Reflect.get(owner, key).clone();
  const [r, g, b] = (value as number[]).map((channel) => channel ** (1 / GAMMA));
  edit.onRestore(() => Reflect.set(owner, key, before));
  edit.assign(owner, path, before.clone().set(r, g, b), `new pc.Color(${listed([r, g, b])})`);
}

export const shadowTypeEditor = (edit: Edit, owner: object, path: string) => (value: unknown) => {
  const type = SHADOW_TYPES.lastIndexOf(value as string);
  if (type >= 0) edit.assign(owner, path, type, `pc.${value}`);
};

/** Calls one of a node's setters of position, rotation or scale. */
export function place(
  edit: Edit,
  node: Node,
  setter: 'setPosition' | 'setEulerAngles' | `setLocal${'Position' | 'EulerAngles' | 'Scale'}`,
  [x, y, z]: number[],
): void {
  const kept = setter.endsWith('Position') ? 'Position' : setter.endsWith('Scale') ? 'Scale' : 'Rotation';
  const before = node[`getLocal${kept}`]().clone();
  edit.onRestore(() => Reflect.apply(node[`setLocal${kept}`], node, [before]));
  node[setter](x, y, z);
  edit.steps.push({ path: `this.${setter}`, args: [x, y, z] });
}

/** The box of each light whose `shadowBounds` is off, as the editor last gave it. */
const idleBounds = new WeakMap<Light, { center: number[]; halfExtents: number[] }>();

function boundsEditors(edit: Edit, { instances }: Survey, light: Light): Editors {
  const { shadowBounds: now } = light;
  const box = now
    ? { center: xyz(now.center), halfExtents: xyz(now.halfExtents) }
    : (idleBounds.get(light) ?? { center: [0, 0, 0], halfExtents: DEFAULT_HALF_EXTENTS });
  const set = (enabled: boolean, changes = {}): void => {
    const { center, halfExtents } = { ...box, ...changes };
    idleBounds.set(light, { center, halfExtents });
    // The link has none of PlayCanvas's classes, so it copies a box of the page's.
    const made = enabled ? (now ?? [...instances.values()][0]?.[0].aabb)?.clone() : null;
    if (made === undefined || light.shadowBounds === undefined) return;
    made?.center.set(center[0], center[1], center[2]);
    made?.halfExtents.set(halfExtents[0], halfExtents[1], halfExtents[2]);
    const code = `new pc.BoundingBox(new pc.Vec3(${listed(center)}), new pc.Vec3(${listed(halfExtents)}))`;
    edit.assign(light, 'this.light.shadowBounds', made, made ? code : undefined);
  };
  return {
    [`${PREFIX}shadowBounds.enabled`]: (value) => set(!!value),
    [`${PREFIX}shadowBounds.center`]: (center) => set(!!now, { center }),
    [`${PREFIX}shadowBounds.halfExtents`]: (halfExtents) => set(!!now, { halfExtents }),
  };
}

/** In the steps, `this` is the light's entity. */
export function lightEditors(edit: Edit, survey: Survey, light: Light): Editors {
  const { entity } = light;
  const named = (key: string) => (value: unknown) => edit.assign(light, `this.light.${key}`, value);
  return {
    enabled(value) {
      if (value && !entity.enabled) edit.assign(entity, 'this.enabled', true);
      if (light.enabled !== value || edit.steps.length === 0) named('enabled')(!!value);
    },
    position: (value) => place(edit, entity, 'setPosition', value as number[]),
    direction(value) {
      const [x, y, z] = value as number[];
      const [pitch, yaw] = [Math.atan2(Math.hypot(x, z), -y), x || z ? Math.atan2(-x, -z) : 0];
      place(edit, entity, 'setEulerAngles', [pitch * DEGREES, yaw * DEGREES + 0, 0]);
    },
    color: (value) => setColor(edit, light, 'this.light.color', value),
    intensity(value) {
      const linear = Number(value) / intensityScale(light);
      const given = linear < 1 ? linear ** (1 / GAMMA) : linear;
      if (survey.app.scene.physicalUnits) named('luminance')(given * spreadOf(light));
      else named('intensity')(given);
    },
    ...{ range: named('range'), innerAngle: named('innerConeAngle'), outerAngle: named('outerConeAngle') },
    'shadows.enabled': named('castShadows'),
    [`${PREFIX}shadowType`]: shadowTypeEditor(edit, light, 'this.light.shadowType'),
    ...plainEditors(edit, light, PREFIX, 'this.light.', SHADOW_NAMES),
    ...boundsEditors(edit, survey, light),
  };
}

import { findAsset } from '../../scene/assets.ts';
import { displayName } from '../../scene/fields.ts';
import type { Scene } from '../../scene/schema.ts';
import type { PlanLimits } from '../../shadows/plan.ts';
import type { JsonObject } from '../json/read.ts';

/** A scene under an adapter's limits: all that a plan depends on. */
export interface Variant {
  scene: Scene;
  limits: PlanLimits;
}

export interface Difference {
  /** What it belongs to: "Settings", "Light Sun" and so on. */
  subject: string;
  /** A limit, or a path in a scene file below the subject. Empty where the subject itself is on one side only. */
  field: string;
  a: string;
  b: string;
}

/** Every setting in which two variants differ, as text. Lights, entities and shaders are paired by id. */
export function diffSettings(a: Variant, b: Variant): Difference[] {
  const differences: Difference[] = [];

  function compare(subject: string, field: string, left: unknown, right: unknown): void {
    if (left === right) return;
    if (hasFields(left) && hasFields(right)) {
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
        const path = Array.isArray(left) ? `${field}[${key}]` : field ? `${field}.${key}` : key;
        compare(subject, path, left[key], right[key]);
      }
      return;
    }
    const [textA, textB] = [show(left, a.scene), show(right, b.scene)];
    if (textA !== textB) differences.push({ subject, field, a: textA, b: textB });
    // Two long texts, or two assets of one name, can look alike.
    else if (typeof left === 'string') differences.push({ subject, field, a: textA, b: `${textB} (changed)` });
  }

  function compareById(kind: string, left: { id: string; name: string }[], right: typeof left): void {
    if (left === right) return;
    const [inA, inB] = [left, right].map((items) => new Map(items.map((item) => [item.id, item])));
    for (const [id, item] of new Map([...inA, ...inB]))
      compare(`${kind} ${displayName(item)}`, '', inA.get(id), inB.get(id));
  }

  const [textures, side] = ['maxSampledTexturesPerShaderStage', 'maxTextureDimension2D'] as const;
  compare('Adapter', 'sampled textures', a.limits[textures], b.limits[textures]);
  compare('Adapter', 'texels a side', a.limits[side], b.limits[side]);
  compare('Settings', '', a.scene.settings, b.scene.settings);
  compare('Fog', '', a.scene.fog, b.scene.fog);
  compare('Timeline', '', momentOf(a.scene), momentOf(b.scene));
  compareById('Light', a.scene.lights, b.scene.lights);
  const [orderA, orderB] = [commonLights(a.scene, b.scene), commonLights(b.scene, a.scene)];
  if (orderA.some(({ id }, index) => id !== orderB[index].id)) {
    const [left, right] = [orderA, orderB].map((lights) => lights.map(displayName).join(', '));
    differences.push({ subject: 'Lights', field: 'order', a: left, b: right });
  }
  compare('Camera', '', a.scene.camera, b.scene.camera);
  compare('Other cameras', '', a.scene.cameras, b.scene.cameras);
  compareById('Shader', a.scene.shaders, b.scene.shaders);
  compareById('Entity', a.scene.entities, b.scene.entities);
  return differences;
}

function momentOf({ animation: { time, clips, day } }: Scene): JsonObject {
  const played = clips.filter(({ active }) => active && time !== null);
  const { orbit, ...place } = day;
  return { time, clips: played.map(displayName).join(', '), ...place };
}

function commonLights(scene: Scene, other: Scene): Scene['lights'] {
  const ids = new Set(other.lights.map(({ id }) => id));
  return scene.lights.filter(({ id }) => ids.has(id));
}

const isVector = (value: unknown): value is number[] => Array.isArray(value) && typeof value[0] === 'number';
const hasFields = (value: unknown): value is JsonObject => typeof value === 'object' && !!value && !isVector(value);

const MAX_TEXT_LENGTH = 80;

function show(value: unknown, scene: Scene): string {
  if (value === undefined) return 'absent';
  if (value === null || value === '') return 'none';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  // A single number keeps its significant digits, since a bias or a near plane can be tiny.
  if (typeof value === 'number') return String(Number(value.toPrecision(9)));
  // Rounded, so that floating-point error from an orbit or a gizmo is not a difference.
  if (isVector(value)) return value.map((item) => Number(item.toFixed(6))).join(', ');
  if (typeof value !== 'string') return 'present';
  const text = findAsset(scene.assets, value)?.name || value;
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
}

import type { ShownField } from '../../../engine/index.ts';
import {
  type Assets,
  type CustomShader,
  displayName,
  NAMED_UNITS,
  namedUnit,
  PRIMITIVES,
  type Scene,
  type SceneUnit,
} from '../../../engine/index.ts';
import type { Spec } from '../../editor/specs.ts';
import { isNullable, withoutNull } from '../../editor/specs.ts';
import { COLOUR_FIELDS, labelOf, STEPS } from './presentation.ts';

export interface NumberRange {
  min: number;
  max: number;
  /** Absent where values span many powers of ten, and the step follows the value. */
  step: number | undefined;
  colour: boolean;
  /** What an empty box stands for, where the field may be null. */
  none?: string;
}

/** By label. */
export type Options = Record<string, string | number | boolean | null>;

export type Control =
  | ({ kind: 'numbers' } & NumberRange)
  | { kind: 'select'; options: Options }
  | { kind: 'numberList'; none: string }
  | { kind: 'text'; rows: number }
  | { kind: 'image'; allowsNone: boolean }
  | { kind: 'boolean' | 'parent' };

/** The range up to which a field gets a bar, and a fixed step. */
export const MAX_BAR_RANGE = 200;

/** A scene's meshes can be many, so their options are listed once. */
function cached<Key extends object>(make: (key: Key) => Options): (key: Key) => Options {
  const cache = new WeakMap<Key, Options>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, make(key));
    return cache.get(key) as Options;
  };
}

/** Labels must differ, and names need not. */
function labelled(choices: [string, Options[string]][]): Options {
  const options = new Map<string, Options[string]>();
  for (const [label, value] of choices) options.set(options.has(label) ? `${label} (${options.size})` : label, value);
  return Object.fromEntries(options);
}

const meshOptions = cached((assets: Assets) =>
  labelled([
    ['None', null],
    ...PRIMITIVES.map((name): [string, string] => [labelOf('', name), name]),
    ...Object.entries(assets)
      .filter(([, { type }]) => type === 'mesh')
      .map(([reference, { name }]): [string, string] => [name || 'Mesh', reference]),
  ]),
);

const shaderOptions = cached((shaders: CustomShader[]) =>
  labelled([['None', null], ...shaders.map((shader): [string, string] => [displayName(shader), shader.id])]),
);

/** The named units, and the scene's own if it is none of them. */
export function unitOptions(unit: SceneUnit): Options {
  const named = Object.fromEntries(NAMED_UNITS.map(({ name, metresPerUnit }) => [name, metresPerUnit]));
  return namedUnit(unit) ? named : { ...named, 'The game’s own': unit.metresPerUnit };
}

/** A nullable whole number with up to this many values is picked from a list. */
const MAX_LISTED_NUMBERS = 8;

function listedValues(spec: Spec): Options[string][] | undefined {
  const { type, enum: listed, minimum = -Infinity, maximum = Infinity } = withoutNull(spec);
  if (isNullable(spec) && type === 'boolean') return [true, false];
  if (listed || !isNullable(spec) || type !== 'integer' || maximum - minimum >= MAX_LISTED_NUMBERS) return listed;
  return Array.from({ length: maximum - minimum + 1 }, (_, i) => minimum + i);
}

/** A value that starts with a capital is an engine's own name, and stays as it is. */
function valueLabel(value: Options[string]): string {
  if (typeof value === 'boolean') return value ? 'On' : 'Off';
  return /^[A-Z]/.test(String(value)) ? String(value) : labelOf('', String(value));
}

function listedOptions(spec: Spec, { names = {}, none = 'None' }: Partial<ShownField>): Options | undefined {
  const choices = listedValues(spec)?.map((value): [string, Options[string]] => [
    names[String(value)] ?? valueLabel(value),
    value,
  ]);
  return choices && labelled(isNullable(spec) ? [...choices, [none, null]] : choices);
}

export function controlFor(field: string, spec: Spec, scene: Scene, shown: Partial<ShownField> = {}): Control {
  if (field === 'cookie' || field === 'image') return { kind: 'image', allowsNone: isNullable(spec) };
  if (field === 'parent') return { kind: 'parent' };
  if (field === 'mesh') return { kind: 'select', options: meshOptions(scene.assets) };
  if (field === 'shader') return { kind: 'select', options: shaderOptions(scene.shaders) };
  const options = listedOptions(spec, shown);
  if (options) return { kind: 'select', options };
  if (withoutNull(spec).items && !withoutNull(spec).prefixItems) return { kind: 'numberList', none: shown.none ?? '' };
  if (spec.type === 'boolean') return { kind: 'boolean' };
  if (spec.type === 'string') return { kind: 'text', rows: field === 'notes' ? 4 : 0 };

  const number = withoutNull(spec).prefixItems?.[0] ?? withoutNull(spec);
  const min = number.minimum ?? number.exclusiveMinimum ?? -Infinity;
  const max = shown.max ?? number.maximum ?? Infinity;
  return {
    kind: 'numbers',
    min,
    max,
    step: shown.step ?? STEPS[field] ?? stepFor(number, min, max),
    colour: COLOUR_FIELDS.has(field),
    none: isNullable(spec) ? (shown.none ?? 'None') : undefined,
  };
}

function stepFor({ type }: Spec, min: number, max: number): number | undefined {
  if (type === 'integer') return 1;
  if (max - min <= 2) return 0.01;
  if (min < 0) return 0.05;
  return max - min <= MAX_BAR_RANGE ? 1 : undefined;
}

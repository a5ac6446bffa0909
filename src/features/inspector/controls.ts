import {
  type Assets,
  type CustomShader,
  displayName,
  maxShadowLights,
  PRIMITIVES,
  type Scene,
} from '../../../engine/index.ts';
import { COLOUR_FIELDS, labelOf, STEPS } from './presentation.ts';

/** The part of JSON Schema that the scene's schema turns into. */
export interface Spec {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  anyOf?: Spec[];
  prefixItems?: Spec[];
  items?: Spec;
  maxItems?: number;
  properties?: Record<string, Spec>;
}

export interface NumberRange {
  min: number;
  max: number;
  /** Absent where values span many powers of ten, and the step follows the value. */
  step: number | undefined;
  colour: boolean;
}

/** By label. */
export type Options = Record<string, string | number | null>;

export type Control =
  | ({ kind: 'numbers' } & NumberRange)
  | { kind: 'select'; options: Options }
  | { kind: 'text'; rows: number }
  | { kind: 'image'; allowsNone: boolean }
  | { kind: 'boolean' | 'parent' };

/** The range up to which a field gets a bar, and a fixed step. */
export const NARROW = 200;

export const withoutNull = (spec: Spec): Spec => spec.anyOf?.[0] ?? spec;

/** Options keep their identity from one render to the next, which spares the panel from rebuilding. */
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

const listedOptions = cached((spec: Spec) => {
  const { enum: listed, minimum = 0, maximum = 0 } = withoutNull(spec);
  const values = listed ?? Array.from({ length: maximum - minimum + 1 }, (_, i) => minimum + i);
  const choices = values.map((value): [string, Options[string]] => [labelOf('', String(value)), value]);
  return labelled(spec.anyOf ? [...choices, ['By quality', null]] : choices);
});

export function controlFor(field: string, spec: Spec, scene: Scene): Control {
  if (field === 'cookie' || field === 'image') return { kind: 'image', allowsNone: !!spec.anyOf };
  if (field === 'parent') return { kind: 'parent' };
  if (field === 'mesh') return { kind: 'select', options: meshOptions(scene.assets) };
  if (field === 'shader') return { kind: 'select', options: shaderOptions(scene.shaders) };
  if (spec.enum || spec.anyOf) return { kind: 'select', options: listedOptions(spec) };
  if (spec.type === 'boolean') return { kind: 'boolean' };
  if (spec.type === 'string') return { kind: 'text', rows: field === 'notes' ? 4 : 0 };

  const number = spec.prefixItems?.[0] ?? spec;
  const min = number.minimum ?? number.exclusiveMinimum ?? -Infinity;
  const max = field === 'shadowLightLimit' ? maxShadowLights(scene.settings.lightPolicy) : (number.maximum ?? Infinity);
  return {
    kind: 'numbers',
    min,
    max,
    step: STEPS[field] ?? stepFor(number, min, max),
    colour: COLOUR_FIELDS.has(field),
  };
}

function stepFor({ type }: Spec, min: number, max: number): number | undefined {
  if (type === 'integer') return 1;
  if (max - min <= 2) return 0.01;
  if (min < 0) return 0.05;
  return max - min <= NARROW ? 1 : undefined;
}

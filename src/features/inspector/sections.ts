import * as z from 'zod';
import type { Light, MapScale, Scene, ShownField } from '../../../engine/index.ts';
import { unitSymbol, valueAt } from '../../../engine/index.ts';
import { isIgnored } from '../../editor/rules.ts';
import { type Spec, specAt, withoutNull } from '../../editor/specs.ts';
import { type Control, controlFor, unitOptions } from './controls.ts';
import { commonValue, valuesAt } from './mixed.ts';
import { CLOSED_AT_FIRST, isShown, labelOf } from './presentation.ts';
import { settingGroups, shadowFields } from './ruleFields.ts';
import { type Change, type Path, SCHEMAS, type Subject } from './subject.ts';

export interface Field {
  /** Unique in the inspector, where the scene's fields and an item's are in the page together. */
  id: string;
  label: string;
  hint: string | undefined;
  /** Its value in metres or texels, shown below it. */
  note?: string;
  control: Control;
  /** `MIXED`, or a vector with `MIXED` axes, where the selected things differ. */
  value: unknown;
  path: Path;
  /** Where the control's value is not itself what is stored at `path`. */
  store?: (value: unknown) => Change;
}

/** A button in a section's heading. */
export interface Action {
  kind: 'add' | 'remove';
  label: string;
  path: Path;
  change: Change;
}

export interface Section {
  id: string;
  title: string;
  closedAtFirst: boolean;
  /** A sentence above its fields. */
  note?: string;
  fields: Field[];
  sections: Section[];
  action?: Action;
  /** The selected things differ in whether they have it, or in the length of its list. */
  mixed?: boolean;
}

interface Place {
  scene: Scene;
  item: unknown;
  /** Of the inspected light's map, if it has one. */
  scale?: MapScale;
  /** What the other selected things have at `path`. */
  others: readonly unknown[];
  path: Path;
  /** What the presentation tables call the object here. */
  owner: string;
  title: string;
}

type Values = Record<string, unknown>;

const SPECS = Object.fromEntries(
  Object.entries(SCHEMAS).map(([kind, schema]) => [kind, z.toJSONSchema(schema) as Spec]),
);

/** What the items of each list are called. */
const ITEM_NAMES: Record<string, string> = { layers: 'layer', extraMaterials: 'material', shaders: 'shader' };
const FIRST_IMAGE = 'builtin:checker';

const idOf = (path: Path): string => ['field', ...path].join('-');

/** Lays out every field of the schema for the item shown, and marks those in which the other selected items differ. */
export function describeItem(
  scene: Scene,
  kind: Subject['kind'],
  item: unknown,
  others: readonly unknown[] = [],
  scale?: MapScale,
): Section {
  return objectSection(SPECS[kind], item as Values, { scene, item, scale, others, path: [], owner: kind, title: '' });
}

function emptySection({ path, owner, title }: Place): Section {
  return { id: idOf(path), title, closedAtFirst: CLOSED_AT_FIRST.has(owner), fields: [], sections: [] };
}

function objectSection({ properties = {} }: Spec, values: Values, place: Place): Section {
  const section = emptySection(place);
  for (const [name, spec] of Object.entries(properties)) {
    if (!isShown(place.owner, name, values, place.item) || isIgnored(place.scene, `${place.owner}.${name}`)) continue;
    const value = values[name];
    const path = [...place.path, name];
    const at = { ...place, others: valuesAt(place.others, name), path, owner: name, title: labelOf(place.owner, name) };
    const inner = withoutNull(spec);
    if (name === 'settings') section.sections.push(...settingsSections(spec, value, at));
    else if (name === 'shadows' && place.owner === 'light') section.sections.push(shadowsSection(spec, value, at));
    else if (spec.anyOf && inner.properties?.image) addTexturePicker(section, inner, value as Values | null, at);
    else if (spec.anyOf && inner.properties) section.sections.push(optionalSection(inner, value as Values | null, at));
    else if (spec.properties) section.sections.push(objectSection(spec, value as Values, at));
    else if (spec.items) section.sections.push(listSection(spec, value as Values[], at));
    else {
      const control = controlFor(name, spec, place.scene);
      // The description of an image says how files name it, which the picker hides.
      const hint = control.kind === 'image' ? undefined : spec.description;
      section.fields.push({
        id: idOf([place.owner, ...path]),
        label: at.title,
        hint,
        control,
        value: commonValue(value, at.others),
        path,
      });
    }
  }
  return section;
}

function settingsSections(spec: Spec, settings: unknown, at: Place): Section[] {
  const section = (title: string, fields: Field[]): Section => ({
    ...emptySection({ ...at, path: [...at.path, title], title }),
    fields,
  });
  const groups = settingGroups(at.scene).map(({ title, fields }) =>
    section(
      title,
      fields.map((shown) => namedField(spec, settings, shown, at)),
    ),
  );
  const length = namedField(spec, settings, { path: 'metresPerUnit', label: 'Metres a unit' }, at);
  const control: Control = { kind: 'select', options: unitOptions(at.scene.settings) };
  return [section('Scale', [{ ...length, id: `${length.id}-name`, label: 'Unit', control }, length]), ...groups];
}

function shadowsSection(spec: Spec, shadows: unknown, at: Place): Section {
  return {
    ...emptySection(at),
    note: at.scale && 'Sizes are measured where the camera looks.',
    fields: shadowFields(at.scene, at.item as Light).map((shown) => namedField(spec, shadows, shown, at)),
  };
}

/** A field at any depth below `owner`, shown as the rules describe it. */
function namedField(ownerSpec: Spec, owner: unknown, shown: ShownField, at: Place): Field {
  const keys = shown.path.split('.');
  const spec = specAt(ownerSpec, shown.path);
  const path = [...at.path, ...keys];
  const unit = shown.unit === 'm' ? unitSymbol(at.scene.settings) : shown.unit;
  return {
    id: idOf(path),
    label: unit ? `${shown.label}, ${unit}` : shown.label,
    hint: spec.description,
    note: at.scale && shown.comesTo?.(at.scale),
    control: controlFor(keys[keys.length - 1], spec, at.scene, shown),
    value: commonValue(
      valueAt(owner, shown.path),
      keys.reduce((others, key) => valuesAt(others, key), at.others),
    ),
    path,
  };
}

/** One picker in the owner's section, and the texture's placement below it once there is an image. */
function addTexturePicker(section: Section, spec: Spec, texture: Values | null, at: Place): void {
  const imageOf = (use: unknown): unknown => (use as Values | null)?.image ?? null;
  section.fields.push({
    id: idOf(at.path),
    label: at.title,
    hint: undefined,
    control: { kind: 'image', allowsNone: true },
    value: commonValue(imageOf(texture), at.others.map(imageOf)),
    path: at.path,
    store: (image) => (old) => image && { ...((old as Values | null) ?? defaultsOf(spec)), image },
  });
  if (!texture) return;
  const placement = objectSection(spec, texture, { ...at, owner: 'texture', title: `${at.title} placement` });
  section.sections.push({ ...placement, fields: placement.fields.filter(({ control }) => control.kind !== 'image') });
}

function optionalSection(spec: Spec, values: Values | null, at: Place): Section {
  const { path, owner } = at;
  const mixed = at.others.some((other) => !other !== !values);
  if (values) {
    return {
      ...objectSection(spec, values, at),
      mixed,
      action: { kind: 'remove', label: `Remove ${owner}`, path, change: () => null },
    };
  }
  const change: Change = (old) => old ?? defaultsOf(spec);
  return { ...emptySection(at), mixed, action: { kind: 'add', label: `Add ${owner}`, path, change } };
}

function listSection({ items: spec = {}, maxItems = Infinity }: Spec, items: Values[], at: Place): Section {
  const { path } = at;
  const owner = ITEM_NAMES[at.owner] ?? 'item';
  // A shader is more than its fields, so the Shader tab adds and removes those.
  const editable = owner !== 'shader';
  const sections = items.map((values, index): Section => {
    const title = `${labelOf('', owner)} ${index + (owner === 'material' ? 2 : 1)}`;
    const change: Change = (old) => (old as Values[]).toSpliced(index, 1);
    return {
      ...objectSection(spec, values, {
        ...at,
        others: valuesAt(at.others, index),
        path: [...path, index],
        owner,
        title,
      }),
      closedAtFirst: owner === 'material',
      action: editable ? { kind: 'remove', label: `Remove ${title.toLowerCase()}`, path, change } : undefined,
    };
  });
  const change: Change = (old) => [...(old as Values[]), defaultsOf(spec)];
  const action: Action = { kind: 'add', label: `Add ${owner}`, path, change };
  const mixed = at.others.some((other) => (other as Values[]).length !== items.length);
  return { ...emptySection(at), sections, mixed, action: editable && items.length < maxItems ? action : undefined };
}

function defaultsOf({ properties = {} }: Spec): Values {
  const valueFor = (name: string, spec: Spec): unknown =>
    name === 'image' ? FIRST_IMAGE : spec.properties ? defaultsOf(spec) : spec.default;
  return Object.fromEntries(Object.entries(properties).map(([name, spec]) => [name, valueFor(name, spec)]));
}

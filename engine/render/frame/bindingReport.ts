import { findAsset } from '../../scene/assets.ts';
import { displayName } from '../../scene/fields.ts';
import type { MaterialType } from '../../scene/material.ts';
import type { Manifest } from '../../shaders/custom/manifest.ts';
import { GROUP, resourceKind, type Slot } from '../../shaders/layout/bindings.ts';
import type { Layout } from '../../shaders/layout/structLayout.ts';
import { type Field, readField } from '../../shaders/layout/structLayout.ts';
import { rulesOf } from '../../shadows/rules/registry.ts';
import { formatViewSizes, listNames } from '../../text/format.ts';
import type { DrawnMaterial } from '../materials/materials.ts';
import { manifestOf } from '../materials/materials.ts';
import type { PassContext } from '../passes/passContext.ts';
import type { FinishedFrame } from './inspect.ts';

export interface BoundSlot extends Pick<Slot, 'register' | 'group' | 'binding' | 'name' | 'purpose'> {
  kind: 'texture' | 'sampler' | 'buffer';
  /** `neutral` holds a stand-in that changes nothing. `reserved` is declared, and this material never samples it. */
  state: 'real' | 'neutral' | 'reserved';
  /** What is in it, in words. */
  content: string;
}

/** One field of a buffer, at its offset in bytes. */
export interface DecodedField {
  name: string;
  offset: number;
  type: string;
  values: number[];
}

export interface BindingReport {
  material: MaterialType;
  /** For a custom material, the manifest of the version that is drawing. */
  manifest: Manifest | null;
  slots: BoundSlot[];
  /** How many of the slots are sampled textures, and how many the device allows. */
  sampledTextures: number;
  textureLimit: number;
  /** The shadow extension's constant buffer, decoded from the bytes that were sent. */
  constants: {
    bytes: number;
    header: DecodedField[];
    records: { offset: number; bytes: number; lightId: string | null; fields: DecodedField[] }[];
  };
}

/** What is bound when one part of an entity is drawn, read from the layouts and buffers in use. Null if it has no such part. */
export function reportBindings(
  { services, world }: PassContext,
  frame: FinishedFrame,
  entityId: string,
  part: number,
): BindingReport | null {
  const index = world.graph.indexOf(entityId);
  const instance = index < 0 ? undefined : world.instancesOf(index).at(part);
  if (instance === undefined) return null;
  const material = frame.drawables.materials[world.batching.batchOfInstance[instance]];
  const { layouts } = services;

  const slots = [layouts.frame, layouts.material(material.program.standard), layouts.instances, layouts.shadows]
    .flatMap((layout) => layout.slots)
    .map((declared): BoundSlot => {
      const { register, group, binding, name, purpose } = declared;
      const kind = resourceKind(declared);
      const held =
        kind === 'texture'
          ? textureIn(declared, material, frame)
          : ({ state: 'real', content: declared.type ?? '' } as const);
      return { register, group, binding, name, purpose, kind, ...held };
    });

  return {
    material: material.type,
    manifest: manifestOf(material),
    slots,
    sampledTextures: slots.filter(({ kind }) => kind === 'texture').length,
    textureLimit: services.device.limits.maxSampledTexturesPerShaderStage,
    constants: decodeRecords(frame),
  };
}

function textureIn(
  slot: Slot,
  material: DrawnMaterial,
  { scene, state }: FinishedFrame,
): Pick<BoundSlot, 'state' | 'content'> {
  const imageName = (reference: string): string => findAsset(scene.assets, reference)?.name || reference;
  const holding = (content: string | undefined, neutral: string): Pick<BoundSlot, 'state' | 'content'> =>
    content ? { state: 'real', content } : { state: 'neutral', content: neutral };

  if (slot.reserved && !material.textures.has(slot.name)) return { state: 'reserved', content: 'Never sampled' };
  if (slot.group === GROUP.frame)
    return holding(listNames(state.lightingInput.cookies.references.map(imageName)), 'No cookie in use');
  if (slot.group === GROUP.material) {
    const bound = material.textures.get(slot.name);
    return holding(bound && `${bound.coverage ? 'Coverage of ' : ''}${imageName(bound.content)}`, 'White');
  }
  if (slot.binding > 0 && manifestOf(material)?.multiLightShadows === false)
    return { state: 'reserved', content: 'Unseen without the opt-in' };
  const held = state.sources.filter((source) => source.map && source.slot === slot.binding);
  return holding(
    listNames(
      held.map(({ light, views }) => displayName(light) + (held.length > 1 ? '' : `, ${formatViewSizes(views)}`)),
    ),
    'Depth 1.0',
  );
}

/** An array named `sources` in the rules' struct has a record for each source. Its other fields are the header. */
function decodeRecords({ scene, state }: FinishedFrame): BindingReport['constants'] {
  const { bytes } = state.picture.lighting.shadowRecords;
  const { sources: array, ...header } = rulesOf(scene).records.layout.fields;
  const record = array?.element;
  const records = Array.from({ length: record ? array.size / record.size : 0 }, (_, index) => {
    const { size, fields } = record as Layout;
    const source = state.sources.at(index);
    const offset = array.offset + index * size;
    return {
      offset,
      bytes: size,
      lightId: source?.map ? source.light.id : null,
      fields: decode(bytes, fields, offset, source?.views.length),
    };
  });
  return { bytes: bytes.byteLength, header: decode(bytes, header, 0), records };
}

/** An array of structs has an element for each of a source's views. Any other array is padding. */
function decode(bytes: ArrayBuffer, fields: Record<string, Field>, start: number, viewCount = 0): DecodedField[] {
  return Object.entries(fields).flatMap(([name, field]): DecodedField[] => {
    const { element, type } = field;
    const offset = start + field.offset;
    if (!element) return [{ name, offset, type, values: readField(bytes, start, field) }];
    return Array.from({ length: viewCount }, (_, i) =>
      decode(bytes, element.fields, offset + i * element.size).map((inner) => ({
        ...inner,
        name: `${name}[${i}].${inner.name}`,
      })),
    ).flat();
  });
}

import { findAsset } from '../../scene/assets.ts';
import { displayName } from '../../scene/fields.ts';
import type { MaterialType } from '../../scene/material.ts';
import type { Manifest } from '../../shaders/custom/manifest.ts';
import { GROUP, type Slot, slotLayout } from '../../shaders/layout/bindings.ts';
import { type Field, readField } from '../../shaders/layout/structLayout.ts';
import { STRUCTS } from '../../shaders/layout/structs.ts';
import { submittedLights } from '../../shadows/lightLists.ts';
import { formatMapSize, listNames } from '../../text/format.ts';
import type { DrawnMaterial } from '../materials/materials.ts';
import type { DrawnFrame } from './drawnFrame.ts';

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
export function reportBindings(drawn: DrawnFrame, entityId: string, part: number): BindingReport | null {
  const { world, services, shadows } = drawn.resources;
  const index = world.graph.indexOf(entityId);
  const slot = index < 0 ? undefined : world.slotsOf(index).at(part);
  if (slot === undefined) return null;
  const material = drawn.prepared.materials[world.batching.batchOfSlot[slot]];
  const { layouts } = services;

  const slots = [layouts.frame, layouts.material(material.program.standard), layouts.instances, layouts.shadows]
    .flatMap((layout) => layout.slots)
    .map((declared): BoundSlot => {
      const { register, group, binding, name, purpose } = declared;
      const layout = slotLayout(declared);
      const kind = layout.texture ? 'texture' : layout.sampler ? 'sampler' : 'buffer';
      const held =
        kind === 'texture'
          ? textureIn(declared, material, drawn)
          : ({ state: 'real', content: declared.type ?? '' } as const);
      return { register, group, binding, name, purpose, kind, ...held };
    });

  const { bytes } = shadows;
  const { sources, ...header } = STRUCTS.Shadows.fields;
  const records = Array.from({ length: sources.size / STRUCTS.ShadowSource.size }, (_, i) => {
    const offset = sources.offset + i * STRUCTS.ShadowSource.size;
    const { layers, reserved, ...own } = STRUCTS.ShadowSource.fields;
    const [[layerCount], [lightIndex]] = [own.layerCount, own.lightIndex].map((field) =>
      readField(bytes, offset, field),
    );
    const layerFields = Array.from({ length: layerCount }, (__, layer) =>
      decode(
        bytes,
        STRUCTS.ShadowLayer.fields,
        offset + layers.offset + layer * STRUCTS.ShadowLayer.size,
        `layers[${layer}].`,
      ),
    );
    const lightId = layerCount > 0 ? submittedLights(drawn.scene)[lightIndex].id : null;
    return {
      offset,
      bytes: STRUCTS.ShadowSource.size,
      lightId,
      fields: [...decode(bytes, own, offset), ...layerFields.flat()],
    };
  });

  return {
    material: material.type,
    manifest: manifestOf(material),
    slots,
    sampledTextures: slots.filter(({ kind }) => kind === 'texture').length,
    textureLimit: services.device.limits.maxSampledTexturesPerShaderStage,
    constants: { bytes: shadows.records.size, header: decode(bytes, header, 0), records },
  };
}

const manifestOf = ({ program }: DrawnMaterial): Manifest | null => ('manifest' in program ? program.manifest : null);

function textureIn(
  slot: Slot,
  material: DrawnMaterial,
  { scene, sources, resources }: DrawnFrame,
): Pick<BoundSlot, 'state' | 'content'> {
  const imageName = (reference: string): string => findAsset(scene.assets, reference)?.name || reference;
  const holding = (content: string | undefined, neutral: string): Pick<BoundSlot, 'state' | 'content'> =>
    content ? { state: 'real', content } : { state: 'neutral', content: neutral };

  if (slot.reserved) return { state: 'reserved', content: 'Never sampled' };
  if (slot.group === GROUP.frame)
    return holding(listNames(resources.cookies.references.map(imageName)), 'No cookie in use');
  if (slot.group === GROUP.material) {
    const bound = material.textures.get(slot.name);
    return holding(bound && imageName(bound.content), 'White');
  }
  if (slot.binding > 0 && manifestOf(material)?.multiLightShadows === false)
    return { state: 'reserved', content: 'Unseen without the opt-in' };
  const source = sources.at(slot.binding);
  return holding(source?.map && `${displayName(source.light)}, ${formatMapSize(source.map)}`, 'Depth 1.0');
}

function decode(bytes: ArrayBuffer, fields: Record<string, Field>, start: number, prefix = ''): DecodedField[] {
  return Object.entries(fields).map(([name, field]) => ({
    name: prefix + name,
    offset: start + field.offset,
    type: field.type,
    values: readField(bytes, start, field),
  }));
}

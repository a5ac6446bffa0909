import { CLASSIC_LAYER_COUNT } from '../../scene/material.ts';
import { GROUP, resourceKind, type Slot } from './bindings.ts';
import { inRegisterOrder, type NativeLayout } from './nativeLayout.ts';

export interface MetalEntry {
  /** Which of the stage's three tables it is in, and where. */
  table: 'buffer' | 'texture' | 'sampler';
  index: number;
  /** Null for a vertex buffer and for the argument buffer. */
  register: string | null;
  purpose: string;
  /** It is there only with the opt-in. */
  appended: boolean;
}

export interface MetalTables {
  vertex: MetalEntry[];
  fragment: MetalEntry[];
  /** The textures of a texture-heavy material, each at the `[[id]]` of its place. Empty for any other. */
  argumentBuffer: Slot[];
}

type Unplaced = Omit<MetalEntry, 'index'>;

/** A material with more textures than Classic's layers is texture-heavy. Blitz3D gives no number. */
export const MAX_DIRECT_TEXTURES = CLASSIC_LAYER_COUNT;

const entriesOf = (slots: Slot[], appended: boolean): Unplaced[] =>
  inRegisterOrder(slots).map((slot) => ({
    table: resourceKind(slot),
    register: slot.register,
    purpose: slot.purpose,
    appended,
  }));

const plainBuffer = (purpose: string): Unplaced => ({ table: 'buffer', register: null, purpose, appended: false });

function place(entries: Unplaced[]): MetalEntry[] {
  const used = { buffer: 0, texture: 0, sampler: 0 };
  return entries.map((entry) => ({ ...entry, index: used[entry.table]++ }));
}

/** Metal has no register spaces: each stage numbers its buffers, textures and samplers from 0. The extension comes last in each. */
export function metalTables({ ordinary, extension }: NativeLayout, vertexBuffers: number): MetalTables {
  const textures = ordinary.filter((slot) => slot.group === GROUP.material && resourceKind(slot) === 'texture');
  const argumentBuffer = textures.length > MAX_DIRECT_TEXTURES ? textures : [];
  const shared = [
    ...entriesOf(
      ordinary.filter((slot) => !argumentBuffer.includes(slot)),
      false,
    ),
    ...(argumentBuffer.length > 0 ? [plainBuffer('Argument buffer')] : []),
    ...entriesOf(extension, true),
  ];
  const streams = Array.from({ length: vertexBuffers }, (_, i) => plainBuffer(`Vertex buffer ${i + 1}`));
  return { vertex: place([...streams, ...shared]), fragment: place(shared), argumentBuffer };
}

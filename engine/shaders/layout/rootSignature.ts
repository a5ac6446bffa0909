import { GROUP, resourceKind, type Slot } from './bindings.ts';
import { inRegisterOrder, type NativeLayout, parseRegister } from './nativeLayout.ts';

/** Consecutive registers of one kind. */
export interface DescriptorRange {
  type: 'CBV' | 'SRV' | 'Sampler';
  /** As `t0`. */
  base: string;
  count: number;
  space: number;
}

/** Its root index is its place in the list. */
export interface RootParameter {
  /** A root descriptor has one range, of one register. */
  type: 'descriptor' | 'table';
  ranges: DescriptorRange[];
  purpose: string;
  /** What it costs of the root signature's `MAX_ROOT_DWORDS`. */
  dwords: number;
  /** It is there only with the opt-in. */
  appended: boolean;
}

export const MAX_ROOT_DWORDS = 64;
const RANGE_TYPES: Record<string, DescriptorRange['type']> = { b: 'CBV', t: 'SRV', s: 'Sampler' };

function rangesOf(slots: Slot[]): DescriptorRange[] {
  const ranges: DescriptorRange[] = [];
  let next = '';
  for (const slot of slots) {
    const { letter, number, space } = parseRegister(slot);
    if (letter + number === next) ranges[ranges.length - 1].count++;
    else ranges.push({ type: RANGE_TYPES[letter], base: letter + number, count: 1, space });
    next = letter + (number + 1);
  }
  return ranges;
}

function table(purpose: string, slots: Slot[], appended = false): RootParameter[] {
  return slots.length > 0 ? [{ type: 'table', ranges: rangesOf(slots), purpose, dwords: 1, appended }] : [];
}

/**
 * The Direct3D 12 root signature of a layout. Buffers are root descriptors. Textures and samplers can only be in
 * tables, and never in the same one. The extension is one more table at the end, so it moves no root index.
 */
export function rootSignature({ ordinary, extension }: NativeLayout): RootParameter[] {
  const ofKind = (kind: string): Slot[] => inRegisterOrder(ordinary.filter((slot) => resourceKind(slot) === kind));
  const textures = (ofMaterial: boolean): Slot[] =>
    ofKind('texture').filter(({ group }) => (group === GROUP.material) === ofMaterial);
  return [
    ...ofKind('buffer').map(
      (slot): RootParameter => ({
        type: 'descriptor',
        ranges: rangesOf([slot]),
        purpose: slot.purpose,
        dwords: 2,
        appended: false,
      }),
    ),
    ...table('Material textures', textures(true)),
    ...table(
      textures(false)
        .map(({ purpose }) => purpose)
        .join(' · '),
      textures(false),
    ),
    ...table('Samplers', ofKind('sampler')),
    ...table('Shadow sources and their records', extension, true),
  ];
}

/** In HLSL's root signature language, a parameter a line. */
export function rootSignatureText(parameters: RootParameter[]): string {
  const range = ({ type, base, count, space }: DescriptorRange): string =>
    `${type}(${base}${count > 1 ? `, numDescriptors = ${count}` : ''}${space ? `, space = ${space}` : ''})`;
  const lines = parameters.map(({ type, ranges }) =>
    type === 'table' ? `DescriptorTable(${ranges.map(range).join(', ')})` : range(ranges[0]),
  );
  return ['RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)', ...lines].join(',\n');
}

import { Color, SRGBColorSpace } from 'three';
import type { Vec3 } from '../../math/vectors.ts';
import { oneLine } from './markdownText.ts';

const plain = new Intl.NumberFormat('en-GB', { useGrouping: false, maximumSignificantDigits: 7 });

/** Blitz has no exponent notation, and reads digits with no point as a 32-bit integer. */
export function number(value: number): string {
  if (Math.abs(value) < 1e-9) return '0';
  return plain.format(value) + (Math.abs(value) >= 2 ** 31 ? '.0' : '');
}

export const numbers = (values: readonly number[]): string => values.map(number).join(', ');

/** Blitz strings have no escapes, so a quote is joined in by its code. */
export const string = (text: string): string => `"${oneLine(text).replaceAll('"', '" + Chr$(34) + "')}"`;

/** From our right-handed space to Blitz's left-handed one. */
export const leftHanded = ([x, y, z]: ArrayLike<number> & Iterable<number>): Vec3 => [x, y, -z];

/** Blitz takes a surface's colour in sRGB, from 0 to 255. */
export function screenColor(linear: Vec3): string {
  const { r, g, b } = new Color(...linear).getRGB(new Color(), SRGBColorSpace);
  return numbers([r, g, b].map((channel) => Math.round(channel * 255)));
}

import type { Vec3 } from '../../../engine/math/vectors.ts';
import type { RgbaImage } from '../../../engine/scene/assets.ts';
import { noise } from '../noise.ts';

const SIDE = 256;

/** Functions of a place in the image, from 0 to 1. */
interface Pattern {
  shade(u: number, v: number, seed: number): number;
  /** Makes it a cut-out. */
  covers?(u: number, v: number, seed: number): boolean;
}

const fraction = (value: number): number => value - Math.floor(value);

/** Blocks of uneven shade between dark joints. Every other row is shifted by `stagger` of a block. */
function courses(columns: number, rows: number, stagger: number): Pattern {
  return {
    shade(u, v, seed) {
      const row = Math.floor(v * rows);
      const across = u * columns + (row % 2) * stagger;
      const joint = fraction(across) < 0.012 * columns || fraction(v * rows) < 0.012 * rows;
      return joint ? 0.55 : 0.8 + 0.2 * noise(seed, Math.floor(across) % columns, row);
    },
  };
}

/** An ellipse in each cell of a 3×3 grid, each turned its own way. */
function coversLeaf(u: number, v: number, seed: number): boolean {
  const angle = Math.PI * noise(seed, Math.floor(u * 3), Math.floor(v * 3));
  const [x, y] = [fraction(u * 3) - 0.5, fraction(v * 3) - 0.5];
  const [along, across] = [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
  return Math.hypot(along / 0.48, across / 0.27) < 1;
}

const PATTERNS = {
  bricks: courses(6, 16, 0.5),
  slabs: courses(3, 3, 0),
  cobbles: courses(8, 8, 0.5),
  planks: courses(8, 1, 0),
  plain: { shade: (u, v, seed) => 0.88 + 0.12 * noise(seed, Math.floor(u * 32), Math.floor(v * 32)) },
  leaves: {
    shade: (u, v, seed) => 0.7 + 0.3 * noise(seed + 1, Math.floor(u * 3), Math.floor(v * 3)),
    covers: coversLeaf,
  },
  // Pickets, with a rail below their tops.
  railings: { shade: () => 1, covers: (u, v) => fraction(u * 6) < 0.45 || Math.abs(v - 0.25) < 0.05 },
} satisfies Record<string, Pattern>;

export type PatternName = keyof typeof PATTERNS;

/** A base colour map: sRGB, repeated, and filtered trilinearly from mip levels that each engine makes itself. */
export interface LevelMaterial {
  image: RgbaImage;
  /** Alpha-tested and two-sided. */
  cutOut: boolean;
}

export const ALPHA_CUTOFF = 0.5;
/** Shadowscope's is fixed, so the others follow it. */
export const ANISOTROPY = 4;

/** `tint` is in sRGB bytes. The seed varies it, and the pattern, so that no two images are alike. */
export function createMaterial(name: PatternName, tint: Vec3, seed: number): LevelMaterial {
  const { shade, covers }: Pattern = PATTERNS[name];
  const color = tint.map((value, channel) => value * (0.88 + 0.12 * noise(seed, channel, -1)));
  const data = new Uint8Array(SIDE * SIDE * 4);
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const u = ((texel % SIDE) + 0.5) / SIDE;
    const v = (Math.floor(texel / SIDE) + 0.5) / SIDE;
    const brightness = shade(u, v, seed);
    for (let channel = 0; channel < 3; channel++) data[texel * 4 + channel] = color[channel] * brightness;
    data[texel * 4 + 3] = !covers || covers(u, v, seed) ? 255 : 0;
  }
  return { image: { width: SIDE, height: SIDE, data }, cutOut: covers !== undefined };
}

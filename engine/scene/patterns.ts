import type { Vec3 } from '../math/vectors.ts';
import { clamp } from '../math/vectors.ts';
import type { RgbaImage } from './assets.ts';

/** The sRGB colour at a point of the unit square. Every pattern but `window`, `stained-glass` and `ring` tiles. */
type Pattern = (u: number, v: number) => Vec3;

const grey = (value: number): Vec3 => [value, value, value];
const fraction = (value: number): number => value - Math.floor(value);
/** Rises from 0 to 1 as `value` crosses `edge`, over `width`. */
const ramp = (value: number, edge: number, width: number): number => clamp((value - edge) / width + 0.5, 0, 1);
/** The distance to the nearest whole number. */
const toLine = (value: number): number => 0.5 - Math.abs(fraction(value) - 0.5);
const hash = (x: number, y: number): number => fraction(Math.sin(x * 91.37 + y * 47.11 + 1) * 9871.53);

/** The distances to the two nearest points of a jittered grid that repeats every `period` cells. */
function cells(u: number, v: number, period: number): { nearest: number; second: number } {
  const found = { nearest: 9, second: 9 };
  for (let i = 0; i < 9; i++) {
    const x = Math.floor(u * period) + (i % 3) - 1;
    const y = Math.floor(v * period) + Math.floor(i / 3) - 1;
    const key = hash((x + period) % period, (y + period) % period);
    const gap = Math.sqrt((x + key - u * period) ** 2 + (y + fraction(key * 57) - v * period) ** 2);
    found.second = Math.min(found.second, Math.max(gap, found.nearest));
    found.nearest = Math.min(found.nearest, gap);
  }
  return found;
}

const GLASS: Vec3[] = [
  [1, 0.35, 0.3],
  [1, 0.8, 0.3],
  [0.35, 0.85, 0.6],
  [0.35, 0.6, 1],
  [0.85, 0.5, 1],
];

const PATTERNS = {
  window: (u, v) => {
    const frame = 1 - ramp(Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)), 0.33, 0.012);
    return grey(frame * ramp(Math.min(Math.abs(u - 0.5), Math.abs(v - 0.5)), 0.018, 0.012));
  },
  blinds: (_, v) => grey(ramp(toLine(v * 10), 0.17, 0.12)),
  'stained-glass': (u, v) => {
    const radius = Math.hypot(u - 0.5, v - 0.5) * 2;
    const ring = Math.floor(radius * 3.2);
    const turn = (Math.atan2(v - 0.5, u - 0.5) / (2 * Math.PI) + 1) * ring * 6 + ring / 2;
    const spoke = ring === 0 ? 1 : ramp((toLine(turn) * radius) / ring, 0.014, 0.014);
    const lead = spoke * (radius < 0.2 ? 1 : ramp(toLine(radius * 3.2), 0.05, 0.05)) * (ring < 3 ? 1 : 0);
    const [r, g, b] = GLASS[ring === 0 ? 1 : (Math.floor(turn) % (ring * 6)) % GLASS.length];
    return [r * lead, g * lead, b * lead];
  },
  leaves: (u, v) => {
    const gaps = Math.max(1 - ramp(cells(u, v, 7).nearest, 0.36, 0.25), 1 - ramp(cells(v, u, 13).nearest, 0.3, 0.25));
    return [0.3 + 0.7 * gaps, 0.38 + 0.62 * gaps, 0.26 + 0.66 * gaps];
  },
  caustics: (u, v) => {
    const { nearest, second } = cells(
      fraction(u + 0.025 * Math.sin(v * 6 * Math.PI)),
      fraction(v + 0.025 * Math.sin(u * 8 * Math.PI)),
      6,
    );
    const crest = Math.exp(-6 * (second - nearest));
    return [0.2 + 0.8 * crest, 0.5 + 0.5 * crest, 0.62 + 0.38 * crest];
  },
  ring: (u, v) => grey(0.65 + 0.35 * Math.cos(Math.hypot(u - 0.5, v - 0.5) * 44)),
  checker: (u, v) => grey((Math.floor(u * 2) + Math.floor(v * 2)) % 2 ? 0.5 : 1),
  tiles: (u, v) => {
    const shade = 0.9 + 0.1 * hash(Math.floor(u * 4), Math.floor(v * 4));
    return grey(shade * (0.62 + 0.38 * ramp(Math.min(toLine(u * 4), toLine(v * 4)), 0.012, 0.016)));
  },
  lattice: (u, v) => grey(1 - ramp(Math.min(toLine((u + v) * 3), toLine((u - v) * 3)), 0.13, 0.03)),
} satisfies Record<string, Pattern>;

/** References that work wherever an image is named: as cookies, layers or maps. */
export const BUILTIN_IMAGES: readonly string[] = Object.keys(PATTERNS).map((name) => `builtin:${name}`);

/** Draws a built-in pattern. `lattice` is transparent between its bars, for cut-outs; the rest are opaque. */
export function builtinImage(reference: string, size: number): RgbaImage | undefined {
  if (!BUILTIN_IMAGES.includes(reference)) return undefined;
  const name = reference.slice('builtin:'.length) as keyof typeof PATTERNS;
  const data = new Uint8Array(size * size * 4).fill(255);
  for (let i = 0; i < size * size; i++) {
    const color = PATTERNS[name](((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size);
    if (name === 'lattice') data[i * 4 + 3] = Math.round(color[0] * 255);
    else for (let channel = 0; channel < 3; channel++) data[i * 4 + channel] = Math.round(color[channel] * 255);
  }
  return { width: size, height: size, data };
}

import { type Bounds, emptyBounds, includePoint } from '../../math/bounds.ts';
import { frustumPoint } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import type { ViewSetup } from '../../render/frame/viewBuffer.ts';
import { TRUTH_CAUSES, type TruthCause } from '../../shadows/problems.ts';
import { FIRST_CAUSE, WORD } from '../truth/marks.ts';

/** Wrong pixels of one light and one cause that touch in one view. */
export interface Patch {
  lightId: string;
  cause: TruthCause;
  pixels: number;
  /** See `Tiling`. */
  tiles: Uint16Array;
  /** The cubes of a grid in the world that it lies in, each once. */
  cells: Vec3[];
  bounds: Bounds;
}

type Picture = Pick<ViewSetup, 'frustum' | 'width' | 'height'>;

/** Pixels are gathered in square tiles, so that the work on a view does not grow with its size or its faults. */
export class Tiling {
  readonly side: number;
  readonly columns: number;
  readonly rows: number;
  private readonly width: number;

  constructor({ width, height }: Pick<Picture, 'width' | 'height'>) {
    this.side = Math.ceil(Math.max(width, height) / 80);
    this.columns = Math.ceil(width / this.side);
    this.rows = Math.ceil(height / this.side);
    this.width = width;
  }

  tileOf(pixel: number): number {
    return ((pixel / this.width / this.side) | 0) * this.columns + (((pixel % this.width) / this.side) | 0);
  }
}

/** Neighbouring tiles whose depths differ by more than this factor show different places. */
const DEPTH_JUMP = 1.3;
const NEIGHBOURS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y]));

/** Labels the connected components of a light's wrong pixels. Each word holds its depth, so no positions are read back. */
export function findPatches(picture: Picture, lightId: string, words: Uint32Array, cellSize: number): Patch[] {
  const tiling = new Tiling(picture);
  const { columns, rows } = tiling;
  /** By cause, then by tile: how many pixels, and one of them. */
  const tallies: { counts: Uint32Array; samples: Uint32Array }[] = [];
  for (let pixel = 0; pixel < words.length; pixel++) {
    const cause = (words[pixel] & WORD.mark) - FIRST_CAUSE;
    if (cause < 0) continue;
    tallies[cause] ??= { counts: new Uint32Array(columns * rows), samples: new Uint32Array(columns * rows) };
    const tile = tiling.tileOf(pixel);
    tallies[cause].counts[tile]++;
    tallies[cause].samples[tile] = pixel;
  }

  const patches: Patch[] = [];
  tallies.forEach(({ counts, samples }, cause) => {
    const depths = new Float32Array(samples.map((pixel) => words[pixel] & WORD.depth).buffer);
    const taken = new Uint8Array(counts.length);
    for (let seed = 0; seed < counts.length; seed++) {
      if (counts[seed] === 0 || taken[seed]) continue;
      const tiles = [seed];
      taken[seed] = 1;
      const bounds = emptyBounds();
      const cells = new Map<string, Vec3>();
      let pixels = 0;
      for (const tile of tiles) {
        pixels += counts[tile];
        const point = pointAt(picture, samples[tile], depths[tile]);
        const cell = point.map((value) => Math.floor(value / cellSize)) as Vec3;
        includePoint(bounds, point);
        cells.set(String(cell), cell);
        for (const [dx, dy] of NEIGHBOURS) {
          const [column, other] = [(tile % columns) + dx, tile + dy * columns + dx];
          if (column < 0 || column >= columns || !counts[other] || taken[other]) continue;
          if (Math.max(depths[tile], depths[other]) > DEPTH_JUMP * Math.min(depths[tile], depths[other])) continue;
          taken[other] = 1;
          tiles.push(other);
        }
      }
      patches.push({
        lightId,
        cause: TRUTH_CAUSES[cause],
        pixels,
        tiles: Uint16Array.from(tiles),
        cells: [...cells.values()],
        bounds,
      });
    }
  });
  return patches;
}

function pointAt({ frustum, width, height }: Picture, pixel: number, depth: number): Vec3 {
  return frustumPoint(
    frustum,
    (2 * ((pixel % width) + 0.5)) / width - 1,
    1 - (2 * (Math.floor(pixel / width) + 0.5)) / height,
    depth,
  );
}

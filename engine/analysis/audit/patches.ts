import { type Bounds, emptyBounds, includePoint } from '../../math/bounds.ts';
import { frustumPoint } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import type { ViewSetup } from '../../render/frame/viewBuffer.ts';
import type { TruthCause } from '../../shadows/problems.ts';
import { WORD } from '../truth/marks.ts';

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

/** Where one light's pixels of one cause lie. */
export interface TileTally {
  cause: TruthCause;
  /** Two words a tile: the `WORD.depth` of its last such pixel plus how many it has, and that pixel's index. */
  pairs: Uint32Array;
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

/** Labels the connected components of the tiles, by flood fill. Each holds a depth, so no positions are read back. */
export function findPatches(picture: Picture, lightId: string, { cause, pairs }: TileTally, cellSize: number): Patch[] {
  const { columns, rows } = new Tiling(picture);
  /** Zero once a patch has taken the tile. */
  const counts = new Uint32Array(columns * rows);
  const depths = new Float32Array(counts.length);
  const depthBits = new Uint32Array(depths.buffer);
  for (let tile = 0; tile < counts.length; tile++) {
    counts[tile] = pairs[tile * 2] & ~WORD.depth;
    depthBits[tile] = pairs[tile * 2] & WORD.depth;
  }

  const patches: Patch[] = [];
  for (let seed = 0; seed < counts.length; seed++) {
    if (counts[seed] === 0) continue;
    const tiles = [seed];
    let pixels = counts[seed];
    counts[seed] = 0;
    for (const tile of tiles) {
      const column = tile % columns;
      const row = (tile - column) / columns;
      for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, rows - 1); y++) {
        for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, columns - 1); x++) {
          const other = y * columns + x;
          if (counts[other] === 0) continue;
          if (Math.max(depths[tile], depths[other]) > DEPTH_JUMP * Math.min(depths[tile], depths[other])) continue;
          pixels += counts[other];
          counts[other] = 0;
          tiles.push(other);
        }
      }
    }
    const points = tiles.map((tile) => pointAt(picture, pairs[tile * 2 + 1], depths[tile]));
    patches.push({ lightId, cause, pixels, tiles: new Uint16Array(tiles), ...extentOf(points, cellSize) });
  }
  return patches;
}

function extentOf(points: Vec3[], cellSize: number): Pick<Patch, 'cells' | 'bounds'> {
  const bounds = emptyBounds();
  const cells = new Map<string, Vec3>();
  let last: Vec3 | undefined;
  for (const point of points) {
    includePoint(bounds, point);
    const x = Math.floor(point[0] / cellSize);
    const y = Math.floor(point[1] / cellSize);
    const z = Math.floor(point[2] / cellSize);
    if (last && last[0] === x && last[1] === y && last[2] === z) continue;
    last = [x, y, z];
    cells.set(`${x} ${y} ${z}`, last);
  }
  return { cells: [...cells.values()], bounds };
}

function pointAt({ frustum, width, height }: Picture, pixel: number, depth: number): Vec3 {
  return frustumPoint(
    frustum,
    (2 * ((pixel % width) + 0.5)) / width - 1,
    1 - (2 * (Math.floor(pixel / width) + 0.5)) / height,
    depth,
  );
}

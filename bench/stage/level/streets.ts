import { RADIANS } from '../../../engine/math/vectors.ts';
import { noise } from '../noise.ts';
import type { Placement } from '../placement.ts';
import type { PropName } from './props.ts';

/** Streets run along both axes at every multiple of this, so two cross at the origin, under the lights. */
export const PITCH = 32;
export const BLOCKS_A_SIDE = 6;
/** A block's pavement, which leaves 7 m of road. */
export const PAVEMENT = { width: 25, height: 0.15 };

export interface Block {
  x: number;
  z: number;
  /** Trees and a fence, in place of four houses. */
  park: boolean;
  props: (Placement & { name: PropName })[];
}

const TREES: PropName[] = ['lime', 'maple', 'birch'];
const CLUTTER: PropName[] = ['barrel', 'crate', 'bush', 'bush'];
const PARKS = [4, 13, 20, 34];

function createBlock(_: unknown, index: number): Block {
  const [x, z] = [index % BLOCKS_A_SIDE, Math.floor(index / BLOCKS_A_SIDE)].map(
    (cell) => (cell - (BLOCKS_A_SIDE - 1) / 2) * PITCH,
  );
  const park = PARKS.includes(index);
  const props: Block['props'] = [];
  const random = (draw: number): number => noise(index, props.length, draw);
  const oneOf = (names: PropName[]): PropName => names[Math.floor(random(0) * names.length)];

  for (const facing of [0, 90, 180, 270]) {
    const [sin, cos] = [Math.sin(facing * RADIANS), Math.cos(facing * RADIANS)];
    const put = (name: PropName, along: number, out: number, yaw = 360 * random(1)): void => {
      props.push({ name, position: [x + along * cos + out * sin, PAVEMENT.height, z + out * cos - along * sin], yaw });
    };
    for (const along of [-7, 7]) put(oneOf(TREES), along, 11.9);
    for (const along of [0, 12]) put('lamp', along, 12);
    for (const along of [-3, 3]) put('bench', along, 11.6, facing);
    for (const along of [-9, -5, 1, 5]) put(oneOf(CLUTTER), along, 10.7);
    if (!park) continue;
    for (let along = -9; along <= 9; along += 2) put('fence', along, 10, facing);
    for (const [along, out] of [
      [-6, 7],
      [0, 6],
      [2, 2],
    ])
      put(oneOf(TREES), along, out);
  }
  return { x, z, park, props };
}

export const createBlocks = (): Block[] => Array.from({ length: BLOCKS_A_SIDE ** 2 }, createBlock);

import type { Vec3 } from '../../../engine/math/vectors.ts';
import { createBox, type Geometry } from '../geometry.ts';
import { noise } from '../noise.ts';
import type { Placement } from '../placement.ts';
import type { Setting, StageLight } from '../setting.ts';
import { createBuilding } from './building.ts';
import { createProps } from './props.ts';
import { cuboid } from './shapes.ts';
import { BLOCKS_A_SIDE, createBlocks, PAVEMENT, PITCH } from './streets.ts';
import { createMaterial, type LevelMaterial, type PatternName } from './textures.ts';
import { walkAt } from './walk.ts';

export interface Model {
  geometry: Geometry;
  /** A place in the level's list. */
  material: number;
  /** Where a prop repeats. Null for a mesh that is used once, and is already in world space. */
  placements: Placement[] | null;
}

export interface Level extends Setting {
  kind: 'level';
  materials: LevelMaterial[];
  models: Model[];
}

/** Brighter than the spheres' light, so that textures show in the streets' shade. */
const DAYLIGHT = { sun: 2.5, ambient: 0.15 };
const WALL_TINTS: Vec3[] = [
  [205, 115, 90],
  [230, 200, 150],
  [170, 180, 195],
  [225, 220, 205],
  [170, 130, 110],
];
const HOUSE_OFFSETS = [
  [-5, -5],
  [5, -5],
  [-5, 5],
  [5, 5],
];

/** A town of 6×6 blocks. Each house and pavement has materials of its own; glass and props share theirs. */
export function createLevel(lights: StageLight[]): Level {
  const materials: LevelMaterial[] = [];
  const models: Model[] = [];
  const paint = (pattern: PatternName, tint: Vec3): number =>
    materials.push(createMaterial(pattern, tint, materials.length)) - 1;
  const add = (geometry: Geometry, material: number, placements: Model['placements'] = null): void => {
    models.push({ geometry, material, placements });
  };

  const width = (BLOCKS_A_SIDE + 1) * PITCH;
  add(cuboid([0, -0.1, 0], [width, 0.2, width]), paint('cobbles', [175, 170, 165]));
  const glazing = paint('plain', [70, 100, 130]);
  const blocks = createBlocks();
  for (const [index, { x, z, park }] of blocks.entries()) {
    const ground = park ? paint('plain', [120, 170, 90]) : paint('slabs', [210, 205, 195]);
    add(cuboid([x, PAVEMENT.height / 2, z], [PAVEMENT.width, PAVEMENT.height, PAVEMENT.width]), ground);
    if (park) continue;
    for (const [house, [right, back]] of HOUSE_OFFSETS.entries()) {
      const choose = (count: number, draw: number): number => Math.floor(count * noise(index, house, draw));
      const { walls, trim, glass } = createBuilding(x + right, z + back, 3 + choose(3, 2));
      add(walls, paint(choose(4, 3) === 0 ? 'slabs' : 'bricks', WALL_TINTS[choose(WALL_TINTS.length, 4)]));
      add(trim, paint('plain', [240, 235, 225]));
      add(glass, glazing);
    }
  }
  const props = blocks.flatMap((block) => block.props);
  for (const [name, parts] of Object.entries(createProps())) {
    const placements = props.filter((prop) => prop.name === name);
    for (const { geometry, pattern, tint } of parts) add(geometry, paint(pattern, tint), placements);
  }

  return {
    kind: 'level',
    materials,
    models,
    box: createBox(),
    lights: lights.map((light) => (light.type === 'directional' ? { ...light, intensity: DAYLIGHT.sun } : light)),
    ambient: DAYLIGHT.ambient,
    viewAt: walkAt,
  };
}

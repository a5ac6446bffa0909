import { isEmptyBounds } from '../../math/bounds.ts';
import { distance, type Vec2, type Vec3 } from '../../math/vectors.ts';
import { EYE_HEIGHT } from '../../scene/units.ts';
import { shareThread } from '../shareThread.ts';
import { forEachTriangle, type Level, triangleAreas } from './level.ts';
import type { LevelHit } from './levelRays.ts';

/** A place where a player could stand. */
export interface Spot {
  eye: Vec3;
  /** How far the nearest wall is. */
  clearance: number;
  /** It has a ceiling, and walls on every side. */
  indoors: boolean;
}

/** The player, in metres. */
export const PLAYER = { height: 1.8, radius: 0.25, step: 0.35 };
/** The cosine of 45°, the steepest slope that can be stood on. */
const STEEPEST = 0.7;
/** In metres: the spacing of the grid in a small level, and how far a player looks about for walls. */
const FINEST_GRID = 0.5;
const WALL_REACH = 30;
const MAX_COLUMNS = 3000;
const MAX_LAYERS = 64;
const DOWN: Vec3 = [0, -1, 0];
/** Slightly off the axes, along which the walls of most levels run. */
const AROUND = Array.from(
  { length: 8 },
  (_, i): Vec3 => [Math.sin((i + 0.1) * Math.PI * 0.25), 0, Math.cos((i + 0.1) * Math.PI * 0.25)],
);

/**
 * Drops a ray through every storey at each point of a grid, and keeps the floors that have room for a player, as a
 * navigation mesh's builder does. It does not ask whether they can be reached, so it finds closed rooms too.
 */
export async function findSpots(level: Level, signal?: AbortSignal): Promise<Spot[]> {
  if (isEmptyBounds(level.bounds)) return [];
  const { rays, metre, bounds } = level;
  const spots: Spot[] = [];
  for (const [x, z] of await columns(level)) {
    let above: LevelHit | null = null;
    let top = bounds.max[1] + metre;
    for (let layer = 0; layer < MAX_LAYERS; layer++) {
      const floor = rays.cast([x, top, z], DOWN, Infinity);
      if (!floor) break;
      const y = top - floor.distance;
      const hasRoom = !above || floor.distance >= PLAYER.height * metre;
      if (hasRoom && floor.flatness >= STEEPEST && (floor.front || floor.twoSided)) {
        const spot = standAt(level, [x, y, z], above && { ...above, front: !above.front });
        if (spot) spots.push(spot);
      }
      // Where a slab lies on another, the ray meets the faces in either order.
      if (hasRoom || floor.distance > metre / 100 || !floor.front) above = floor;
      top = y - metre / 1000;
    }
    await shareThread();
    signal?.throwIfAborted();
  }
  return spots;
}

/** In a large level the grid is wider than a small room, so there are further points under ceilings and lamps. */
async function columns({ graph, scene, bounds: { min, max }, metre }: Level): Promise<Vec2[]> {
  const [width, depth] = [max[0] - min[0], max[2] - min[2]];
  const step = Math.max(
    FINEST_GRID * metre,
    Math.sqrt((width * depth) / MAX_COLUMNS),
    Math.max(width, depth) / MAX_COLUMNS,
  );
  const [across, along] = [width, depth].map((side) => Math.max(Math.round(side / step), 1));
  const grid = Array.from(
    { length: across * along },
    (_, i): Vec2 => [
      min[0] + (((i % across) + 0.5) * width) / across,
      min[2] + ((Math.floor(i / across) + 0.5) * depth) / along,
    ],
  );
  if (step < metre) return grid;

  const covered = new Map<number, { point: Vec2; area: number; largest: number }>();
  const cell = 1.5 * metre;
  await forEachTriangle(graph, (c) => {
    const { area, plan } = triangleAreas(c);
    if (-plan <= area * STEEPEST) return;
    const x = (c[0] + c[3] + c[6]) / 3;
    const z = (c[2] + c[5] + c[8]) / 3;
    if (x < min[0] || x > max[0] || z < min[2] || z > max[2]) return;
    const key = Math.floor((x - min[0]) / cell) * Math.ceil(depth / cell + 1) + Math.floor((z - min[2]) / cell);
    const held = covered.get(key) ?? { point: [x, z], area: 0, largest: 0 };
    if (area > held.largest) Object.assign(held, { point: [x, z], largest: area });
    held.area += area;
    covered.set(key, held);
  });
  const ceilings = [...covered.values()].filter(({ area }) => area > metre ** 2 / 2).sort((a, b) => b.area - a.area);
  const lamps = scene.lights.filter(({ type, enabled }) => enabled && type !== 'directional');
  return [
    ...grid,
    ...ceilings.slice(0, MAX_COLUMNS).map(({ point }) => point),
    ...lamps.flatMap(({ position: [x, , z] }) =>
      [0, 2, 4, 6].map((i): Vec2 => [x + AROUND[i][0] * metre, z + AROUND[i][2] * metre]),
    ),
  ];
}

/** `ceiling` is as the player sees it. */
function standAt(level: Level, [x, y, z]: Vec3, ceiling: LevelHit | null): Spot | null {
  const { rays, metre } = level;
  const eye: Vec3 = [x, y + EYE_HEIGHT * metre, z];
  const radius = PLAYER.radius * metre;
  const walls = AROUND.map((direction) => rays.cast(eye, direction, WALL_REACH * metre));
  const clearance = Math.min(...walls.map((wall) => wall?.distance ?? WALL_REACH * metre));
  if (clearance < radius) return null;
  // The top of a wall or a post is no floor.
  for (let i = 0; i < AROUND.length; i += 2) {
    if (!hasFloor(level, [x + AROUND[i][0] * radius, eye[1], z + AROUND[i][2] * radius])) return null;
  }
  // The ceiling fills as much of the view as half of the walls.
  if (isInsideSolid([...walls, ceiling, ceiling, ceiling, ceiling]) && !seesLamp(level, eye)) return null;
  return { eye, clearance, indoors: !!ceiling && !walls.includes(null) };
}

/** The `count` spots of least cost, in order. Only those under a threshold are sorted with a comparison. */
export function leastSpots(spots: Spot[], cost: (spot: Spot) => number, count: number): Spot[] {
  const costs = spots.map(cost);
  const threshold = new Float64Array(costs).sort()[count - 1] ?? Infinity;
  const kept: number[] = [];
  for (let index = 0; index < costs.length; index++) if (costs[index] <= threshold) kept.push(index);
  return kept
    .sort((a, b) => costs[a] - costs[b])
    .slice(0, count)
    .map((index) => spots[index]);
}

/** Whether there is ground under an eye, within a step of its height. */
export function hasFloor({ rays, metre }: Level, eye: Vec3): boolean {
  const ground = rays.cast(eye, DOWN, (EYE_HEIGHT + PLAYER.step) * metre);
  return !!ground && ground.distance > (EYE_HEIGHT - PLAYER.step) * metre;
}

/**
 * From inside a pillar, or from under a terrain, one sees the backs of faces. Exporters make most materials two-sided,
 * and those may face either way, so their backs tell only where no front is in sight. On a primitive it is a choice.
 */
function isInsideSolid(sights: (LevelHit | null)[]): boolean {
  const hits = sights.filter((hit) => hit !== null);
  const backs = hits.filter(
    ({ front, twoSided, entity }) => !front && (!twoSided || entity.mesh?.startsWith('asset:')),
  );
  const culled = backs.filter(({ twoSided }) => !twoSided).length;
  return backs.length > 0 && (backs.length === hits.length || culled > hits.length - culled);
}

/** A shell with a lamp in it is a room, whichever way it faces. */
function seesLamp({ scene, rays, metre }: Level, eye: Vec3): boolean {
  return scene.lights.some(
    ({ type, enabled, position, range }) =>
      enabled &&
      type !== 'directional' &&
      distance(eye, position) < Math.min(range, WALL_REACH * metre) &&
      rays.sees(eye, position),
  );
}

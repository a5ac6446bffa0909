import { boundsCentre } from '../../math/bounds.ts';
import { add, distance, normalized, RADIANS, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import type { Posed } from '../../scene/pose.ts';
import type { Camera, Light } from '../../scene/schema.ts';
import { shareThread } from '../shareThread.ts';
import type { Level } from './level.ts';
import { hasFloor, leastSpots, type Spot } from './spots.ts';

export interface StandingViews {
  cameras: Posed<Camera>[];
  /** The share of the spots that none of them is near enough to see, for want of more views. */
  unseen: number;
}

/** A first-person lens, tilted to take in the floor from a step away and the top of a room's far wall. */
const LENS = { fov: 70, pitch: -12 };
/**
 * In metres: how far a stand is taken to see in a small level; how far it may move to find open floor; how far each
 * view backs away from it, so that the views cross over it; the nearest wall worth facing; and a lamp's viewing distance.
 */
const SIGHT = 9;
const SHIFT = 4;
const STEP_BACK = 2;
const NEAREST_WALL = 1;
const LAMP_DISTANCE = 3.5;
/** A corner with fewer spots than this gets one look, not a full turn. */
const NOOK_SPOTS = 8;

/**
 * Views that between them see every spot: the greedy answer to the art gallery problem, with each guard placed by
 * farthest-point sampling among the spots that are still unseen. Each lamp gets a view of its own as well.
 */
export async function standingViews(
  level: Level,
  spots: Spot[],
  { most, aspect, signal }: { most: number; aspect: number; signal?: AbortSignal },
): Promise<StandingViews> {
  const { rays, metre, bounds, scene } = level;
  const lamps = scene.lights.filter(
    ({ type, enabled, shadows }) => type !== 'directional' && enabled && shadows.enabled,
  );
  const cameras = lamps.slice(0, most / 4).flatMap((lamp) => lampView(level, spots, lamp));

  const halfAngle = Math.atan(Math.tan((LENS.fov * RADIANS) / 2) * aspect);
  const headings = Math.min(Math.max(Math.ceil(Math.PI / halfAngle), 4), 8);
  const area = (bounds.max[0] - bounds.min[0]) * (bounds.max[2] - bounds.min[2]);
  // Open ground takes about half of the stands at most, which leaves the rest for rooms.
  const sight = Math.max(SIGHT * metre, Math.sqrt((1.3 * area * headings) / Math.max(most, 1)));
  const centre = boundsCentre(bounds);
  const unseen = new Map(spots.map((spot) => [spot, { fromStand: Infinity }]));

  for (let turn = 0; unseen.size > 0 && cameras.length < most; turn++) {
    const indoors = [...unseen].filter(([spot]) => spot.indoors);
    const open = turn % 2 === 0 && indoors.length > 0 ? indoors : [...unseen];
    const [wanted] = best(open, ([{ eye }, { fromStand }]) => (turn === 0 ? -distance(eye, centre) : fromStand));
    // In a small room the stand moves little, or it would leave by the door.
    const shift = Math.min(SHIFT * metre, metre + 2 * wanted.clearance);
    const nearby = spots.filter(
      ({ eye }) => distance(eye, wanted.eye) <= shift && Math.abs(eye[1] - wanted.eye[1]) < metre / 2,
    );
    const roominess = ({ eye, clearance }: Spot): number =>
      Math.min(clearance, 3 * metre) - distance(eye, turn === 0 ? wanted.eye : centre) / 100;
    const stand = nearby
      .sort((a, b) => roominess(b) - roominess(a))
      .find((spot) => spot === wanted || rays.sees(spot.eye, wanted.eye)) as Spot;

    const [before, peeksIn] = [unseen.size, !unseen.has(stand)];
    unseen.delete(wanted);
    unseen.delete(stand);
    for (const [spot, state] of unseen) {
      const gap = distance(spot.eye, stand.eye);
      state.fromStand = Math.min(state.fromStand, gap);
      // A glimpse through a doorway shows little of a room, so a spot near a wall has to be seen from closer.
      if (gap < (spot.clearance < 2 * metre ? sight / 2 : sight) && rays.sees(stand.eye, spot.eye)) unseen.delete(spot);
    }
    if (peeksIn && before - unseen.size < NOOK_SPOTS)
      cameras.push(facing(level, stand.eye, headingTo(stand.eye, wanted.eye)));
    else cameras.push(...fullTurn(level, stand.eye, turn === 0 ? 0.3 : headingTo(stand.eye, centre), headings));
    await shareThread();
    signal?.throwIfAborted();
  }
  return { cameras: cameras.slice(0, most), unseen: unseen.size / Math.max(spots.length, 1) };
}

/** The first item with the highest score. */
function best<Item>(items: Item[], score: (item: Item) => number): Item {
  let [held, highest] = [items[0], score(items[0])];
  for (const item of items) {
    const value = score(item);
    if (value > highest) [held, highest] = [item, value];
  }
  return held;
}

const headingTo = (from: Vec3, to: Vec3): number => Math.atan2(to[0] - from[0], to[2] - from[2]);
const ahead = (heading: number): Vec3 => [Math.sin(heading), 0, Math.cos(heading)];

function fullTurn(level: Level, eye: Vec3, first: number, headings: number): Posed<Camera>[] {
  const views = Array.from({ length: headings }, (_, i) => facing(level, eye, first + (2 * Math.PI * i) / headings));
  const open = views.filter(
    ({ position, target }) =>
      !level.rays.cast(position, normalized(subtract(target, position)), NEAREST_WALL * level.metre),
  );
  return open.length > 0 ? open : views;
}

function facing(level: Level, stand: Vec3, heading: number): Posed<Camera> {
  const { rays, metre } = level;
  const back = scaled(ahead(heading), -1);
  const room = (rays.cast(stand, back, (STEP_BACK + 0.4) * metre)?.distance ?? Infinity) - 0.4 * metre;
  const steps = [1, 0.5].map((share) =>
    add(stand, scaled(back, Math.min(Math.max(room, 0), STEP_BACK * metre) * share)),
  );
  const eye = steps.find((point) => hasFloor(level, point)) ?? stand;
  const sightLine = add(ahead(heading), [0, Math.tan(LENS.pitch * RADIANS), 0]);
  return playerCamera(level, eye, add(eye, scaled(sightLine, 4 * metre)));
}

/** Looks at what a lamp shines on, from the spot that sees it at the best distance. */
function lampView(level: Level, spots: Spot[], { type, position, direction, range }: Light): Posed<Camera>[] {
  const { rays, metre } = level;
  const axis: Vec3 = type === 'spot' ? normalized(direction) : [0, -1, 0];
  const hit = rays.cast(position, axis, range);
  if (!hit) return [];
  const lit = add(position, scaled(axis, Math.max(hit.distance - metre / 20, 0)));
  const miss = ({ eye }: Spot): number => Math.abs(distance(eye, lit) - LAMP_DISTANCE * metre);
  const spot = leastSpots(spots, miss, 300).find(({ eye }) => rays.sees(eye, lit));
  return spot ? [playerCamera(level, spot.eye, lit)] : [];
}

/** It keeps the far plane and the shadow gate of the scene's camera, and its place is rounded to a millimetre or less. */
export function playerCamera({ scene: { camera }, metre }: Level, eye: Vec3, target: Vec3): Posed<Camera> {
  const decimals = Math.max(Math.ceil(-Math.log10(metre / 1000)), 0);
  const tidy = (point: Vec3): Vec3 => point.map((value) => Number(value.toFixed(decimals)) + 0) as Vec3;
  return {
    ...camera,
    ...{ name: '', position: tidy(eye), target: tidy(target), roll: 0, projection: 'perspective', fov: LENS.fov },
    near: Math.min(camera.near, metre / 10),
    far: Math.max(camera.far, 10 * metre),
  };
}

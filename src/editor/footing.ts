import { MathUtils, Ray, Vector3 } from 'three';
import { boundsCentre, fromMetres } from '../../engine/index.ts';
import { levelBounds } from './cutaway.ts';
import { getScene } from './document.ts';
import { pickVisible } from './picking.ts';
import { eyeHeight, lookAround, type Storey, storeysAt, storeysBelow } from './walking.ts';

/** Floors are looked for on a grid of this many points a side. */
const SEARCH_SIDE = 9;
const HEADINGS = 24;
/** In metres. A walk starts at least this far from any wall, if it can. */
const ELBOW_ROOM = 0.7;
/** In metres. A longer view than this is no better. */
const LONG_VIEW = 12;

/**
 * Where a walk starts. A camera that is already in the level drops to its floor, and keeps its heading. Any other goes to
 * an open place near what it looks at, indoors if there is one, and faces the best view.
 */
export function findFooting({
  eye,
  sight,
}: {
  eye: Vector3;
  sight: Vector3;
}): { eye: Vector3; heading?: Vector3 } | undefined {
  const scene = getScene();
  const [under] = storeysBelow(scene, eye);
  if (under && (under.indoors || eye.y - under.eye.y < eyeHeight(scene))) return under;

  const { min, max } = levelBounds();
  const seen = pickVisible(new Ray(eye, sight.clone().normalize()));
  const focus = new Vector3(...boundsCentre({ min, max }));
  if (seen) focus.copy(seen.point).clamp(new Vector3(...min), new Vector3(...max));
  const across = (axis: number, cell: number): number =>
    MathUtils.lerp(min[axis], max[axis], (cell + 0.5) / SEARCH_SIDE);
  const grid = Array.from({ length: SEARCH_SIDE ** 2 }, (_, cell) => {
    const [x, z] = [across(0, cell % SEARCH_SIDE), across(2, Math.floor(cell / SEARCH_SIDE))];
    return storeysBelow(scene, new Vector3(x, max[1] + eyeHeight(scene), z));
  });
  const places = [...(seen ? storeysAt(scene, seen) : []), ...grid.flat()].sort(
    (a, b) => a.eye.distanceTo(focus) - b.eye.distanceTo(focus),
  );
  const isOpen = ({ eye: at }: Storey): boolean =>
    lookAround(scene, at, 8).every(({ distance }) => distance > fromMetres(ELBOW_ROOM, scene.settings));
  // From the top of a wall or a roof there is nothing around to see.
  const isAmongThings = ({ eye: at }: Storey): boolean => at.y < max[1];
  const nearby = places.filter(({ eye: at }) => at.distanceTo(focus) < fromMetres(LONG_VIEW, scene.settings));
  const place =
    nearby.find((each) => each.indoors && isOpen(each)) ??
    places.find((each) => isAmongThings(each) && isOpen(each)) ??
    places.at(0);
  return place && { eye: place.eye, heading: bestHeading(place.eye) };
}

/** The middle of the three neighbouring headings that see furthest into the level. Empty sky counts for little. */
function bestHeading(eye: Vector3): Vector3 | undefined {
  const scene = getScene();
  const views = lookAround(scene, eye, HEADINGS);
  if (views.every(({ distance }) => distance === Infinity)) return undefined;
  const long = fromMetres(LONG_VIEW, scene.settings);
  const depths = views.map(({ distance }) => (distance === Infinity ? long / 10 : Math.min(distance, long)));
  const scores = depths.map((_, i) =>
    [-1, 0, 1].reduce((sum, by) => sum + Math.sqrt(depths[(i + by + HEADINGS) % HEADINGS]), 0),
  );
  return views[scores.indexOf(Math.max(...scores))].heading;
}

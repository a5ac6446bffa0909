import { Vector3 } from 'three';
import {
  add,
  type BoxSide,
  clamp,
  dot,
  type Frustum,
  formatLength,
  isMirrored,
  type SceneUnit,
  scaled,
  subtract,
  type Vec3,
} from '../../../engine/index.ts';

// The geometry of a directional light's box. Each side is measured in metres from the view's eye, along its own axis.

export interface BoxHandle {
  side: BoxSide;
  /** Where the side is. */
  metres: number;
  /** As the engine has it: where a map's rows run upward, the view's top is the engine's bottom. */
  label: string;
  position: Vec3;
  axis: Vec3;
  /** Where the handle is, along that axis. It differs from `metres` for a plane that is too far away to be reached. */
  shownAt: number;
}

const OPPOSITE: Record<BoxSide, BoxSide> = {
  left: 'right',
  right: 'left',
  bottom: 'top',
  top: 'bottom',
  near: 'far',
  far: 'near',
};

function sidesOf({ halfWidth, halfHeight, centre: [x, y] = [0, 0], near, far }: Frustum): Record<BoxSide, number> {
  return { left: x - halfWidth, right: x + halfWidth, bottom: y - halfHeight, top: y + halfHeight, near, far };
}

/** The depth at which the four sides' handles stand: that of `focus`, as far as the box allows. */
export function focusDepth(box: Frustum, focus: Vec3): number {
  return clamp(dot(subtract(focus, box.eye), box.forward), box.near, box.far);
}

/** A handle on each side. A box is often hundreds of metres deep, so the planes' handles stay within `reach` of `focus`. */
export function boxHandles(box: Frustum, focus: Vec3, reach: number, unit: SceneUnit): BoxHandle[] {
  const { eye, right, up, forward, centre = [0, 0] } = box;
  const depth = focusDepth(box, focus);
  return (Object.entries(sidesOf(box)) as [BoxSide, number][]).map(([side, metres], index) => {
    const along = Math.floor(index / 2);
    const shownAt = along === 2 ? clamp(metres, depth - reach, depth + reach) : metres;
    const axes = [right, up, forward];
    // The planes' handles stand to one side, clear of the light's own gizmo.
    const aside = along === 2 ? Math.min(box.halfWidth, reach) / 2 : 0;
    const place = [centre[0] + aside, centre[1], depth].with(along, shownAt);
    const position = axes.reduce((point, axis, i) => add(point, scaled(axis, place[i])), eye);
    const swapped = along === 1 && isMirrored(box);
    const label = `${swapped ? OPPOSITE[side] : side} ${formatLength(swapped ? -metres : metres, unit)}`;
    return { side, metres, label, position, axis: axes[along], shownAt };
  });
}

/** Rounds a dragged side to a multiple of `step`, and stops it one step short of the opposite side. */
export function placeSide(box: Frustum, side: BoxSide, metres: number, step: number): number {
  const sides = sidesOf(box);
  const opposite = sides[OPPOSITE[side]];
  const rounded = Math.round(metres / step) * step;
  const placed = sides[side] < opposite ? Math.min(rounded, opposite - step) : Math.max(rounded, opposite + step);
  return Number(placed.toPrecision(9)) + 0;
}

/** A drag along an axis this close to the line of sight (the sine of the angle, squared) would jump about. */
const MIN_SINE_SQUARED = 1e-3;

/** How far along a handle's axis is the point nearest to a ray. Undefined where the two are nearly parallel. */
export function nearestAlong(
  { position, axis }: BoxHandle,
  ray: { origin: Vector3; direction: Vector3 },
): number | undefined {
  const along = new Vector3(...axis);
  const offset = ray.origin.clone().sub(new Vector3(...position));
  const cosine = along.dot(ray.direction);
  const sineSquared = 1 - cosine ** 2;
  if (sineSquared < MIN_SINE_SQUARED) return undefined;
  return (offset.dot(along) - cosine * offset.dot(ray.direction)) / sineSquared;
}

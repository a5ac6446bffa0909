import { type Bounds, boundsCorners, distanceToBounds, expandBounds, nearestAlong } from '../../math/bounds.ts';
import { cornerRayLength } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { dot, scaled, subtract } from '../../math/vectors.ts';
import type { ShadowView } from '../../shadows/plan.ts';

/**
 * Points whose convex hull holds every receiver that can read `caster` in a view, or null if that may be any receiver.
 * `reach` is how many texels a lookup can stray, and `receivers` is the box about all of them.
 */
export function shadowVolume(caster: Bounds, view: ShadowView, reach: number, receivers: Bounds): Vec3[] | null {
  const padded = paddedCaster(caster, view, reach);
  const corners = boundsCorners(padded);
  if (!view.perspective) {
    // Under some rules a shadow goes on past the far plane.
    const steps = corners.map(() => view.forward);
    return swept(corners, steps, stepsToLeave(receivers, corners, steps));
  }

  const gap = distanceToBounds(padded, view.eye);
  if (gap === 0) return null;
  // Past the light's range nothing is lit, though a legacy shader reads the map out to its far corners.
  const farthest = view.far * cornerRayLength(view);
  const away = corners.map((corner) => subtract(corner, view.eye));
  return swept(corners, away, Math.min(farthest / gap, stepsToLeave(receivers, corners, away)));
}

/** The caster's box, grown by as much as a lookup that strays `reach` texels can miss it by. */
export function paddedCaster(caster: Bounds, view: ShadowView, reach: number): Bounds {
  // A lookup strays along both axes of the map at once.
  const stray = Math.SQRT2 * reach * view.texelSize;
  if (!view.perspective) return expandBounds(caster, stray);
  const depth = -nearestAlong(caster, scaled(view.forward, -1)) - dot(view.eye, view.forward);
  return expandBounds(caster, stray * Math.max(depth, 0));
}

/** The corners, and where each is after `count` of its steps. */
function swept(corners: Vec3[], steps: Vec3[], count: number): Vec3[] {
  const moved = (at: Vec3, i: number): Vec3 => [
    at[0] + steps[i][0] * count,
    at[1] + steps[i][1] * count,
    at[2] + steps[i][2] * count,
  ];
  return corners.concat(corners.map(moved));
}

/** How many of its own steps take every corner past one and the same side of `bounds`. */
function stepsToLeave(bounds: Bounds, corners: Vec3[], steps: Vec3[]): number {
  let fewest = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const sign = Math.sign(steps[0][axis]);
    const side = (sign > 0 ? bounds.max : bounds.min)[axis];
    let needed = 0;
    for (let i = 0; i < corners.length; i++) {
      const step = steps[i][axis];
      needed = Math.max(needed, step * sign > 0 ? (side - corners[i][axis]) / step : Infinity);
    }
    fewest = Math.min(fewest, needed);
  }
  return fewest;
}

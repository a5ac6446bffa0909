import { type Bounds, boundsCorners, distanceToBounds, expandBounds } from '../../math/bounds.ts';
import { cornerRayLength } from '../../math/frustum.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { add, dot, scaled, subtract } from '../../math/vectors.ts';
import type { ShadowView } from '../../shadows/plan.ts';

/**
 * Points whose convex hull holds every receiver that can read `caster` in a view, or null if that may be any receiver.
 * `reach` is how many texels a lookup can stray, and `receivers` is the box about all of them.
 */
export function shadowVolume(caster: Bounds, view: ShadowView, reach: number, receivers: Bounds): Vec3[] | null {
  // A lookup strays along both axes of the map at once.
  const stray = Math.SQRT2 * reach * view.texelSize;
  if (!view.perspective) {
    const corners = boundsCorners(expandBounds(caster, stray));
    // Under some rules a shadow goes on past the far plane.
    const length = stepsToLeave(receivers, corners, () => view.forward);
    return [...corners, ...corners.map((corner) => add(corner, scaled(view.forward, length)))];
  }

  const depth = Math.max(...boundsCorners(caster).map((corner) => dot(subtract(corner, view.eye), view.forward)));
  const padded = expandBounds(caster, stray * Math.max(depth, 0));
  const gap = distanceToBounds(padded, view.eye);
  if (gap === 0) return null;
  // Past the light's range nothing is lit, though a legacy shader reads the map out to its far corners.
  const farthest = view.far * cornerRayLength(view);
  const corners = boundsCorners(padded);
  const away = (corner: Vec3): Vec3 => subtract(corner, view.eye);
  const growth = Math.min(farthest / gap, stepsToLeave(receivers, corners, away));
  return [...corners, ...corners.map((corner) => add(corner, scaled(away(corner), growth)))];
}

/** How many of its own steps take every corner past one and the same side of `bounds`. */
function stepsToLeave(bounds: Bounds, corners: Vec3[], stepOf: (corner: Vec3) => Vec3): number {
  const steps = corners.map(stepOf);
  const byAxis = [0, 1, 2].map((axis) => {
    const sign = Math.sign(steps[0][axis]);
    if (sign === 0 || steps.some((step) => Math.sign(step[axis]) !== sign)) return Infinity;
    const side = (sign > 0 ? bounds.max : bounds.min)[axis];
    return Math.max(0, ...corners.map((corner, i) => (side - corner[axis]) / steps[i][axis]));
  });
  return Math.min(...byAxis);
}

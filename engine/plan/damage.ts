import { type Bounds, boundsCorners, distanceToBounds, expandBounds } from '../scene/bounds.ts';
import type { Vec3 } from '../scene/fields.ts';
import { add, clamp, dot, scaled, subtract } from '../scene/math.ts';
import type { Frustum, Rect } from './projection.ts';
import type { ShadowLayer } from './shadowLayers.ts';

/**
 * The pixels of a `width` × `height` view that the convex hull of `points` can touch, or null for none.
 * It errs on the large side, by a pixel for the rasteriser's own rounding.
 */
export function projectedRect(points: Vec3[], frustum: Frustum, width: number, height: number): Rect | null {
  const { eye, right, up, forward, near } = frustum;
  const local = points.map((point): Vec3 => {
    const offset = subtract(point, eye);
    return [dot(offset, right), dot(offset, up), dot(offset, forward)];
  });
  if (local.every((point) => point[2] > frustum.far)) return null;
  const inFront = local.filter((point) => point[2] >= near);
  const behind = local.filter((point) => point[2] < near);
  // Where the hull crosses the near plane, its outline is among the crossings of lines between the two groups.
  const crossings = inFront.flatMap((a) =>
    behind.map((b) => add(a, scaled(subtract(b, a), (a[2] - near) / (a[2] - b[2])))),
  );

  let [left, top, rightmost, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, z] of [...inFront, ...crossings]) {
    const spread = frustum.perspective ? z : 1;
    const column = (0.5 + x / (2 * frustum.halfWidth * spread)) * width;
    const row = (0.5 - y / (2 * frustum.halfHeight * spread)) * height;
    left = Math.min(left, column);
    rightmost = Math.max(rightmost, column);
    top = Math.min(top, row);
    bottom = Math.max(bottom, row);
  }
  const x = clamp(Math.floor(left) - 1, 0, width);
  const y = clamp(Math.floor(top) - 1, 0, height);
  const rect = {
    x,
    y,
    width: clamp(Math.ceil(rightmost) + 1, 0, width) - x,
    height: clamp(Math.ceil(bottom) + 1, 0, height) - y,
  };
  return rect.width > 0 && rect.height > 0 ? rect : null;
}

export function unionRect(a: Rect | null, b: Rect | null): Rect | null {
  if (!a || !b) return a ?? b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/**
 * Points whose convex hull holds every receiver that can read `caster` in a layer, or null if that may be any receiver.
 * `reach` is how many texels a lookup can stray, and `receivers` is the box about all of them.
 */
export function shadowVolume(caster: Bounds, layer: ShadowLayer, reach: number, receivers: Bounds): Vec3[] | null {
  // A lookup strays along both axes of the map at once.
  const stray = Math.SQRT2 * reach * layer.texelSize;
  if (!layer.perspective) {
    const corners = boundsCorners(expandBounds(caster, stray));
    const length = Math.min(
      layer.far,
      stepsToLeave(receivers, corners, () => layer.forward),
    );
    return [...corners, ...corners.map((corner) => add(corner, scaled(layer.forward, length)))];
  }

  const depth = Math.max(...boundsCorners(caster).map((corner) => dot(subtract(corner, layer.eye), layer.forward)));
  const padded = expandBounds(caster, stray * Math.max(depth, 0));
  const gap = distanceToBounds(padded, layer.eye);
  if (gap === 0) return null;
  // Past the light's range nothing is lit, though a legacy shader reads the map out to its far corners.
  const farthest = layer.far * Math.hypot(1, layer.halfWidth, layer.halfHeight);
  const corners = boundsCorners(padded);
  const away = (corner: Vec3): Vec3 => subtract(corner, layer.eye);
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

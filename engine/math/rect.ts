import { mat4d } from 'wgpu-matrix';
import type { Frustum } from './frustum.ts';
import { clamp, dot, type Mat4, subtract, type Vec3 } from './vectors.ts';

/** Whole pixels or texels, from the top left. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The projection that makes `rect` of a `width` × `height` image fill clip space. */
export function cropProjection(matrix: Mat4, rect: Rect, width: number, height: number): Mat4 {
  const crop = mat4d.scaling([width / rect.width, height / rect.height, 1]);
  mat4d.translate(crop, [1 - (2 * rect.x + rect.width) / width, (2 * rect.y + rect.height) / height - 1, 0], crop);
  return mat4d.multiply(crop, matrix);
}

/**
 * The pixels of a `width` × `height` view that the convex hull of `points` can touch, or null for none.
 * It errs on the large side, by a pixel for the rasteriser's own rounding.
 */
export function projectedRect(points: Vec3[], frustum: Frustum, width: number, height: number): Rect | null {
  const { eye, right, up, forward, near, far, perspective, halfWidth, halfHeight } = frustum;
  const inFront: Vec3[] = [];
  const behind: Vec3[] = [];
  let nearest = Infinity;
  for (const point of points) {
    const offset = subtract(point, eye);
    const depth = dot(offset, forward);
    nearest = Math.min(nearest, depth);
    (depth < near ? behind : inFront).push([dot(offset, right), dot(offset, up), depth]);
  }
  if (nearest > far) return null;

  const centre = frustum.centre ?? [0, 0];
  let left = Infinity;
  let top = Infinity;
  let rightmost = -Infinity;
  let bottom = -Infinity;
  const include = (across: number, upward: number, depth: number): void => {
    const spread = perspective ? depth : 1;
    const column = (0.5 + (across / spread - centre[0]) / (2 * halfWidth)) * width;
    const row = (0.5 - (upward / spread - centre[1]) / (2 * halfHeight)) * height;
    left = Math.min(left, column);
    rightmost = Math.max(rightmost, column);
    top = Math.min(top, row);
    bottom = Math.max(bottom, row);
  };
  for (const a of inFront) {
    include(a[0], a[1], a[2]);
    // Where the hull crosses the near plane, its outline is among the crossings of lines between the two groups.
    for (const b of behind) {
      const share = (a[2] - near) / (a[2] - b[2]);
      include(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, near);
    }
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

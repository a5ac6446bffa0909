import { mat4d } from 'wgpu-matrix';
import type { Frustum } from './frustum.ts';
import { clamp, type Mat4, type Vec3 } from './vectors.ts';

/** Whole pixels or texels, from the top left. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Its left, top, right and bottom, as a shader takes them. */
export const rectSides = ({ x, y, width, height }: Rect): number[] => [x, y, x + width, y + height];

/** The projection that makes `rect` of a `width` × `height` image fill clip space. */
export function cropProjection(matrix: Mat4, rect: Rect, width: number, height: number): Mat4 {
  const crop = mat4d.scaling([width / rect.width, height / rect.height, 1]);
  mat4d.translate(crop, [1 - (2 * rect.x + rect.width) / width, (2 * rect.y + rect.height) / height - 1, 0], crop);
  return mat4d.multiply(crop, matrix);
}

/** Scratch for `projectedRect`: three numbers a point, along the view's axes. */
const inView: number[] = [];

/**
 * The pixels of a `width` × `height` view that the convex hull of `points` can touch, or null for none.
 * It errs on the large side, by a pixel for the rasteriser's own rounding.
 */
export function projectedRect(points: Vec3[], frustum: Frustum, width: number, height: number): Rect | null {
  const { eye, right, up, forward, near, far, perspective, halfWidth, halfHeight } = frustum;
  // It runs for every changed box in every view, so it allocates nothing on the way.
  const end = points.length * 3;
  // biome-ignore format: each is a vector.
  const ex = eye[0], ey = eye[1], ez = eye[2],
        rx = right[0], ry = right[1], rz = right[2],
        ux = up[0], uy = up[1], uz = up[2],
        fx = forward[0], fy = forward[1], fz = forward[2];
  let nearest = Infinity;
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    const x = point[0] - ex;
    const y = point[1] - ey;
    const z = point[2] - ez;
    inView[i * 3] = x * rx + y * ry + z * rz;
    inView[i * 3 + 1] = x * ux + y * uy + z * uz;
    inView[i * 3 + 2] = x * fx + y * fy + z * fz;
    nearest = Math.min(nearest, inView[i * 3 + 2]);
  }
  if (nearest > far) return null;

  let minAcross = Infinity;
  let maxAcross = -Infinity;
  let minUpward = Infinity;
  let maxUpward = -Infinity;
  for (let a = 0; a < end; a += 3) {
    const depth = inView[a + 2];
    if (depth < near) continue;
    // Where the hull crosses the near plane, its outline is among the crossings of lines to the points behind it.
    for (let b = nearest < near ? 0 : a, last = nearest < near ? end : a + 3; b < last; b += 3) {
      if (b !== a && inView[b + 2] >= near) continue;
      const share = b === a ? 0 : (depth - near) / (depth - inView[b + 2]);
      const spread = !perspective ? 1 : b === a ? depth : near;
      const across = (inView[a] + (inView[b] - inView[a]) * share) / spread;
      const upward = (inView[a + 1] + (inView[b + 1] - inView[a + 1]) * share) / spread;
      minAcross = Math.min(minAcross, across);
      maxAcross = Math.max(maxAcross, across);
      minUpward = Math.min(minUpward, upward);
      maxUpward = Math.max(maxUpward, upward);
    }
  }
  const middleX = frustum.centre?.[0] ?? 0;
  const middleY = frustum.centre?.[1] ?? 0;
  const left = (0.5 + (minAcross - middleX) / (2 * halfWidth)) * width;
  const rightmost = (0.5 + (maxAcross - middleX) / (2 * halfWidth)) * width;
  const top = (0.5 - (maxUpward - middleY) / (2 * halfHeight)) * height;
  const bottom = (0.5 - (minUpward - middleY) / (2 * halfHeight)) * height;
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

/** `rect` with a margin on every side, as far as a `width` × `height` image goes. */
export function expandRect(rect: Rect, margin: number, width: number, height: number): Rect {
  const x = Math.max(rect.x - margin, 0);
  const y = Math.max(rect.y - margin, 0);
  return {
    x,
    y,
    width: Math.min(rect.x + rect.width + margin, width) - x,
    height: Math.min(rect.y + rect.height + margin, height) - y,
  };
}

/** The cells that `rect` touches, in a grid whose cells are `scale` pixels wide and high. */
export function coarseRect(rect: Rect, scale: number): Rect {
  const x = Math.floor(rect.x / scale);
  const y = Math.floor(rect.y / scale);
  return {
    x,
    y,
    width: Math.ceil((rect.x + rect.width) / scale) - x,
    height: Math.ceil((rect.y + rect.height) / scale) - y,
  };
}

import { isEmptyBounds } from '../../math/bounds.ts';
import { clamp, type Vec2, type Vec3 } from '../../math/vectors.ts';
import type { RgbaImage } from '../../scene/assets.ts';
import { forEachTriangle, type Level, triangleAreas } from './level.ts';

/** A level from above, with +X to the right and −Z up. */
export interface FloorPlan {
  image: RgbaImage;
  /** The world's X and Z at its top left corner, and the side of a pixel. */
  corner: Vec2;
  pixelSize: number;
}

const LONGEST_SIDE = 720;
const [NOTHING, LOW, HIGH, WALL] = [
  [14, 16, 20],
  [36, 41, 51],
  [66, 75, 92],
  [214, 222, 236],
];
/** In metres: a wall this tall is drawn at full strength. */
const FULL_WALL = 4;

/** In pixels from the top left. */
export function placeOnPlan({ corner, pixelSize }: Omit<FloorPlan, 'image'>, [x, , z]: Vec3): Vec2 {
  return [(x - corner[0]) / pixelSize, (z - corner[1]) / pixelSize];
}

/**
 * An X-ray from above: a pixel is as bright as the walls over it are tall, so rooms show through their roofs and
 * every storey shows at once. Level surfaces are shaded by the height of the highest.
 */
export async function drawFloorPlan({ graph, bounds, metre }: Level): Promise<FloorPlan | undefined> {
  const { min, max } = bounds;
  const span = Math.max(max[0] - min[0], max[2] - min[2]);
  if (isEmptyBounds(bounds) || span <= 0) return undefined;
  const pixelSize = (span * 1.08) / LONGEST_SIDE;
  const [width, height] = [0, 2].map((axis) =>
    Math.round(clamp((max[axis] - min[axis] + span * 0.08) / pixelSize, LONGEST_SIDE / 4, LONGEST_SIDE)),
  );
  const corner: Vec2 = [(min[0] + max[0] - width * pixelSize) / 2, (min[2] + max[2] - height * pixelSize) / 2];
  const walls = new Float32Array(width * height);
  const tops = new Float32Array(width * height).fill(-Infinity);

  const addWall = (xs: number[], zs: number[], area: number): void => {
    // From above, a steep triangle is its longest edge, and is tallest under its third corner.
    const lengths = [0, 1, 2].map((i) => Math.hypot(xs[(i + 1) % 3] - xs[i], zs[(i + 1) % 3] - zs[i]));
    const from = lengths.indexOf(Math.max(...lengths));
    const [to, samples] = [(from + 1) % 3, Math.min(Math.ceil(lengths[from] * 2) + 1, LONGEST_SIDE * 8)];
    const peak = clamp(lengths[(from + 2) % 3] / (lengths[from] || 1), 1e-6, 1 - 1e-6);
    for (let i = 0; i < samples; i++) {
      const t = (i + 0.5) / samples;
      const x = Math.floor(xs[from] + (xs[to] - xs[from]) * t);
      const z = Math.floor(zs[from] + (zs[to] - zs[from]) * t);
      const tall = 2 * Math.min(t / peak, (1 - t) / (1 - peak));
      if (x >= 0 && x < width && z >= 0 && z < height) walls[z * width + x] += (area * tall) / samples / pixelSize;
    }
  };
  const addFloor = (xs: number[], zs: number[], c: Float64Array): void => {
    const whole = (xs[1] - xs[0]) * (zs[2] - zs[0]) - (xs[2] - xs[0]) * (zs[1] - zs[0]);
    const [left, right] = [Math.max(Math.round(Math.min(...xs)), 0), Math.min(Math.max(...xs), width)];
    const [top, bottom] = [Math.max(Math.round(Math.min(...zs)), 0), Math.min(Math.max(...zs), height)];
    for (let z = top + 0.5; z < bottom; z++) {
      for (let x = left + 0.5; x < right; x++) {
        const u = ((x - xs[0]) * (zs[2] - zs[0]) - (xs[2] - xs[0]) * (z - zs[0])) / whole;
        const v = ((xs[1] - xs[0]) * (z - zs[0]) - (x - xs[0]) * (zs[1] - zs[0])) / whole;
        const at = (z - 0.5) * width + x - 0.5;
        if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9)
          tops[at] = Math.max(tops[at], c[1] + u * (c[4] - c[1]) + v * (c[7] - c[1]));
      }
    }
  };
  await forEachTriangle(graph, (c) => {
    const xs = [(c[0] - corner[0]) / pixelSize, (c[3] - corner[0]) / pixelSize, (c[6] - corner[0]) / pixelSize];
    const zs = [(c[2] - corner[1]) / pixelSize, (c[5] - corner[1]) / pixelSize, (c[8] - corner[1]) / pixelSize];
    const { area, plan } = triangleAreas(c);
    if (Math.abs(plan) < area * 0.2) addWall(xs, zs, area);
    else if (area > 0) addFloor(xs, zs, c);
  });

  const rise = max[1] - min[1] || 1;
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < walls.length; pixel++) {
    const wall = Math.sqrt(Math.min(walls[pixel] / Math.min(FULL_WALL * metre, 2 * rise), 1));
    const raised = clamp((tops[pixel] - min[1]) / rise, 0, 1);
    for (let channel = 0; channel < 3; channel++) {
      const ground =
        tops[pixel] === -Infinity ? NOTHING[channel] : LOW[channel] + (HIGH[channel] - LOW[channel]) * raised;
      data[pixel * 4 + channel] = ground + (WALL[channel] - ground) * wall;
    }
  }
  return { image: { width, height, data }, corner, pixelSize };
}

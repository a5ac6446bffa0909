import { type Bounds, boundsCorners, emptyBounds, includePoint, isEmptyBounds } from '../../../math/bounds.ts';
import { frustumCorners } from '../../../math/frustum.ts';
import { add, type Basis, distance, dot, scaled, subtract, type Vec3 } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import type { Light } from '../../../scene/schema.ts';
import type { Framing, ShadowScene } from '../../plan.ts';
import { lightBasis, MIN_SPAN, type PlacedView } from './fit.ts';
import { activeFilter, cascadeReach, clampsDepth } from './generator.ts';

/** A stabilised cascade's radius is rounded up to this many metres. */
const RADIUS_STEP = 1 / 16;
/** The least depth of a clamped cascade, in metres. */
const MIN_CLAMPED_DEPTH = 1;

/** `CascadedShadowGenerator`: practical splits (Zhang and others), each in a tight box or a sphere, snapped to texels. */
export function fitCascades(
  scene: ShadowScene,
  light: Light,
  mapSize: number,
  { aspect, casters }: Pick<Framing, 'aspect' | 'casters'>,
): PlacedView[] {
  const { numCascades, lambda, cascadeBlendPercentage, stabilizeCascades } = light.shadows.babylon.cascaded;
  const camera = cameraFrustum(scene.camera, aspect);
  const reach = cascadeReach(scene, light);
  const split = (share: number): number =>
    lambda * camera.near * (reach / camera.near) ** share +
    (1 - lambda) * (camera.near + (reach - camera.near) * share);
  const basis = lightBasis(light.direction);

  return Array.from({ length: numCascades }, (_, index) => {
    const [from, to] = [split(index / numCascades), split((index + 1) / numCascades)];
    const corners = frustumCorners({ ...camera, near: from, far: to });
    const middle = scaled(corners.reduce(add), 1 / corners.length);
    const { min, max } = stabilizeCascades ? sphereBox(corners, middle) : extents(corners, middle, basis);
    const eye = add(middle, scaled(basis.forward, min[2]));
    const [halfWidth, halfHeight] = [0, 1].map((axis) => (max[axis] - min[axis]) / 2);
    /** Moves the middle so that the world's origin falls on a texel's corner, stabilised or not. */
    const snapped = (axis: Vec3, centre: number, half: number): number => {
      const [origin, texel] = [-dot(eye, axis), (2 * half) / mapSize];
      return origin - Math.round((origin - centre) / texel) * texel;
    };
    const casterBox = isEmptyBounds(casters) ? casters : extents(boundsCorners(casters), eye, basis);
    const blend = index + 1 < numCascades ? cascadeBlendPercentage : 0;
    return {
      ...basis,
      ...{ label: `Cascade ${index + 1}`, eye, perspective: false, halfWidth, halfHeight },
      slice: { from, fadeFrom: to - blend * (to - from), to },
      centre: [
        snapped(basis.right, (min[0] + max[0]) / 2, halfWidth),
        snapped(basis.up, (min[1] + max[1]) / 2, halfHeight),
      ],
      ...depthRange(light, max[2] - min[2], casterBox.min[2], casterBox.max[2]),
    };
  });
}

/** The slice spans 0 to `depth`, and the casters `first` to `last`. */
function depthRange(
  light: Light,
  depth: number,
  first: number,
  last: number,
): Pick<PlacedView, 'near' | 'far' | 'clampedAt'> {
  if (first > depth) return { near: 0, far: depth };
  const far = activeFilter(light) === 'FILTER_PCSS' ? depth : Math.min(depth, last);
  if (!clampsDepth(light)) return { near: Math.min(first, 0), far: Math.max(far, Math.min(first, 0) + MIN_SPAN) };
  // Our map starts before every caster, wherever normalBias moves it, and the lookup does the clamping.
  const clampedAt = Math.max(first, 0);
  const near = Math.min(first - Math.abs(light.shadows.babylon.normalBias) - depth / 1000, clampedAt);
  return { near, clampedAt, far: Math.max(far, clampedAt + MIN_CLAMPED_DEPTH) };
}

function extents(points: Vec3[], origin: Vec3, { right, up, forward }: Basis): Bounds {
  const bounds = emptyBounds();
  for (const point of points) {
    const offset = subtract(point, origin);
    includePoint(bounds, [dot(offset, right), dot(offset, up), dot(offset, forward)]);
  }
  return bounds;
}

function sphereBox(points: Vec3[], centre: Vec3): Bounds {
  const radius = Math.ceil(Math.max(...points.map((point) => distance(point, centre))) / RADIUS_STEP) * RADIUS_STEP;
  return { min: [-radius, -radius, -radius], max: [radius, radius, radius] };
}

import { type Bounds, boundsCorners, emptyBounds, includePoint, isEmptyBounds } from '../../../math/bounds.ts';
import { type Frustum, frustumCorners } from '../../../math/frustum.ts';
import { add, type Basis, distance, dot, scaled, type Vec3 } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import type { Light } from '../../../scene/schema.ts';
import type { FittedView, Framing, ShadowScene, ViewPlace } from '../../plan.ts';
import { ANYWHERE } from '../../plan.ts';
import { mapBasis } from './fitLocal.ts';
import { exactSide } from './layout.ts';
import type { PlayCanvasShadow } from './settings.ts';

/** A square column along the light, by its middle along the light's right and up. */
interface Column {
  x: number;
  y: number;
  half: number;
}

/** Metres from the eye to the near plane, and the room left before and behind what a view holds. */
const NEAR = 0.01;
const DEPTH_PADDING = 0.1;

/** The camera depth at which each cascade ends: the practical split scheme (Zhang and others, 2006). */
function cascadeEnds({ near, far }: Frustum, shadow: PlayCanvasShadow): number[] {
  const { numCascades, cascadeDistribution, shadowDistance } = shadow;
  const last = Math.min(far, shadowDistance);
  return Array.from({ length: numCascades }, (_, i) => {
    if (i + 1 === numCascades) return last;
    const share = (i + 1) / numCascades;
    const [even, logarithmic] = [near + (last - near) * share, near * (last / near) ** share];
    return even + (logarithmic - even) * cascadeDistribution;
  });
}

/** Each cascade's slice of the camera's view, and a sphere about it, centred on the mean of its corners. */
export function cascadeSpheres(
  camera: Frustum,
  shadow: PlayCanvasShadow,
): { from: number; to: number; centre: Vec3; radius: number }[] {
  return cascadeEnds(camera, shadow).map((to, index, ends) => {
    const from = ends[index - 1] ?? camera.near;
    const corners = frustumCorners({ ...camera, near: from, far: to });
    const centre = scaled(corners.reduce(add), 1 / corners.length);
    return { from, to, centre, radius: Math.max(...corners.map((corner) => distance(corner, centre))) };
  });
}

/** A directional light's cascades, or its one view of `shadowBounds`. `filterReach` is in texels. */
export function fitDirectional(
  scene: ShadowScene,
  light: Light,
  places: ViewPlace[],
  framing: Framing,
  filterReach: number,
): FittedView[] {
  const shadow = light.shadows.playcanvas;
  const basis = mapBasis(light);
  const side = exactSide(places[0]);
  const viewOf = ({ x, y, half }: Column, [first, last]: number[]): Omit<FittedView, 'label' | 'slice'> => ({
    ...basis,
    eye: add(add(scaled(basis.right, x), scaled(basis.up, y)), scaled(basis.forward, first - DEPTH_PADDING)),
    ...{ perspective: false, halfWidth: half, halfHeight: half, near: NEAR, far: last - first + 2 * DEPTH_PADDING },
    reach: filterReach + 1 + (shadow.normalOffsetBias * side) / (2 * half),
  });

  if (shadow.shadowBounds.enabled) {
    const { column, depths } = fitBounds(shadow.shadowBounds, basis, side, framing);
    return [{ ...viewOf(column, depths), label: 'Bounds', slice: null }];
  }

  const camera = cameraFrustum(scene.camera, framing.aspect);
  const mapSide = places.length > 1 ? 2 * side : side;
  return cascadeSpheres(camera, shadow).map(({ from, to, centre, radius: half }, index) => {
    const step = (4 * half) / mapSide;
    const [x, y] = [basis.right, basis.up].map((axis) => Math.ceil(dot(centre, axis) / step) * step);
    const column = { x, y, half };

    const casters = emptyBounds();
    forEachCaster(framing, basis, column, (boxes, at) => {
      includePoint(casters, boxes, at);
      includePoint(casters, boxes, at + 3);
    });
    const middle = dot(centre, basis.forward);
    const view = viewOf(column, isEmptyBounds(casters) ? [middle - half, middle + half] : span(casters, basis.forward));
    return {
      ...view,
      label: `Cascade ${index + 1}`,
      slice: { from, fadeFrom: to * (1 - shadow.cascadeBlend), to },
      // Under an orthographic camera, one cascade serves every depth, and lookups run off it into the others.
      reach: camera.perspective ? view.reach + 2 : ANYWHERE,
    };
  });
}

const extentAlong = (halfExtents: Vec3, axis: Vec3): number => dot(halfExtents, axis.map(Math.abs) as Vec3);

/** Half the side of the square that holds a box, as the light sees it. */
export function boundsHalfWidth(halfExtents: Vec3, { right, up }: Basis): number {
  return Math.max(extentAlong(halfExtents, right), extentAlong(halfExtents, up), 1e-4);
}

/** The column is a texel wider than the box, which leaves room to snap it. It starts at the first caster. */
function fitBounds(
  { center, halfExtents }: PlayCanvasShadow['shadowBounds'],
  basis: Basis,
  side: number,
  framing: Framing,
): { column: Column; depths: number[] } {
  const half = (boundsHalfWidth(halfExtents, basis) * side) / (side - 1);
  const texel = (2 * half) / side;
  const [x, y] = [basis.right, basis.up].map((axis) => Math.round(dot(center, axis) / texel) * texel);
  const depths = [-1, 1].map((sign) => dot(center, basis.forward) + sign * extentAlong(halfExtents, basis.forward));
  forEachCaster(framing, basis, { x, y, half }, (boxes, at) => {
    depths[0] = Math.min(depths[0], lowestAlong(boxes, at, basis.forward));
  });
  return { column: { x, y, half }, depths };
}

function span(bounds: Bounds, axis: Vec3): number[] {
  const along = boundsCorners(bounds).map((corner) => dot(corner, axis));
  return [Math.min(...along), Math.max(...along)];
}

/** The least of a packed box's corners along an axis. */
function lowestAlong(boxes: Float64Array, at: number, [x, y, z]: Vec3): number {
  return x * boxes[at + (x < 0 ? 3 : 0)] + y * boxes[at + (y < 0 ? 4 : 1)] + z * boxes[at + (z < 0 ? 5 : 2)];
}

/** Visits the casters whose boxes reach into the column. `at` is where each starts in the graph's packed boxes. */
function forEachCaster(
  { graph, entities }: Framing,
  { right, up }: Basis,
  { x, y, half }: Column,
  visit: (boxes: Float64Array, at: number) => void,
): void {
  const { boxes, meshes, shown } = graph;
  const [left, down] = [scaled(right, -1), scaled(up, -1)];
  for (let index = 0; index < entities.length; index++) {
    const at = index * 6;
    if (
      entities[index].castShadows &&
      meshes[index] &&
      shown[index] &&
      lowestAlong(boxes, at, right) < half + x &&
      lowestAlong(boxes, at, left) < half - x &&
      lowestAlong(boxes, at, up) < half + y &&
      lowestAlong(boxes, at, down) < half - y
    )
      visit(boxes, at);
  }
}

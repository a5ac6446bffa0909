import type { Bounds } from '../math/bounds.ts';
import { boundsCorners, distanceToBounds, emptyBounds, includePoint, isEmptyBounds } from '../math/bounds.ts';
import type { Basis, Vec3 } from '../math/vectors.ts';
import { distance, dot, subtract } from '../math/vectors.ts';
import { SceneGraph } from '../scene/graph.ts';
import { poseScene } from '../scene/pose.ts';
import type { Light, Scene } from '../scene/schema.ts';
import { DEFAULT_ASPECT } from './plan.ts';
import type { BoxSide } from './rules/shadowRules.ts';

/** What one light's shadows must cover. */
export interface Coverage {
  /** Points whose convex hull holds the receivers. There is at least one. */
  receivers: Vec3[];
  /** A box for each caster. */
  casters: Bounds[];
  /** The picture's width over its height. */
  aspect: number;
}

/** Metres from an eye, along its right, up and forward. */
export type CoverBox = Record<BoxSide, number>;

/** Each side stands this share of the box's size clear of what it holds, which leaves room for filters and biases. */
const MARGIN = 0.02;

/** The coverage of a whole scene. */
export function sceneCoverage(scene: Scene, aspect = DEFAULT_ASPECT): Coverage {
  const graph = new SceneGraph(scene);
  const receivers = graph.meshBounds(undefined, (entity) => entity.receiveShadows);
  return {
    aspect,
    receivers: isEmptyBounds(receivers) ? [poseScene(scene).camera.target] : boundsCorners(receivers),
    casters: scene.entities.flatMap((entity, i) =>
      entity.castShadows && graph.meshes[i] && graph.shown[i] ? [graph.worldBounds(i)] : [],
    ),
  };
}

/**
 * The smallest orthographic box that holds every shadow on the receivers: across, where receivers and casters overlap
 * as the light sees them; in depth, from the first of those casters to the last receiver. `near` may be behind the eye.
 */
export function coverBox(eye: Vec3, basis: Basis, coverage: Coverage): CoverBox {
  const extent = (points: Vec3[]): Bounds => {
    const bounds = emptyBounds();
    for (const point of points) {
      const offset = subtract(point, eye);
      includePoint(bounds, [dot(offset, basis.right), dot(offset, basis.up), dot(offset, basis.forward)]);
    }
    return bounds;
  };
  const receivers = extent(coverage.receivers);
  const casters = emptyBounds();
  for (const caster of coverage.casters) {
    const { min, max } = extent(boundsCorners(caster));
    const beside = [0, 1].some((axis) => max[axis] < receivers.min[axis] || min[axis] > receivers.max[axis]);
    if (!beside && min[2] <= receivers.max[2]) for (const corner of [min, max]) includePoint(casters, corner);
  }
  const { min, max } = isEmptyBounds(casters) ? receivers : casters;
  const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
    withMargin(Math.max(min[axis], receivers.min[axis]), Math.min(max[axis], receivers.max[axis])),
  );
  const [near, far] = withMargin(Math.min(min[2], receivers.min[2]), receivers.max[2]);
  return { left, right, bottom, top, near, far };
}

/**
 * The planes of a spot or point light. A caster's box may hold the light, as a room's does, and then says nothing of
 * how near its surfaces are: the near plane stands at a thousandth of the far one.
 */
export function coverPlanes({ position, range }: Light, coverage: Coverage): { near: number; far: number } {
  const furthest = coverage.receivers.reduce((most, point) => Math.max(most, distance(point, position)), 0);
  const far = Math.min(range, Math.max(furthest * (1 + MARGIN), range / 100));
  const nearest = coverage.casters.reduce((least, box) => Math.min(least, distanceToBounds(box, position)), far);
  // The corner of a cube face's near plane is √3 times as far away as its middle.
  return { near: roundDown(Math.max(nearest / 2, far / 1000)), far: Math.min(range, roundUp(far)) };
}

function withMargin(low: number, high: number): [number, number] {
  const margin = Math.max((high - low) * MARGIN, 1e-3);
  const step = stepFor(high - low + 2 * margin);
  return [toStep(low - margin, step, Math.floor), toStep(high + margin, step, Math.ceil)];
}

/** A power of ten that keeps two or three figures of a length, so that settings read as a person would write them. */
const stepFor = (length: number): number => 10 ** Math.floor(Math.log10(length / 30));
const toStep = (value: number, step: number, round: (steps: number) => number): number =>
  Number((round(value / step) * step).toPrecision(12)) + 0;
const roundDown = (length: number): number => toStep(length, stepFor(length), Math.floor);
const roundUp = (length: number): number => toStep(length, stepFor(length), Math.ceil);

import { type Bounds, emptyBounds, expandBounds, includePoint, isEmptyBounds } from '../../math/bounds.ts';
import { distance, type Mat4, type Vec3 } from '../../math/vectors.ts';
import { SceneGraph } from '../../scene/graph.ts';
import { type PosedScene, poseScene } from '../../scene/pose.ts';
import type { Scene } from '../../scene/schema.ts';
import { fromMetres } from '../../scene/units.ts';
import { shareThread } from '../shareThread.ts';
import { LevelRays } from './levelRays.ts';

/** A scene as a place to walk in. */
export interface Level {
  scene: PosedScene;
  graph: SceneGraph;
  rays: LevelRays;
  /** One metre, in the scene's unit. */
  metre: number;
  /** Where there are shadows to look at. It leaves out the empty reaches of a ground plane. */
  bounds: Bounds;
}

/** In metres: how far the level reaches past its outermost caster or lamp. */
const MARGIN = 4;
/** How many corners are visited between two chances to yield. */
const SLICE_CORNERS = 30_000;

export async function surveyLevel(stored: Scene, signal?: AbortSignal): Promise<Level> {
  const scene = poseScene(stored);
  const graph = new SceneGraph(scene);
  const metre = fromMetres(1, scene.settings);
  const whole = graph.meshBounds();
  const busy = await boundsLessGround(graph, distance(whole.min, whole.max));
  for (const { type, enabled, position } of scene.lights)
    if (enabled && type !== 'directional') includePoint(busy, position);
  const wide = isEmptyBounds(busy) ? whole : expandBounds(busy, MARGIN * metre);
  const within = (corner: Vec3, end: Vec3): Vec3 =>
    corner.map((value, axis) =>
      axis === 1 ? end[1] : Math.min(Math.max(value, whole.min[axis]), whole.max[axis]),
    ) as Vec3;
  const bounds = isEmptyBounds(whole) ? whole : { min: within(wide.min, whole.min), max: within(wide.max, whole.max) };
  return { scene, graph, rays: await LevelRays.of(graph, signal), metre, bounds };
}

/** The box about the casters, less the ground: a mesh or a triangle that is level, and a good part of the whole in size. */
async function boundsLessGround(graph: SceneGraph, wholeSize: number): Promise<Bounds> {
  const isGround = ({ min, max }: Bounds, slope: number): boolean => {
    const size = distance(min, max);
    return size > wholeSize / 5 && max[1] - min[1] < size * slope;
  };
  const busy = emptyBounds();
  const counts = (index: number): boolean =>
    graph.entities[index].castShadows && !isGround(graph.worldBounds(index), 0.001);
  const box = emptyBounds();
  await forEachTriangle(
    graph,
    (c) => {
      let widens = false;
      for (let axis = 0; axis < 3; axis++) {
        box.min[axis] = Math.min(c[axis], c[3 + axis], c[6 + axis]);
        box.max[axis] = Math.max(c[axis], c[3 + axis], c[6 + axis]);
        widens ||= box.min[axis] < busy.min[axis] || box.max[axis] > busy.max[axis];
      }
      if (widens && !isGround(box, 0.03)) for (const corner of [box.min, box.max]) includePoint(busy, corner);
    },
    counts,
  );
  return busy;
}

/** Calls `visit` with the corners of every triangle that is shown, in the world, as nine numbers that it must not keep. */
export async function forEachTriangle(
  graph: SceneGraph,
  visit: (corners: Float64Array) => void,
  counts = (_entity: number): boolean => true,
): Promise<void> {
  for (const [index, mesh] of graph.meshes.entries()) {
    if (!mesh || !graph.shown[index] || !counts(index)) continue;
    for (let first = 0; first < mesh.indices.length; first += SLICE_CORNERS) {
      visitTriangles(
        mesh.positions,
        mesh.indices.subarray(first, first + SLICE_CORNERS),
        graph.worldMatrix(index),
        visit,
      );
      await shareThread();
    }
  }
}

function visitTriangles(
  positions: Float32Array,
  indices: Uint32Array,
  m: Mat4,
  visit: (corners: Float64Array) => void,
): void {
  const corners = new Float64Array(9);
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const at = indices[first + corner] * 3;
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      corners[corner * 3] = m[0] * x + m[4] * y + m[8] * z + m[12];
      corners[corner * 3 + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
      corners[corner * 3 + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
    }
    visit(corners);
  }
}

/** A triangle's area, and the signed area of its outline from above. */
export function triangleAreas(c: Float64Array): { area: number; plan: number } {
  const ax = c[3] - c[0];
  const ay = c[4] - c[1];
  const az = c[5] - c[2];
  const bx = c[6] - c[0];
  const by = c[7] - c[1];
  const bz = c[8] - c[2];
  const plan = (az * bx - ax * bz) / 2;
  return { area: Math.sqrt((ay * bz - az * by) ** 2 / 4 + plan ** 2 + (ax * by - ay * bx) ** 2 / 4), plan };
}

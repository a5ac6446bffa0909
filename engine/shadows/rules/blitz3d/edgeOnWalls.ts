import { boundsCentre, boundsCorners, distanceToBounds, emptyBounds, includePoint } from '../../../math/bounds.ts';
import type { Frustum } from '../../../math/frustum.ts';
import { extentAlong } from '../../../math/polygons.ts';
import {
  add,
  cross,
  dot,
  normalized,
  scaled,
  subtract,
  transformPoint,
  transformVector,
  type Vec3,
} from '../../../math/vectors.ts';
import type { SceneGraph } from '../../../scene/graph.ts';
import type { EdgeOnWall } from '../../plan.ts';
import { AXES, frustumSpaces } from './cascadeFocus.ts';
import { flatFaces } from './flatFaces.ts';

/** As many as a source's record has room for. */
export const MAX_EDGE_ON_WALLS = 11;
/** A face that is narrower than this in a map, in texels, cannot be found there. */
export const EDGE_ON_TEXELS = 1.5;
/** The sine of the angle between a face and the light, above which only a tiny face is that narrow. */
const MAX_TILT = 0.05;
/** These bound a frame's work. A larger scene or mesh is not searched, and among more faces than this the few would not show. */
const MAX_ENTITIES = 500;
const MAX_GRAZED_FACES = 256;
const MAX_TRIANGLES = 100_000;
/** The foot of a face that looks away from the camera shows only if the face is a two-sided sheet. */
const AVERTED_WEIGHT = 0.01;

/** The casters' flat faces that a directional light meets nearly edge-on. */
export function grazedFaces(graph: SceneGraph, direction: Vec3): EdgeOnWall[] {
  if (graph.entities.length > MAX_ENTITIES) return [];
  const grazed: EdgeOnWall[] = [];
  for (const [index, mesh] of graph.meshes.entries()) {
    const casts = mesh && graph.entities[index].castShadows && graph.shown[index];
    if (!casts || mesh.rest || mesh.indices.length > 3 * MAX_TRIANGLES || flatFaces(mesh).length === 0) continue;
    const matrix = graph.worldMatrix(index);
    const [x, y, z] = AXES.map((axis) => transformVector(matrix, axis));
    const side = dot(x, cross(y, z)) < 0 ? -1 : 1;
    const cofactors = [cross(y, z), cross(z, x), cross(x, y)];
    const localDirection = cofactors.map((column) => dot(column, direction)) as Vec3;
    const stretches = cofactors.map((column) => Math.hypot(...column));
    const mostAlong = MAX_TILT * Math.max(...stretches);
    for (const face of flatFaces(mesh)) {
      if (Math.abs(dot(face.normal, localDirection)) > mostAlong) continue;
      const across = cofactors.map((column, axis) => scaled(column, side * face.normal[axis])).reduce(add);
      const normal = normalized(across, direction);
      if (Math.abs(dot(normal, direction)) > MAX_TILT) continue;
      const bounds = emptyBounds();
      for (const corner of boundsCorners(face.bounds)) includePoint(bounds, transformPoint(matrix, corner));
      grazed.push({ normal, bounds });
    }
    if (grazed.length > MAX_GRAZED_FACES) return [];
  }
  return grazed;
}

/** Of `faces`, the longest on screen that are too narrow for the map. `texelAt` gives its texel at a depth from the camera. */
export function edgeOnWalls(
  faces: EdgeOnWall[],
  direction: Vec3,
  camera: Frustum,
  texelAt: (depth: number) => number,
): EdgeOnWall[] {
  const view = frustumSpaces(camera);
  const prominence = (face: EdgeOnWall): number => {
    const corners = boundsCorners(face.bounds);
    if (view.some(({ normal, offset }) => extentAlong(normal, corners)[1] < offset)) return 0;
    const farthest = extentAlong(camera.forward, corners)[1] - dot(camera.eye, camera.forward);
    if (widthInMap(face, direction) > EDGE_ON_TEXELS * texelAt(farthest)) return 0;
    const seen = dot(face.normal, subtract(camera.eye, boundsCentre(face.bounds))) > 0;
    const [start, end] = extentAlong(cross(face.normal, direction), corners);
    return ((seen ? 1 : AVERTED_WEIGHT) * (end - start)) / (end - start + distanceToBounds(face.bounds, camera.eye));
  };
  return faces
    .map((face) => ({ face, score: prominence(face) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_EDGE_ON_WALLS)
    .map(({ face }) => face);
}

/** How far a ray runs beside the face, times its tilt. The face's box limits that run only on the axes in its plane. */
function widthInMap({ normal, bounds }: EdgeOnWall, direction: Vec3): number {
  const runs = subtract(bounds.max, bounds.min).map(
    (size, axis) => (Math.abs(normal[axis]) > 0.9 ? Infinity : size) / Math.max(Math.abs(direction[axis]), 1e-9),
  );
  return Math.min(...runs) * Math.abs(dot(normal, direction));
}

/**
 * A wall that the light meets edge-on is a line in the map, where it cannot be told from the edge of a roof. So the
 * record lists such walls, and a lookup at the foot of one steps back until its filter is clear of it.
 */
export const EDGE_ON_WALLS_WGSL = /* wgsl */ `
// In texels. The 5 × 5 kernel ends here.
const WALL_CLEARANCE = 3.0;

fn clearOfWalls(source: u32, layer: u32, receiver: Receiver) -> vec3f {
  let record = &b0_space5.sources[source];
  let texel = (*record).layers[layer].texelSize;
  let direction = (*record).layers[0].forward;
  let seen = receiver.position + receiver.toEye * (CONTACT_VIEW_BIAS * texel);
  var position = receiver.position;
  for (var i = 0u; i < (*record).wallCount; i++) {
    // Chromium's compiler orders its loads of whole structs at random, and the driver's cache of shaders would then miss.
    let wall = &(*record).walls[i];
    let normal = normalize(vec3f((*wall).normalX, (*wall).normalY, 1.0 - abs((*wall).normalX) - abs((*wall).normalY)));
    let before = dot(seen - (*wall).middle, normal);
    let beside = all(abs(seen - normal * before - (*wall).middle) <= (*wall).halfSize + texel);
    let runs = select(2.0 * (*wall).halfSize, vec3f(1e20), abs(normal) > vec3f(0.9)) / max(abs(direction), vec3f(1e-9));
    let width = min(runs.x, min(runs.y, runs.z)) * abs(dot(normal, direction));
    let away = select(-normal, normal, before > 0.0);
    let overlap = WALL_CLEARANCE * texel - dot(position - (*wall).middle, away);
    let rise = dot(away, receiver.faceNormal);
    if (beside && overlap > 0.0 && width <= ${EDGE_ON_TEXELS} * texel && abs(rise) < 0.7) {
      position += (away - receiver.faceNormal * rise) * (overlap / (1.0 - rise * rise));
    }
  }
  return position;
}
`;

import { type Bounds, boundsCentre, distanceToBounds, emptyBounds, includePoint } from '../../../math/bounds.ts';
import { cross, distance, dot, normalized, subtract, type Vec3 } from '../../../math/vectors.ts';
import type { Mesh } from '../../../scene/mesh.ts';

/** A run of a mesh's triangles that lie in one plane, such as a quad. That plane passes through the middle of its box. */
export interface FlatFace {
  normal: Vec3;
  bounds: Bounds;
  area: number;
}

const MAX_FACES = 128;
/** A point is in a plane if it is within this share of the face's size. */
const FLATNESS = 1e-4;

/** A facet of a smoothly shaded surface counts only if it is this share of the mesh, as on a column and not on a ball. */
const MIN_FACET_SHARE = 0.01;

const known = new WeakMap<Mesh, FlatFace[]>();

/** A mesh's largest flat faces, in its own space. */
export function flatFaces(mesh: Mesh): FlatFace[] {
  const faces = known.get(mesh) ?? findFaces(mesh);
  known.set(mesh, faces);
  return faces;
}

function findFaces({ positions, normals, indices }: Mesh): FlatFace[] {
  const vertex = (at: number, values = positions): Vec3 => {
    const first = indices[at] * 3;
    return [values[first], values[first + 1], values[first + 2]];
  };
  const faces: (FlatFace & { corner: Vec3; smooth: boolean })[] = [];
  let total = 0;
  const counts = ({ smooth, area }: (typeof faces)[number]): boolean => !smooth || area > MIN_FACET_SHARE * total;
  const holds = ({ normal, corner, area }: (typeof faces)[number], point: Vec3): boolean =>
    Math.abs(dot(normal, subtract(point, corner))) <= FLATNESS * Math.sqrt(area);

  for (let at = 0; at < indices.length; at += 3) {
    const corners = [vertex(at), vertex(at + 1), vertex(at + 2)];
    const across = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    const area = distance(across, [0, 0, 0]) / 2;
    if (area === 0) continue;
    let face = faces[faces.length - 1];
    const continues =
      face &&
      dot(face.normal, across) > 0 &&
      corners.every((corner) => holds(face, corner)) &&
      corners.some((corner) => distanceToBounds(face.bounds, corner) === 0);
    if (!continues) {
      // The total only grows, so a facet that is too small now need not be kept.
      if (face && !counts(face)) faces.pop();
      const normal = normalized(across);
      const smooth = dot(normal, vertex(at, normals)) < 0.9999;
      face = { normal, smooth, corner: corners[0], bounds: emptyBounds(), area: 0 };
      faces.push(face);
    }
    face.area += area;
    total += area;
    for (const corner of corners) includePoint(face.bounds, corner);
  }
  return faces
    .filter((face) => counts(face) && holds(face, boundsCentre(face.bounds)))
    .sort((a, b) => b.area - a.area)
    .slice(0, MAX_FACES);
}

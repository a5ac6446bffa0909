import { dot, type Vec3 } from '../math/vectors.ts';

/** Hides every point whose dot product with `normal` is above `offset`. */
export interface CutawayPlane {
  normal: Vec3;
  offset: number;
}

/** Aids for finding one's way in a level. They change the camera's view alone: no map, no plan and no point's verdict. */
export interface ViewAids {
  /** Adds an unshadowed fill light from the eye to the lit view. */
  headlight?: boolean;
  /** What it hides still casts. Probe and Truth see the surfaces that it uncovers. */
  cutaway?: CutawayPlane;
  /** Draws the triangles' edges over the surfaces. */
  wireframe?: boolean;
}

export const hasAids = ({ headlight, cutaway, wireframe }: ViewAids = {}): boolean =>
  !!(headlight || cutaway || wireframe);

/** The plane for positions relative to `origin`, as the shaders take it. All zeros hides nothing. */
export function packCutaway(plane: CutawayPlane | undefined, origin: Vec3): number[] {
  return plane ? [...plane.normal, dot(plane.normal, origin) - plane.offset] : [0, 0, 0, 0];
}

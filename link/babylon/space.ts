// A left-handed scene is mirrored in X, which undoes what Babylon.js's glTF loader does. Each node's own space is
// mirrored too or left alone, whichever keeps its triangles counter-clockwise, so a glTF model has its file's numbers.
import type { Material, Mesh, Scene, Vector3 } from './types.ts';

export const COUNTER_CLOCKWISE = 1;

/** −1 if the scene's space is mirrored, and otherwise 1. */
export const worldSign = (scene: Scene): number => (scene.useRightHandedSystem ? 1 : -1);

export const signed = ({ x, y, z }: Pick<Vector3, 'x' | 'y' | 'z'>, sign: number): number[] => [sign * x + 0, y, z];

/** Copies the matrix that starts at `at`, with X times `outer` in the space it leads to, and `inner` in its own. */
export function convertMatrix<Target extends number[] | Float32Array | Float64Array>(
  to: Target,
  from: ArrayLike<number>,
  outer: number,
  inner: number,
  at = 0,
): Target {
  for (let i = 0; i < 16; i++) to[at + i] = from[at + i] * (i % 4 === 0 ? outer : 1) * (i < 4 ? inner : 1) + 0;
  return to;
}

/** The winding of the front faces on screen. In older releases the mesh overrides the material. */
export function windingOf(mesh: Mesh, material: Material | null): number {
  const [first, second] =
    mesh.sideOrientation === undefined
      ? [mesh.overrideMaterialSideOrientation, material?.sideOrientation]
      : [material?.sideOrientation, mesh.sideOrientation];
  return first ?? second ?? COUNTER_CLOCKWISE;
}

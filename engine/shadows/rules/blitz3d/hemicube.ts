import type { Frustum } from '../../../math/frustum.ts';
import type { Rect } from '../../../math/rect.ts';
import { type Basis, scaled } from '../../../math/vectors.ts';
import type { Light, Settings } from '../../../scene/schema.ts';

// A hemicube (Cohen and Greenberg, 1985) in a spot light's one layer: a whole face along the axis, and four half faces about it.

export const HEMICUBE_FACES = 5;
/** Faces of half the layer's width have the smaller texels once the cone's tangent is past 2, at 63.4°. */
const MAX_SINGLE_VIEW_ANGLE = 65;

export const usesHemicube = ({ spotHemicube }: Settings, { type, outerAngle }: Light): boolean =>
  spotHemicube && type === 'spot' && outerAngle > MAX_SINGLE_VIEW_ANGLE;

/** The front face is the layer's top left quarter, and the sides fill its right half. `faceTile` in the WGSL agrees. */
export function hemicubeViewports(resolution: number): Rect[] {
  const width = resolution / 2;
  const sides = [0, 1, 2, 3].map((side) => ({ x: width, y: (side * width) / 2, width, height: width / 2 }));
  return [{ x: 0, y: 0, width, height: width }, ...sides];
}

export type HemicubeFace = Basis & Pick<Frustum, 'halfWidth' | 'halfHeight' | 'centre'> & { label: string };

/** Each side is the upper half of a cube face whose up is the light's axis. */
export function hemicubeFaces(spot: Basis, halfWidth: number): HemicubeFace[] {
  const [left, down] = [scaled(spot.right, -1), scaled(spot.up, -1)];
  const half = { up: spot.forward, halfWidth, halfHeight: halfWidth / 2 };
  const sides = [
    { label: 'Right', forward: spot.right, right: spot.up },
    { label: 'Left', forward: left, right: down },
    { label: 'Top', forward: spot.up, right: left },
    { label: 'Bottom', forward: down, right: spot.right },
  ];
  return [
    { label: 'Front', ...spot, halfWidth, halfHeight: halfWidth },
    ...sides.map((side): HemicubeFace => ({ ...side, ...half, centre: [0, halfWidth / 2] })),
  ];
}

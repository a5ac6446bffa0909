import { type Basis, cross, lookBasis, RADIANS, rolled, type Vec3 } from '../../../math/vectors.ts';
import type { Light } from '../../../scene/schema.ts';
import type { FittedView, ViewPlace } from '../../plan.ts';
import { exactSide } from './layout.ts';

/** At 90° from the axis, no frustum holds the cone. */
export const MAX_CONE_ANGLE = 89.9;
/** The margin about each face of an omni light, in texels. */
export const FACE_MARGIN = 3;

export const coneAngle = ({ outerAngle }: Light): number => Math.min(outerAngle, MAX_CONE_ANGLE);
export const nearPlane = ({ range }: Light): number => range / 1000;
/** The axes of a directional or spot light's map. */
export const mapBasis = ({ direction, shadows }: Light): Basis => rolled(lookBasis(direction), shadows.playcanvas.roll);

const face = (label: string, forward: Vec3, up: Vec3): Basis & { label: string } => ({
  ...{ label, forward, up },
  right: cross(forward, up),
});

/** In the order and orientation of an OpenGL cube map. */
const FACES = [
  face('+X', [1, 0, 0], [0, -1, 0]),
  face('−X', [-1, 0, 0], [0, -1, 0]),
  face('+Y', [0, 1, 0], [0, 0, 1]),
  face('−Y', [0, -1, 0], [0, 0, -1]),
  face('+Z', [0, 0, 1], [0, -1, 0]),
  face('−Z', [0, 0, -1], [0, -1, 0]),
];

/** A spot light's view, or an omni light's six. `filterReach` is in texels. */
export function fitLocal(light: Light, places: ViewPlace[], filterReach: number): FittedView[] {
  const side = exactSide(places[0]);
  const isSpot = light.type === 'spot';
  const half = isSpot ? Math.tan(coneAngle(light) * RADIANS) : 1 + (2 * FACE_MARGIN) / side;
  const near = nearPlane(light);
  // The normal offset at its largest, for each metre of depth. An omni light's is an angle, which a face's corner trebles.
  const stray = light.shadows.playcanvas.normalOffsetBias * (isSpot ? 1 / near : 3);
  const view = {
    ...{ eye: light.position, near, far: light.range, perspective: true, halfWidth: half, halfHeight: half },
    slice: null,
    // Rounding the viewport moves a lookup by up to two texels.
    reach: filterReach + 2 + (stray * side) / (2 * half),
  };
  const bases = isSpot ? [{ label: 'Spot', ...mapBasis(light) }] : FACES;
  return bases.map((basis) => ({ ...view, ...basis }));
}

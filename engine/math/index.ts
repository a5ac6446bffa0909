export { type Bounds, boundsCentre, isEmptyBounds } from './bounds.ts';
export { type Frustum, frustumCorners, frustumPoint, isMirrored } from './frustum.ts';
export { add, clamp, dot, rollOf, scaled, subtract, type Vec2, type Vec3 } from './vectors.ts';

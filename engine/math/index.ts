export { type Bounds, boundsCentre, isEmptyBounds } from './bounds.ts';
export { type Frustum, frustumCorners, frustumPoint } from './frustum.ts';
export { rollOf, type Vec2, type Vec3 } from './vectors.ts';

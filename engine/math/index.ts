export { type Bounds, boundsCentre, isEmptyBounds } from './bounds.ts';
export { type Frustum, frustumCorners, frustumPoint } from './frustum.ts';
export type { Vec2, Vec3 } from './vectors.ts';

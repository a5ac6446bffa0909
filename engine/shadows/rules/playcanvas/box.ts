import { add, scaled, subtract, type Vec3 } from '../../../math/vectors.ts';
import type { Light } from '../../../scene/schema.ts';
import type { ShadowRules } from '../shadowRules.ts';
import { changedLight } from './edits.ts';

/** Under a sun lower than this (the sine of its height), a level move would take the box too far along the light. */
const MIN_SUN_HEIGHT = 0.1;

const toMillimetres = (metres: Vec3): Vec3 => metres.map((each) => Math.round(each * 1000) / 1000 + 0) as Vec3;

/**
 * The map is a square about `shadowBounds`, which is aligned with the world. Dragging a side of that square scales the
 * box and slides it, level with the ground, so that the opposite side stays where it is.
 */
export const boxSetters: ShadowRules['boxSetters'] = (_scene, light, { right, up, forward, halfWidth }) => {
  const { enabled, center, halfExtents } = light.shadows.playcanvas.shadowBounds;
  if (!enabled) return {};
  const level = (axis: Vec3): Vec3 =>
    Math.abs(forward[1]) < MIN_SUN_HEIGHT ? axis : subtract(axis, scaled(forward, axis[1] / forward[1]));
  const setter =
    (axis: Vec3, sign: number) =>
    (metres: number): Light => {
      const shift = (metres - sign * halfWidth) / 2;
      const shadowBounds = {
        enabled,
        center: toMillimetres(add(center, scaled(level(axis), shift))),
        halfExtents: toMillimetres(scaled(halfExtents, 1 + (sign * shift) / halfWidth)),
      };
      return changedLight(light, { shadowBounds });
    };
  return { left: setter(right, -1), right: setter(right, 1), bottom: setter(up, -1), top: setter(up, 1) };
};

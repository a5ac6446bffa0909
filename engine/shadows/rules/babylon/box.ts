import type { Frustum } from '../../../math/frustum.ts';
import type { Light } from '../../../scene/schema.ts';
import type { CoverBox } from '../../coverage.ts';
import type { BoxSetters, BoxSide } from '../shadowRules.ts';
import { type Changes, changedLight, fitsPlanes, isCascaded } from './generator.ts';

export const SIDE_SETTINGS = {
  left: 'orthoLeft',
  right: 'orthoRight',
  bottom: 'orthoBottom',
  top: 'orthoTop',
  near: 'shadowMinZ',
  far: 'shadowMaxZ',
} as const;

/** The settings that give a directional light exactly this box. */
export const boxSettings = ({ left, right, bottom, top, near, far }: CoverBox): Changes => ({
  ...{ shadowFrustumSize: 0, shadowOrthoScale: 0, autoUpdateExtends: false, autoCalcShadowZBounds: false },
  ...{ orthoLeft: left, orthoRight: right, orthoBottom: bottom, orthoTop: top, shadowMinZ: near, shadowMaxZ: far },
});

/** A directional light's box with Y up, from its view, which is upside down. */
export function boxOf({ centre: [x, y] = [0, 0], halfWidth, halfHeight, near, far }: Frustum): CoverBox {
  return { left: x - halfWidth, right: x + halfWidth, bottom: -y - halfHeight, top: halfHeight - y, near, far };
}

/** The fewest settings that move some sides of a box and leave the others where they are. */
export function movedSides(light: Light, box: CoverBox, moved: Partial<CoverBox>): Changes {
  const { near, far, ...sides } = moved;
  const { shadowFrustumSize, shadowOrthoScale, autoUpdateExtends } = light.shadows.babylon;
  const all = { ...box, ...moved };
  const rounded = Object.fromEntries(Object.entries(all).map(([side, at]) => [side, Number(at.toPrecision(4))]));
  const reaches = Object.values(sides).map(Math.abs);
  const { shadowMinZ, shadowMaxZ, autoCalcShadowZBounds, ...across } = boxSettings(rounded as CoverBox);
  const explicit = !autoUpdateExtends && shadowOrthoScale === 0;
  const named = Object.entries(sides).map(([side, at]) => [SIDE_SETTINGS[side as BoxSide], at]);
  return {
    ...(reaches.length > 0 &&
      (shadowFrustumSize > 0
        ? { shadowFrustumSize: Math.max(2 * Math.max(...reaches), 0.01) }
        : explicit
          ? Object.fromEntries(named)
          : across)),
    ...(fitsPlanes(light) && { autoCalcShadowZBounds, shadowMinZ, shadowMaxZ }),
    ...(near !== undefined && { shadowMinZ: near }),
    ...(far !== undefined && { shadowMaxZ: far }),
  };
}

/** Dragging a side of a box that follows the casters fixes it. The view's top is the box's bottom. */
export function boxSetters(light: Light, view: Frustum): BoxSetters {
  if (light.type !== 'directional' || isCascaded(light)) return {};
  const setter =
    (side: BoxSide, sign = 1) =>
    (metres: number): Light =>
      changedLight(light, movedSides(light, boxOf(view), { [side]: sign * metres }));
  return {
    ...{ left: setter('left'), right: setter('right'), bottom: setter('top', -1), top: setter('bottom', -1) },
    ...{ near: setter('near'), far: setter('far') },
  };
}

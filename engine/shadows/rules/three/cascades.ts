import { boundsCentre, emptyBounds, includePoint } from '../../../math/bounds.ts';
import { type Frustum, frustumCorners } from '../../../math/frustum.ts';
import type { Rect } from '../../../math/rect.ts';
import { add, type Basis, distance, dot, scaled, type Vec3 } from '../../../math/vectors.ts';
import type { Light, Settings } from '../../../scene/schema.ts';
import type { FittedView } from '../../plan.ts';
import { aimOf, lookAt } from './axes.ts';
import type { ThreeShadow } from './settings.ts';
import { isLegacy, usesWebGpu } from './setup.ts';

export type Cascade = Omit<FittedView, 'reach'>;

/** The share of each of SunLight's slices that fades into the next. */
const SUN_FADE = 0.1;
/** The weight of the logarithmic split against the uniform one. */
const CSM_LAMBDAS: Record<ThreeShadow['csm']['mode'], number> = { uniform: 0, practical: 0.5, logarithmic: 1 };

/** Zhang's practical split scheme: the depth at which a share of the cascades end. */
function splitDepth(near: number, far: number, share: number, lambda: number): number {
  return lambda * near * (far / near) ** share + (1 - lambda) * (near + (far - near) * share);
}

/** The corners of a slice of the view, along the light's right, up and forward. */
function sliceCorners(view: Frustum, near: number, far: number, { right, up, forward }: Basis): Vec3[] {
  return frustumCorners({ ...view, near, far }).map((at) => [dot(at, right), dot(at, up), dot(at, forward)]);
}

function squareView(
  index: number,
  axes: Basis,
  [x, y, z]: Vec3,
  half: number,
): Omit<Cascade, 'near' | 'far' | 'slice'> {
  const eye = add(add(scaled(axes.right, x), scaled(axes.up, y)), scaled(axes.forward, z));
  return { ...axes, eye, label: `Cascade ${index + 1}`, perspective: false, halfWidth: half, halfHeight: half };
}

/** The SunLight add-on: a sphere about each of two slices, snapped to the nearest texel. */
export function sunCascades(view: Frustum, light: Light, { width, height }: Rect): Cascade[] {
  const { near, far: asked } = light.shadows.three.camera;
  const reach = Math.max(Math.min(asked, view.far), view.near + 1e-6);
  const axes = lookAt(light.direction, Math.abs(aimOf(light.direction)[1]) > 0.99 ? [0, 0, 1] : [0, 1, 0]);
  // Casters count from one whole reach nearer the light than any of the view.
  const ceiling = Math.min(...sliceCorners(view, view.near, reach, axes).map((corner) => corner[2])) - reach;
  const splits = [view.near, splitDepth(view.near, reach, 1 / 2, 0.5), reach];
  const fades = [1, 2].map((end) => splits[end] - SUN_FADE * (splits[end] - splits[end - 1]));

  return fades.map((fadeFrom, index) => {
    const slice = { from: index === 0 ? view.near : fades[0], fadeFrom, to: splits[index + 1] };
    const corners = sliceCorners(view, slice.from, slice.to, axes);
    const middle = scaled(corners.reduce(add), 1 / corners.length);
    const padding = 1 - 1 / Math.max(Math.min(width, height), 2);
    const radius = Math.max(...corners.map((corner) => distance(corner, middle))) / padding;
    const [x, y] = [width, height].map((texels, axis) => {
      const texel = (2 * radius) / texels;
      return Math.round(middle[axis] / texel) * texel;
    });
    const far = Math.max(...corners.map((corner) => corner[2])) - ceiling + 2 * near;
    return { ...squareView(index, axes, [x, y, ceiling - near], radius), near, far, slice };
  });
}

/** The CSM add-on, or CSMShadowNode: a square as wide as each slice's longest diagonal, snapped down to a texel. */
export function csmCascades(settings: Settings, view: Frustum, light: Light, { width }: Rect): Cascade[] {
  const { cascades, maxFar, mode, fade, lightNear, lightFar, lightMargin } = light.shadows.three.csm;
  const axes = lookAt(light.direction);
  const reach = Math.max(Math.min(maxFar, view.far), view.near + 1e-6);
  const span = reach - view.near;
  const breakAt = (index: number): number =>
    index === 0 ? 0 : splitDepth(view.near, reach, index / cascades, CSM_LAMBDAS[mode]) / reach;
  // The releases and renderers disagree on what a break is a share of, both when they fit and when they pick.
  const fittedDepth = (share: number): number =>
    isLegacy(settings) ? view.near + share * span : Math.max(share * reach, view.near);
  const pickedDepth = (share: number): number => share * span + (usesWebGpu(settings) ? view.near : 0);
  const halfFade = (share: number): number => (fade ? share ** 2 / 8 : 0);
  const fadeSpan = (isLegacy(settings) ? Math.max(maxFar, view.far) : reach) - view.near;

  return Array.from({ length: cascades }, (_, index) => {
    const [start, end] = [breakAt(index), breakAt(index + 1)];
    const corners = sliceCorners(view, fittedDepth(start), fittedDepth(end), axes);
    const diagonal = Math.max(distance(corners[7], corners[4]), distance(corners[7], corners[0]));
    const side = diagonal + (fade ? fittedDepth(end) ** 2 / (4 * fadeSpan) : 0);
    const box = emptyBounds();
    for (const corner of corners) includePoint(box, corner);
    const [x, y] = boundsCentre(box).map((metres) => (Math.floor((metres * width) / side) * side) / width);
    // CSMShadowNode's last fade ends at its break, and the others lie across theirs.
    const fadeEnd = usesWebGpu(settings) && index === cascades - 1 ? end : end + halfFade(end);
    const slice = {
      from: pickedDepth(start - halfFade(start)),
      fadeFrom: pickedDepth(fadeEnd - 2 * halfFade(end)),
      to: pickedDepth(fadeEnd),
    };
    const square = squareView(index, axes, [x, y, box.min[2] - lightMargin], side / 2);
    return { ...square, near: lightNear, far: lightFar, slice };
  });
}

import type { Rect } from '../../../math/rect.ts';
import { RADIANS, scaled, type Vec3 } from '../../../math/vectors.ts';
import { cameraFrustum } from '../../../scene/camera.ts';
import type { Light, Settings } from '../../../scene/schema.ts';
import type { FittedView, ShadowScene } from '../../plan.ts';
import { ANYWHERE } from '../../plan.ts';
import { CUBE_FACES } from '../common/cubeFaces.ts';
import { withGlRows } from '../common/glRows.ts';
import { lookAt } from './axes.ts';
import { type Cascade, csmCascades, sunCascades } from './cascades.ts';
import { isLegacy, lampFar, mapKind, usesWebGpu } from './setup.ts';

/** A camera of 180° has no projection. */
export const MAX_HALF_ANGLE = 89.99;

/** One view for each viewport. */
export function fitViews(scene: ShadowScene, light: Light, viewports: Rect[], aspect: number): FittedView[] {
  const { radius, bias, normalBias } = light.shadows.three;
  const { width, height } = viewports[0];
  return frusta(scene, light, viewports[0], aspect).map((given) => {
    const view = holdsNothing(given) ? emptied(given) : given;
    const smallestTexel =
      2 * Math.min(view.halfWidth / width, view.halfHeight / height) * (view.perspective ? view.near : 1);
    // A cube's taps are offset on the unit sphere, which spreads them up to three times as wide in a face's corner.
    const reach = (light.type === 'point' ? 3 : 1) * (radius + 3 + Math.abs(normalBias) / smallestTexel);
    // A bias above 0 shades receivers that are nearer the light than the caster.
    const fitted = { ...view, reach: bias > 0 ? ANYWHERE : Math.min(reach, Math.max(width, height)) };
    return usesWebGpu(scene.settings) ? fitted : withGlRows(fitted);
  });
}

export function frusta({ settings, camera }: ShadowScene, light: Light, viewport: Rect, aspect: number): Cascade[] {
  const { camera: box, focus } = light.shadows.three;
  const fromLight = { eye: light.position, near: box.near, slice: null };
  const lamp = { ...fromLight, perspective: true, far: lampFar(light) };
  switch (mapKind(settings, light)) {
    case 'sun':
      return sunCascades(cameraFrustum(camera, aspect), light, viewport);
    case 'csm':
      return csmCascades(settings, cameraFrustum(camera, aspect), light, viewport);
    case 'point':
      return CUBE_FACES.map(([label, direction]) => ({
        ...lamp,
        ...lookAt(direction, faceUp(settings, direction)),
        label,
        halfWidth: 1,
        halfHeight: 1,
      }));
    case 'spot': {
      const halfHeight = Math.tan(Math.min(light.outerAngle * focus, MAX_HALF_ANGLE) * RADIANS);
      const halfWidth = (halfHeight * viewport.width) / viewport.height;
      return [{ ...lamp, ...lookAt(light.direction), label: 'Spot', halfWidth, halfHeight }];
    }
    case 'box': {
      const { right, up, forward } = lookAt(light.direction);
      // Sides that are the wrong way round mirror the map, and with it the faces that are culled.
      const [flipX, flipY] = [box.right < box.left ? -1 : 1, box.top < box.bottom ? -1 : 1];
      return [
        {
          ...{ ...fromLight, label: 'Box', perspective: false, far: box.far },
          ...{ right: scaled(right, flipX), up: scaled(up, flipY), forward },
          centre: [(flipX * (box.left + box.right)) / 2, (flipY * (box.bottom + box.top)) / 2],
          halfWidth: Math.abs(box.right - box.left) / 2,
          halfHeight: Math.abs(box.top - box.bottom) / 2,
        },
      ];
    }
  }
}

function faceUp(settings: Settings, [, rise]: Vec3): Vec3 {
  if (rise !== 0) return [0, 0, usesWebGpu(settings) ? -rise : rise];
  return [0, isLegacy(settings) || usesWebGpu(settings) ? 1 : -1, 0];
}

export const holdsNothing = ({ near, far, halfWidth, halfHeight, perspective }: Cascade): boolean =>
  near >= far || halfWidth === 0 || halfHeight === 0 || (perspective && near <= 0);

/** A camera with no volume gives no shadow in three.js. A sliver at its far plane does the same, with finite numbers. */
function emptied(view: Cascade): Cascade {
  const near = view.far - 1e-4 * (Math.abs(view.far) || 1);
  return { ...view, near, halfWidth: view.halfWidth || 1e-6, halfHeight: view.halfHeight || 1e-6 };
}

import { displayName } from '../../../scene/fields.ts';
import { formatBytes, formatMapSize, listNames } from '../../../text/format.ts';
import type { Admission, LightVerdict, ShadowScene } from '../../plan.ts';
import { MIN_RESOLUTION, mapBytes } from './admit.ts';

export function explainAdmission(scene: ShadowScene, plan: Admission, verdict: LightVerdict): string {
  const { settings } = scene;
  const { resolution = 0, layers = 0, bytesLeft = 0 } = verdict.request ?? {};
  const needs = (side: number): string => {
    const size = { resolution: side, layers };
    const [needed, left] = [formatBytes(mapBytes(size)), formatBytes(bytesLeft)];
    // A few bytes short, the two round to the same figure.
    return `${formatMapSize(size)} needs ${needed} and ${left === needed ? 'just under ' : ''}${left} of the budget was left`;
  };

  switch (verdict.reason) {
    case 'disabled':
      return 'Switched off: no light and no shadow.';
    case 'beyond-first-eight':
      return 'No shadow: eight enabled lights come before it, and only the first eight are considered.';
    case 'original-mode':
      return 'No shadow: Original mode has no shadow maps.';
    case 'camera-gate':
      return 'No shadow: the camera’s shadows are off.';
    case 'shadows-off':
      return settings.quality === 'off' ? 'No shadow: the quality is Off.' : 'No shadow: this light’s shadows are off.';
    case 'needs-high-quality':
      return 'No shadow: a point light needs High or Ultra quality.';
    case 'over-limit': {
      const names = plan.sources.flatMap(({ id }) => scene.lights.filter((light) => light.id === id).map(displayName));
      return `No shadow: the limit is ${settings.shadowLightLimit} and ${listNames(names)} ${names.length > 1 ? 'outrank' : 'outranks'} it.`;
    }
    case 'over-budget':
      return `No shadow: even ${needs(MIN_RESOLUTION)}.`;
    default: {
      if (verdict.status === 'admitted')
        return `Casts shadows at full size: rank ${verdict.rank}, within the limit of ${settings.shadowLightLimit}.`;
      const largest = plan.limits.maxTextureDimension2D;
      const cause =
        verdict.resolution * 2 > largest
          ? `the adapter’s textures stop at ${largest} texels a side`
          : needs(resolution);
      return `Reduced to ${formatMapSize(verdict)}: ${cause}.`;
    }
  }
}

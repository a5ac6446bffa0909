import type { Light, Scene, Settings } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import type { Problem } from '../../problems.ts';
import { polygonOffset, radialBias } from './biases.ts';
import { filterOf, filterReach } from './filters.ts';
import { nearPlane } from './fitLocal.ts';
import { cascadeCount } from './layout.ts';
import { ignoresDepth } from './remedies.ts';

const NO_DEPTH = 'Under an orthographic camera, PlayCanvas reads one cascade at every depth, also outside it.';

/** The setting behind a cause, with its value. */
export function explainProblem(scene: Scene, light: Light, { cause, evidence }: Problem): string | null {
  const { settings } = scene;
  const { shadowDistance, shadowResolution, shadowBounds, cascadeBlend } = light.shadows.playcanvas;
  const texelSize = evidence?.points[0].texelSize ?? 0;
  const texel = formatLength(texelSize, settings);
  const isSun = light.type === 'directional';
  switch (cause) {
    case 'acne':
      return `${describeBiases(settings, light)} The filter reads ${filterReach(filterOf(settings, light))} texels aside, and a texel is ${texel} wide.`;
    case 'detached':
    case 'leak':
      return ignoresDepth(scene, light) ? NO_DEPTH : `${describeBiases(settings, light)} A texel is ${texel} wide.`;
    case 'texels': {
      const { shadowAtlasResolution } = settings.playcanvas;
      if (!isSun) return `Its slot in the ${shadowAtlasResolution}² atlas gives texels of ${texel} here.`;
      const span = shadowBounds.enabled
        ? 'shadowBounds'
        : `a shadowDistance of ${formatLength(shadowDistance, settings)}`;
      const parts = cascadeCount(light) > 1 ? ` in ${cascadeCount(light)} cascades` : '';
      return `A shadowResolution of ${shadowResolution} over ${span}${parts} gives texels of ${texel} here.`;
    }
    case 'range':
      if (!isSun) return null;
      if (shadowBounds.enabled) return 'The caster is outside shadowBounds, as the light sees them.';
      if (ignoresDepth(scene, light)) return NO_DEPTH;
      return shadowDistance < scene.camera.far
        ? `Shadows ${cascadeBlend > 0 ? 'fade out toward' : 'end at'} the shadowDistance of ${formatLength(shadowDistance, settings)}.`
        : `Shadows end at the camera’s farClip of ${formatLength(scene.camera.far, settings)}.`;
    case 'near':
      return isSun
        ? null
        : `The near plane is a thousandth of the range, ${formatLength(nearPlane(light), settings)} from the light.`;
    case 'side':
      return 'The caster faces away from the light, and its material’s cull holds in the map too.';
    case 'transparent':
      return 'A blended material casts a solid shadow, whatever its opacity.';
    case 'step':
      return `Two cascades meet here, and cascadeBlend is ${cascadeBlend}.`;
    default:
      return null;
  }
}

function describeBiases(settings: Settings, light: Light): string {
  const { shadowBias, normalOffsetBias } = light.shadows.playcanvas;
  if (light.type === 'point')
    return `A shadowBias of ${shadowBias} is ${formatLength(radialBias(light) * light.range, settings)} at any slope, and normalOffsetBias is ${normalOffsetBias}.`;
  return `A shadowBias of ${shadowBias} covers the slope of ${Number(polygonOffset(light).toPrecision(2))} texels, and normalOffsetBias is ${formatLength(normalOffsetBias, settings)}.`;
}

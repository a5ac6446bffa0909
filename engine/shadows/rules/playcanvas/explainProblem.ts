import type { Light, Scene } from '../../../scene/schema.ts';
import { formatMetres } from '../../../text/format.ts';
import type { Problem } from '../../problems.ts';
import { polygonOffset, radialBias } from './biases.ts';
import { filterOf, filterReach } from './filters.ts';
import { nearPlane } from './fitLocal.ts';
import { cascadeCount } from './layout.ts';
import { ignoresDepth } from './remedies.ts';

const NO_DEPTH = 'Under an orthographic camera, PlayCanvas reads one cascade at every depth, also outside it.';

/** The setting behind a cause, with its value. */
export function explainProblem(scene: Scene, light: Light, { cause, evidence }: Problem): string | null {
  const { shadowDistance, shadowResolution, shadowBounds, cascadeBlend } = light.shadows.playcanvas;
  const texelSize = evidence?.points[0].texelSize ?? 0;
  const texel = formatMetres(texelSize);
  const isSun = light.type === 'directional';
  switch (cause) {
    case 'acne':
      return `${describeBiases(light)} The filter reads ${filterReach(filterOf(scene.settings, light))} texels aside, and a texel is ${texel} wide.`;
    case 'detached':
    case 'leak':
      return ignoresDepth(scene, light) ? NO_DEPTH : `${describeBiases(light)} A texel is ${texel} wide.`;
    case 'texels': {
      const { shadowAtlasResolution } = scene.settings.playcanvas;
      if (!isSun) return `Its slot in the ${shadowAtlasResolution}² atlas gives texels of ${texel} here.`;
      const span = shadowBounds.enabled ? 'shadowBounds' : `a shadowDistance of ${formatMetres(shadowDistance)}`;
      const parts = cascadeCount(light) > 1 ? ` in ${cascadeCount(light)} cascades` : '';
      return `A shadowResolution of ${shadowResolution} over ${span}${parts} gives texels of ${texel} here.`;
    }
    case 'range':
      if (!isSun) return null;
      if (shadowBounds.enabled) return 'The caster is outside shadowBounds, as the light sees them.';
      if (ignoresDepth(scene, light)) return NO_DEPTH;
      return shadowDistance < scene.camera.far
        ? `Shadows ${cascadeBlend > 0 ? 'fade out toward' : 'end at'} the shadowDistance of ${formatMetres(shadowDistance)}.`
        : `Shadows end at the camera’s farClip of ${formatMetres(scene.camera.far)}.`;
    case 'near':
      return isSun
        ? null
        : `The near plane is a thousandth of the range, ${formatMetres(nearPlane(light))} from the light.`;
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

function describeBiases(light: Light): string {
  const { shadowBias, normalOffsetBias } = light.shadows.playcanvas;
  if (light.type === 'point')
    return `A shadowBias of ${shadowBias} is ${formatMetres(radialBias(light) * light.range)} at any slope, and normalOffsetBias is ${normalOffsetBias}.`;
  return `A shadowBias of ${shadowBias} covers the slope of ${Number(polygonOffset(light).toPrecision(2))} texels, and normalOffsetBias is ${formatMetres(normalOffsetBias)}.`;
}

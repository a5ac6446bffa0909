import { distance } from '../../../math/vectors.ts';
import type { Light, Scene } from '../../../scene/schema.ts';
import { formatLength } from '../../../text/format.ts';
import type { Problem } from '../../problems.ts';

/** The setting behind a cause, with its value. */
export function explainProblem({ settings, camera }: Scene, light: Light, { cause, evidence }: Problem): string | null {
  const { texelSize = 0, blocker } = evidence?.points[0] ?? {};
  const { normalBias, depthBias } = light.shadows;
  switch (cause) {
    case 'acne':
      return settings.receiverPlaneBias ? 'The biases are too small.' : 'The filter’s taps do not follow the surface.';
    case 'detached':
      return `The biases move the lookup by up to ${formatLength(normalBias * texelSize + depthBias, settings)}.`;
    case 'leak':
      if (light.type === 'point' && !settings.seamMargin) return 'Taps fall off the edge of a cube face.';
      if (settings.casterSide === 'back') return 'Only back faces cast, and the biases step past them.';
      return `The lookup reaches past the caster: a texel is ${formatLength(texelSize, settings)} wide.`;
    case 'texels':
      return `A texel is ${formatLength(texelSize, settings)} wide, which is over three pixels.`;
    case 'range':
      if (light.type !== 'directional') return null;
      return settings.shadowDistance < camera.far
        ? `The cascades end at the shadow distance of ${formatLength(settings.shadowDistance, settings)}.`
        : `The cascades end at the camera’s far plane of ${formatLength(camera.far, settings)}.`;
    case 'near':
      if (!blocker || light.type === 'directional') return null;
      return `The caster is ${formatLength(distance(blocker.position, light.position), settings)} from the light, inside the map’s near plane.`;
    case 'side':
      return `Only ${settings.casterSide} faces cast, and the light meets none of those.`;
    case 'cut-out':
      return settings.cutOutCoverage
        ? null
        : 'The map reads the cut-out from a small mip level, which loses its coverage.';
    case 'normals':
      return settings.faceNormalBias ? null : 'The biases follow shading normals that disagree with the geometry.';
    case 'step':
      return 'Two cascades with different texel sizes meet, with no blending.';
    default:
      return null;
  }
}

import type { Light, Scene } from '../../../scene/schema.ts';
import { formatMetres } from '../../../text/format.ts';
import type { Problem } from '../../problems.ts';

/** The setting behind a cause, with its value. */
export function explainProblem({ settings, camera }: Scene, light: Light, { cause, evidence }: Problem): string | null {
  const texelSize = evidence?.points[0].texelSize ?? 0;
  const { normalBias, depthBias } = light.shadows;
  switch (cause) {
    case 'detached':
      return texelSize > 0
        ? `The biases move the lookup by up to ${formatMetres(normalBias * texelSize + depthBias)}.`
        : null;
    case 'range':
      if (light.type !== 'directional') return null;
      return settings.shadowDistance < camera.far
        ? `The cascades end at the shadow distance of ${formatMetres(settings.shadowDistance)}.`
        : `The cascades end at the camera’s far plane of ${formatMetres(camera.far)}.`;
    default:
      return null;
  }
}

import { measureShimmer, type Shimmer, STEADY_SCORE } from '../engine/analysis/shimmer.ts';
import { formatPercent } from '../engine/analysis/truth/marks.ts';
import type { RenderOptions } from '../engine/render/options.ts';
import type { Renderer } from '../engine/render/renderer.ts';
import type { Scene } from '../engine/scene/index.ts';
import type { PlanLimits } from '../engine/shadows/plan.ts';
import { describeCure, lightName } from './problems.ts';

/** For each directional source of the latest frame. A lamp's maps do not follow the camera. */
export async function measureShimmers(renderer: Renderer, scene: Scene, options: RenderOptions): Promise<Shimmer[]> {
  const suns = renderer.drawnFrame().sources.filter(({ light, map }) => map && light.type === 'directional');
  const shimmers: Shimmer[] = [];
  for (const { light } of suns) {
    await renderer.settle(scene, options);
    shimmers.push(
      await measureShimmer(renderer, light.id, { show: (camera) => renderer.settle({ ...scene, camera }, options) }),
    );
  }
  return shimmers;
}

export function shimmerFigures(shimmers: Shimmer[]): object[] {
  return shimmers.map(({ lightId, score, edgePixels, flickeringPixels }) => ({
    id: lightId,
    percent: score,
    edgePixels,
    flickeringPixels,
  }));
}

export function describeShimmers(scene: Scene, limits: PlanLimits, shimmers: Shimmer[], limit?: number): string[] {
  if (shimmers.length === 0) return ['No directional light has a map, so nothing can shimmer.'];
  return shimmers.map(({ lightId, score, edgePixels }) => {
    const verdict = limit === undefined ? '' : `, ${score <= limit ? 'within' : 'over'} the limit of ${limit}%`;
    const cure = score > STEADY_SCORE ? describeCure(scene, limits, { lightId, cause: 'shimmer' }) : '';
    const figure = `${formatPercent(score)} of ${edgePixels} edge pixels flicker as the camera moves`;
    return `${lightName(scene, lightId)}, shimmer: ${figure}${verdict}.${cure}`;
  });
}

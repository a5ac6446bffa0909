import { distance } from '../../../math/vectors.ts';
import type { Light, LightType } from '../../../scene/schema.ts';
import type { Allocation, LightVerdict, MapSize, OmitReason, PlanLimits, ShadowScene } from '../../plan.ts';
import { MIB } from '../../plan.ts';
import { hemicubeViewports, usesHemicube } from './hemicube.ts';
import type { Quality } from './settings.ts';

export const MIN_RESOLUTION = 256;
/** Under the `submitted` policy, only this many enabled lights are considered for shadows. */
export const SUBMITTED_PLACES = 8;

const QUALITY_SIZES: Record<Exclude<Quality, 'off'>, { resolution: number; cascades: number }> = {
  low: { resolution: 512, cascades: 2 },
  medium: { resolution: 1024, cascades: 3 },
  high: { resolution: 2048, cascades: 4 },
  ultra: { resolution: 4096, cascades: 4 },
};

export const mapBytes = ({ resolution, layers }: MapSize): number => resolution * resolution * layers * 4;

/** Ranks the candidates, and admits them in that order while the limit and the budget allow. */
export function admitLights(scene: ShadowScene, limits: PlanLimits): Allocation {
  const { settings } = scene;
  let enabledBefore = 0;
  const lights = scene.lights.map((light): LightVerdict => {
    const reason = exclusion(scene, light, enabledBefore);
    if (light.enabled) enabledBefore++;
    const none = { resolution: 0, layers: 0, bytes: 0, request: null };
    return { id: light.id, illuminates: light.enabled, status: 'omitted', rank: null, reason, ...none };
  });

  const budgetBytes = Math.floor(settings.budgetMiB * MIB);
  let bytesLeft = budgetBytes;
  const sources: LightVerdict[] = [];
  const candidates = scene.lights
    .map((light, index) => ({ light, verdict: lights[index] }))
    .filter(({ verdict }) => !verdict.reason);
  // The sort is stable, so ties keep scene order.
  candidates.sort(
    (a, b) =>
      b.light.shadows.priority - a.light.shadows.priority || remoteness(scene, a.light) - remoteness(scene, b.light),
  );

  candidates.forEach(({ light, verdict }, index) => {
    const wanted = requestedSize(light, settings.quality as Exclude<Quality, 'off'>);
    verdict.rank = index + 1;
    verdict.request = { ...wanted, bytesLeft };
    const size = largestFit(wanted, bytesLeft, limits.maxTextureDimension2D);
    if (sources.length >= settings.shadowLightLimit) verdict.reason = 'over-limit';
    else if (!size) verdict.reason = 'over-budget';
    else {
      Object.assign(verdict, size, {
        bytes: mapBytes(size),
        status: size.resolution < wanted.resolution ? 'reduced' : 'admitted',
      });
      bytesLeft -= verdict.bytes;
      sources.push(verdict);
    }
  });
  const hemicubes = new Set(scene.lights.filter((light) => usesHemicube(settings, light)).map(({ id }) => id));
  return {
    budgetBytes,
    allocatedBytes: budgetBytes - bytesLeft,
    lights,
    sources,
    ...privateArrays(sources, hemicubes),
  };
}

/** One depth array for each source, with a layer for each cascade or face. A hemicube's faces share one layer. */
function privateArrays(sources: LightVerdict[], hemicubes: Set<string>): Pick<Allocation, 'textures' | 'places'> {
  return {
    textures: sources.map(({ id, resolution, layers, bytes }) => ({
      id,
      lightIds: [id],
      width: resolution,
      height: resolution,
      layers,
      bytes,
    })),
    places: sources.map(({ id, resolution, layers }) => {
      if (hemicubes.has(id))
        return hemicubeViewports(resolution).map((viewport) => ({ texture: id, layer: 0, viewport }));
      const viewport = { x: 0, y: 0, width: resolution, height: resolution };
      return Array.from({ length: layers }, (_, layer) => ({ texture: id, layer, viewport }));
    }),
  };
}

function exclusion({ settings, camera }: ShadowScene, light: Light, enabledBefore: number): OmitReason | null {
  if (!light.enabled) return 'disabled';
  if (settings.lightPolicy === 'submitted' && enabledBefore >= SUBMITTED_PLACES) return 'beyond-first-eight';
  if (settings.mode === 'original') return 'original-mode';
  if (!camera.shadows) return 'camera-gate';
  if (settings.quality === 'off' || !light.shadows.enabled) return 'shadows-off';
  if (light.type === 'point' && (settings.quality === 'low' || settings.quality === 'medium'))
    return 'needs-high-quality';
  return null;
}

/** Orders candidates of equal priority, lowest first. */
function remoteness({ settings, camera }: ShadowScene, light: Light): number {
  if (light.type === 'directional') return -1;
  return settings.lightPolicy === 'submitted' ? 0 : distance(light.position, camera.position);
}

function requestedSize({ type, shadows }: Light, quality: Exclude<Quality, 'off'>): MapSize {
  const { resolution, cascades } = QUALITY_SIZES[quality];
  const layers: Record<LightType, number> = { directional: shadows.cascades ?? cascades, spot: 1, point: 6 };
  return { resolution: shadows.resolution ?? (type === 'point' ? resolution / 2 : resolution), layers: layers[type] };
}

function largestFit({ resolution: wanted, layers }: MapSize, bytesLeft: number, maxResolution: number): MapSize | null {
  for (let resolution = wanted; resolution >= MIN_RESOLUTION; resolution /= 2) {
    if (resolution <= maxResolution && mapBytes({ resolution, layers }) <= bytesLeft) return { resolution, layers };
  }
  return null;
}

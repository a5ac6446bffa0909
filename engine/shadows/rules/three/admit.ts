import type { Rect } from '../../../math/rect.ts';
import type { Light, Settings } from '../../../scene/schema.ts';
import { formatBytes } from '../../../text/format.ts';
import type { Admission, Allocation, LightVerdict, OmitReason, PlanLimits, ShadowScene } from '../../plan.ts';
import { MIB } from '../../plan.ts';
import { type MapRequest, packMaps } from '../common/packing.ts';
import { filterOf, isLegacy, mapKind, usesWebGpu } from './setup.ts';

/** Where the faces +X, −X, +Y, −Y, +Z and −Z lie in the older 4 × 2 atlas. */
const ATLAS_TILES = [
  [2, 1],
  [0, 1],
  [3, 0],
  [1, 0],
  [3, 1],
  [1, 1],
];

/** A light's render target: `size` is its `mapSize` as three.js clamps it. */
export interface MapLayout extends Pick<MapRequest, 'width' | 'height' | 'layers' | 'bytes'> {
  size: [number, number];
  views: { layer: number; viewport: Rect }[];
}

export function mapLayout(settings: Settings, light: Light, maxSide = Infinity): MapLayout {
  const { mapSize, radius, csm } = light.shadows.three;
  const kind = mapKind(settings, light);
  const atlas = kind === 'point' && isLegacy(settings);
  const [columns, rows] = atlas ? [4, 2] : [kind === 'sun' ? 2 : 1, 1];
  const layers = kind === 'csm' ? csm.cascades : kind === 'point' && !atlas ? 6 : 1;
  const square = kind === 'csm' || (kind === 'point' && !atlas);
  const across = Math.min(mapSize[0], Math.floor(maxSide / columns));
  const down = square ? across : Math.min(mapSize[1], Math.floor(maxSide / rows));

  // SunLight keeps a border about each cascade, so that the filter never reads the other one.
  const [insetX, insetY] = [across, down].map((side) =>
    kind === 'sun' ? Math.min(Math.floor(side / 4), Math.ceil(radius) + 1) : 0,
  );
  const tiles = atlas ? ATLAS_TILES : Array.from({ length: columns }, (_, column) => [column, 0]);
  const inner = { width: across - 2 * insetX, height: down - 2 * insetY };
  const views = Array.from({ length: layers }, (_, layer) =>
    tiles.map(([column, row]) => ({
      layer,
      viewport: { x: column * across + insetX, y: row * down + insetY, ...inner },
    })),
  ).flat();
  const [width, height] = [columns * across, rows * down];
  const bytes = width * height * layers * texelBytes(settings, light);
  return { size: [across, down], width, height, layers, views, bytes };
}

/**
 * A render target has four bytes of colour and four of depth, and VSM blurs through a second one. WebGPURenderer
 * leaves out what it does not read, except in a cube.
 */
function texelBytes(settings: Settings, light: Light): number {
  if (light.type === 'point') return 8;
  const blurs = filterOf(settings, light) === 'vsm';
  if (usesWebGpu(settings)) return blurs ? 12 : 4;
  return blurs ? 16 : 8;
}

function omitReason(settings: Settings, light: Light): OmitReason | null {
  if (!light.enabled) return 'disabled';
  if (!light.shadows.enabled) return 'shadows-off';
  return filterOf(settings, light) ? null : 'unsupported';
}

/** three.js neither ranks nor drops lights: each one that casts gets its map, in scene order. */
export function admit({ settings, lights: all }: ShadowScene, limits: PlanLimits): Allocation {
  const budgetBytes = Math.floor(settings.budgetMiB * MIB);
  const requests: MapRequest[] = [];
  let allocatedBytes = 0;
  const lights = all.map((light): LightVerdict => {
    const { id, enabled: illuminates } = light;
    const reason = omitReason(settings, light);
    if (reason) {
      const nothing = { rank: null, resolution: 0, layers: 0, bytes: 0, request: null };
      return { id, illuminates, status: 'omitted', reason, ...nothing };
    }
    const asked = mapLayout(settings, light);
    const { size, views, ...texture } = mapLayout(settings, light, limits.maxTextureDimension2D);
    const { bytes } = texture;
    const bytesLeft = Math.max(budgetBytes - allocatedBytes, 0);
    requests.push({ id, lightIds: [id], ...texture, views: [views] });
    allocatedBytes += bytes;
    return {
      ...{ id, illuminates, reason, bytes, rank: requests.length, resolution: size[0], layers: views.length },
      status: bytes < asked.bytes ? 'reduced' : 'admitted',
      request: { resolution: asked.size[0], layers: views.length, bytesLeft },
    };
  });
  const sources = lights.filter(({ reason }) => !reason);
  const sourceIds = sources.map(({ id }) => id);
  return { budgetBytes, allocatedBytes, lights, sources, ...packMaps(requests, sourceIds) };
}

export function explainVerdict(
  { settings, lights }: ShadowScene,
  { limits }: Admission,
  verdict: LightVerdict,
): string {
  const light = lights.find(({ id }) => id === verdict.id);
  if (!light || verdict.reason === 'disabled') return 'Switched off: no light and no shadow.';
  if (verdict.reason === 'unsupported') return 'No shadow: WebGLRenderer has no VSM for point lights.';
  if (verdict.reason) return 'No shadow: castShadow is off.';
  const { size, views } = mapLayout(settings, light, limits.maxTextureDimension2D);
  const maps = {
    box: 'one map',
    spot: 'one map',
    sun: 'SunLight’s two cascades',
    csm: views.length === 1 ? 'one CSM cascade' : `${views.length} CSM cascades`,
    point: isLegacy(settings) ? 'an atlas’s six faces' : 'a cube’s six faces',
  }[mapKind(settings, light)];
  const holds = `${maps} of ${size.join(' × ')}, in ${formatBytes(verdict.bytes)}`;
  return verdict.status === 'reduced'
    ? `Reduced to ${holds}: the adapter’s textures stop at ${limits.maxTextureDimension2D} texels a side.`
    : `Casts shadows with ${holds}.`;
}

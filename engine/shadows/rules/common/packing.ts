import { SHADOW_SLOTS } from '../../../shaders/layout/structs.ts';
import type { Allocation, EngineTexture, ShadowTexture, ViewPlace } from '../../plan.ts';

/** The `maxTextureArrayLayers` of every device. */
const MAX_LAYERS = 256;

export type MapRequest = EngineTexture;

interface Group {
  width: number;
  height: number;
  requests: MapRequest[];
}

/**
 * Stores any number of textures in the eight depth arrays. Up to eight stay as they are. Past that, those of one size
 * become layers of one array, and past eight sizes, the smaller of two takes a corner of the larger's layers.
 * `places` follows `sourceIds`.
 */
export function packMaps(requests: MapRequest[], sourceIds: string[]): Pick<Allocation, 'textures' | 'places'> {
  const groups =
    requests.length <= SHADOW_SLOTS
      ? requests.map((request) => ({ ...request, requests: [request] }))
      : groupBySize(requests);
  const places = new Map<string, ViewPlace[]>();
  const textures = groups.map((group) => layOut(group, places));
  return { textures, places: sourceIds.map((id) => places.get(id) ?? []) };
}

const layerCount = ({ requests }: Group): number => requests.reduce((sum, { layers }) => sum + layers, 0);
const texelCount = (group: Group): number => group.width * group.height * layerCount(group);
const merged = (a: Group, b: Group): Group => ({
  width: Math.max(a.width, b.width),
  height: Math.max(a.height, b.height),
  requests: [...a.requests, ...b.requests],
});

function groupBySize(requests: MapRequest[]): Group[] {
  const bySize = new Map<string, Group>();
  for (const request of requests) {
    const { width, height } = request;
    const group = bySize.get(`${width} ${height}`) ?? { width, height, requests: [] };
    group.requests.push(request);
    bySize.set(`${width} ${height}`, group);
  }
  const groups = [...bySize.values()].sort((a, b) => b.width * b.height - a.width * a.height);
  while (groups.length > SHADOW_SLOTS) {
    const wastes = groups
      .slice(1)
      .map((next, i) => texelCount(merged(groups[i], next)) - texelCount(groups[i]) - texelCount(next));
    const least = wastes.indexOf(Math.min(...wastes));
    groups.splice(least, 2, merged(groups[least], groups[least + 1]));
  }
  return groups;
}

/** A group with too many layers for an array puts a square grid of them in each. */
function layOut(group: Group, places: Map<string, ViewPlace[]>): ShadowTexture {
  const { width, height, requests } = group;
  const id = requests.length === 1 ? requests[0].id : `maps of ${width} × ${height}`;
  const columns = Math.ceil(Math.sqrt(layerCount(group) / MAX_LAYERS));
  let first = 0;
  for (const request of requests) {
    const whole = { x: 0, y: 0, width: request.width, height: request.height };
    const views = request.views ?? [Array.from({ length: request.layers }, (_, layer) => ({ layer, viewport: whole }))];
    request.lightIds.forEach((lightId, index) => {
      const placed = views[index].map(({ layer, viewport }): ViewPlace => {
        const cell = first + layer;
        const x = viewport.x + (cell % columns) * width;
        const y = viewport.y + (Math.floor(cell / columns) % columns) * height;
        return { texture: id, layer: Math.floor(cell / columns ** 2), viewport: { ...viewport, x, y } };
      });
      places.set(lightId, placed);
    });
    first += request.layers;
  }
  return {
    id,
    lightIds: requests.flatMap(({ lightIds }) => lightIds),
    width: width * columns,
    height: height * columns,
    layers: Math.ceil(first / columns ** 2),
    bytes: requests.reduce((sum, { bytes }) => sum + bytes, 0),
    ...(requests.length > 1 && { holds: requests }),
  };
}

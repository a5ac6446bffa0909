import type { ShadowTexture, ViewPlace } from '../../../engine/index.ts';
import type { ShownSource } from '../../session/sources.ts';

/** One view of a source, where it lies in its texture. */
export interface Tile {
  source: ShownSource;
  /** Its place among the source's views. */
  view: number;
  viewport: ViewPlace['viewport'];
}

/** A texture with the tiles on each of its layers. A source that has no texture yet stands alone, with no layers. */
export interface ShownTexture {
  key: string;
  sources: ShownSource[];
  width: number;
  height: number;
  layers: Tile[][];
}

/** Groups the sources' views by the engine's textures that hold them, in the rank order of each texture's first source. */
export function shownTextures(sources: ShownSource[], held: readonly ShadowTexture[]): ShownTexture[] {
  const shown = new Map<string, ShownTexture>();
  for (const source of sources) {
    const { lightId, views } = source;
    const stored = held.find(({ id }) => id === views.at(0)?.texture);
    const part = stored?.holds?.find(({ lightIds }) => lightIds.includes(lightId));
    const texture = part ?? stored;
    const key = texture ? `texture ${texture.id}` : `light ${lightId}`;
    const { width = 1, height = 1, layers = 0 } = texture ?? {};
    const entry = shown.get(key) ?? {
      key,
      sources: [],
      width,
      height,
      layers: Array.from({ length: layers }, () => []),
    };
    shown.set(key, entry);
    entry.sources.push(source);
    const whole = views.map((_, layer) => ({ layer, viewport: { x: 0, y: 0, width, height } }));
    const places = part ? (part.views?.[part.lightIds.indexOf(lightId)] ?? whole) : views;
    // The sources are throttled and the ledger is not, so it may already have views that they lack.
    for (const [view, { layer, viewport }] of places.slice(0, views.length).entries())
      entry.layers[layer]?.push({ source, view, viewport });
  }
  return [...shown.values()];
}

import type { ShadowTexture } from '../../../engine/index.ts';
import type { ShownSource } from '../../session/sources.ts';

/** One view of a source, where it lies in its texture. */
export interface Tile {
  source: ShownSource;
  /** Its place among the source's views. */
  view: number;
}

/** A texture with the tiles on each of its layers. A source that has no texture yet stands alone, with no layers. */
export interface ShownTexture {
  key: string;
  sources: ShownSource[];
  width: number;
  height: number;
  layers: Tile[][];
}

/** Groups the sources' views by the textures that hold them, in the rank order of each texture's first source. */
export function shownTextures(sources: ShownSource[], held: readonly ShadowTexture[]): ShownTexture[] {
  const shown = new Map<string, ShownTexture>();
  for (const source of sources) {
    const texture = held.find(({ id }) => id === source.views.at(0)?.texture);
    const key = texture ? `texture ${texture.id}` : `light ${source.lightId}`;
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
    for (const [view, { layer }] of source.views.entries()) entry.layers[layer]?.push({ source, view });
  }
  return [...shown.values()];
}

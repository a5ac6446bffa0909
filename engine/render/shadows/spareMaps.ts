import type { ShadowTexture } from '../../shadows/plan.ts';
import type { DepthTexture } from './shadowMaps.ts';

type Size = Pick<ShadowTexture, 'width' | 'height' | 'layers'>;

const fits = (map: DepthTexture, { width, height, layers }: Size): boolean =>
  map.width === width && map.height === height && map.targets.length === layers;

export const bytesOf = ({ width, height, targets }: DepthTexture): number => width * height * targets.length * 4;

/**
 * A pool of retired textures. A new one cannot be drawn to until the device has accepted it, which costs a frame each
 * time that a moving camera hands a map from one light to another. A spare has been accepted already.
 */
export class SpareMaps {
  private spares: DepthTexture[] = [];
  private readonly room: () => number;

  /** `room` gives the bytes that it may still take. */
  constructor(room: () => number) {
    this.room = room;
  }

  get bytes(): number {
    return this.spares.reduce((sum, map) => sum + bytesOf(map), 0);
  }

  /** Keeps or destroys a texture that the GPU has finished with. */
  give(map: DepthTexture): void {
    if (map.confirmed && bytesOf(map) <= this.room()) this.spares.push(map);
    else map.texture.destroy();
  }

  /** One of this size, with nothing in it that counts. */
  take(size: Size): DepthTexture | undefined {
    const index = this.spares.findIndex((map) => fits(map, size));
    return index < 0 ? undefined : { ...this.spares.splice(index, 1)[0], cleared: new Set(), contents: new Map() };
  }

  /** Destroys those that could stand in for none of these. */
  keepFor(sizes: readonly Size[]): void {
    this.spares = this.spares.filter((map) => {
      const wanted = sizes.some((size) => fits(map, size));
      if (!wanted) map.texture.destroy();
      return wanted;
    });
  }
}

import type { GLTF, TextureInfo } from '@gltf-transform/core';
import { MIPMAP_FILTERS, TEXTURE_FILTERS, TEXTURE_WRAPS, type TextureUse, textureWraps } from '../scene/material.ts';

// glTF names sampler states by their OpenGL constants.
const WRAP = { repeat: 10497, clamp: 33071, mirror: 33648 } as const;
/** By mipmap filter, then by texel filter. */
const FILTER = {
  none: { nearest: 9728, linear: 9729 },
  nearest: { nearest: 9984, linear: 9985 },
  linear: { nearest: 9986, linear: 9987 },
} as const satisfies Record<string, Record<string, GLTF.TextureMinFilter>>;

type Sampler = Pick<TextureUse, 'wrap' | 'wrapV' | 'magFilter' | 'minFilter' | 'mipmapFilter'>;

/** A state that is absent or unknown becomes repeating and trilinear. */
export function readSampler(info: TextureInfo): Sampler {
  const [wrap, wrapV] = [info.getWrapS(), info.getWrapT()].map(
    (code) => TEXTURE_WRAPS.find((name) => WRAP[name] === code) ?? 'repeat',
  );
  const min = info.getMinFilter();
  const mipmapFilter =
    MIPMAP_FILTERS.find((mip) => TEXTURE_FILTERS.some((name) => FILTER[mip][name] === min)) ?? 'linear';
  return {
    wrap,
    wrapV: wrapV === wrap ? 'same' : wrapV,
    magFilter: info.getMagFilter() === FILTER.none.nearest ? 'nearest' : 'linear',
    minFilter: min === FILTER[mipmapFilter].nearest ? 'nearest' : 'linear',
    mipmapFilter,
  };
}

export function writeSampler(info: TextureInfo, use: TextureUse): void {
  const [u, v] = textureWraps(use);
  const { magFilter = 'linear', minFilter = 'linear', mipmapFilter = 'linear' } = use;
  info.setWrapS(WRAP[u]).setWrapT(WRAP[v]);
  info.setMagFilter(FILTER.none[magFilter]).setMinFilter(FILTER[mipmapFilter][minFilter]);
}

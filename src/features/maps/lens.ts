import { MathUtils } from 'three';
import type { Vec2 } from '../../../engine/index.ts';
import type { Box } from '../../ui/useBox.ts';

/** The part of a layer that the viewer shows. */
export interface Lens {
  /** The texel at the middle. */
  centre: Vec2;
  /** Texels across one CSS pixel. */
  scale: number;
}

/** At the closest, and at a probed texel, a texel is this many pixels wide. */
const MAX_PIXELS_PER_TEXEL = 128;
const PROBE_PIXELS = 16;

export function fitted([across, down]: Vec2, { width, height }: Box): Lens {
  return { centre: [across / 2, down / 2], scale: Math.max(across / Math.max(width, 1), down / Math.max(height, 1)) };
}

export const closeUp = (centre: Vec2): Lens => ({ centre, scale: 1 / PROBE_PIXELS });

/** The place in the layer, in texels, under a point of the box. */
export function texelUnder({ centre, scale }: Lens, box: Box, [x, y]: Vec2): Vec2 {
  return [centre[0] + (x - box.width / 2) * scale, centre[1] + (y - box.height / 2) * scale];
}

/** Moves the layer by CSS pixels. Its edge stops at the middle of the box, so it cannot be lost. */
export function panned({ centre, scale }: Lens, by: Vec2, texels: Vec2): Lens {
  return {
    centre: centre.map((value, axis) => MathUtils.clamp(value - by[axis] * scale, 0, texels[axis])) as Vec2,
    scale,
  };
}

/** Magnifies about a place in the layer, which stays where it is. Null, for the whole layer, once that fits. */
export function zoomed(lens: Lens, factor: number, about: Vec2, texels: Vec2, box: Box): Lens | null {
  const scale = Math.max(lens.scale / factor, 1 / MAX_PIXELS_PER_TEXEL);
  if (scale >= fitted(texels, box).scale) return null;
  const centre = about.map((value, axis) => value + ((lens.centre[axis] - value) * scale) / lens.scale) as Vec2;
  return panned({ centre, scale }, [0, 0], texels);
}

/** Moves as little as will keep a texel in the box, with a margin. */
export function showing({ centre, scale }: Lens, texel: Vec2, { width, height }: Box): Lens {
  const reach = [width, height].map((side) => Math.max(side * scale * 0.45 - 1, 0));
  const moved = texel.map((value, axis) =>
    MathUtils.clamp(centre[axis], value + 0.5 - reach[axis], value + 0.5 + reach[axis]),
  );
  return { centre: moved as Vec2, scale };
}

import type { Vec3 } from '../../../math/vectors.ts';
import type { Light } from '../../../scene/schema.ts';
import type { ViewPlace } from '../../plan.ts';

/** A square part of a map, in shares of the map's side. As in WebGL, `y` counts from the first row. */
export interface Square {
  x: number;
  y: number;
  side: number;
}

const WHOLE: Square = { x: 0, y: 0, side: 1 };
/** Texels left empty about a spot light in its slot, and about a map that is fitted to `shadowBounds`. */
export const SPOT_INSET = 4;
const BOUNDS_INSET = 2;

/** The first `count` cells of a grid `across` cells wide, which fill one column of `height` before the next. */
function cells({ x, y, side }: Square, across: number, count = across ** 2, height = across): Square[] {
  const step = side / across;
  return Array.from({ length: count }, (_, i) => ({
    x: x + Math.floor(i / height) * step,
    y: y + (i % height) * step,
    side: step,
  }));
}

const inset = ({ x, y, side }: Square, by: number): Square => ({ x: x + by, y: y + by, side: side - 2 * by });

/** The atlas's slots, largest first. With no `split`, the smallest grid that holds `lightCount`. */
export function atlasSlots(split: number[] | null, lightCount: number): Square[] {
  const [across = 1, ...inner] = split ?? [Math.ceil(Math.sqrt(lightCount))];
  if (across <= 1) return [WHOLE];
  // PlayCanvas compares sizes in whole 1024ths.
  const size = ({ side }: Square): number => Math.floor(side * 1024);
  return cells(WHOLE, across)
    .flatMap((cell, i) => cells(cell, inner[i] ?? 1))
    .sort((a, b) => size(b) - size(a));
}

/** A spot light's view in its slot, or an omni light's six, which leave a third of the slot empty. */
export function slotViews(light: Light, slot: Square, resolution: number): Square[] {
  return light.type === 'spot' ? [inset(slot, SPOT_INSET / resolution)] : cells(slot, 3, 6, 2);
}

export function cascadeCount({ shadows: { playcanvas } }: Light): number {
  return playcanvas.shadowBounds.enabled ? 1 : playcanvas.numCascades;
}

/** A directional light's views in its own map. */
export function directionalViews(light: Light, resolution: number): Square[] {
  if (light.shadows.playcanvas.shadowBounds.enabled) return [inset(WHOLE, BOUNDS_INSET / resolution)];
  return cascadeCount(light) === 1 ? [WHOLE] : cells(WHOLE, 2, cascadeCount(light));
}

/** PlayCanvas rounds a viewport down to whole texels, but not the coordinates of its lookups. */
export function placeOf(square: Square, resolution: number): Omit<ViewPlace, 'texture'> {
  const exact = [square.x, square.y, square.side].map((share) => share * resolution);
  // In a slot too small for its inset, one texel stands in for none.
  const side = Math.max(Math.floor(exact[2]), 1);
  const [x, y] = [0, 1].map((axis) => Math.min(Math.floor(exact[axis]), resolution - side));
  const rounding = [exact[0] - x, exact[1] - y, exact[2] - side].map((lost) => Math.max(lost, 0)) as Vec3;
  return { layer: 0, viewport: { x, y, width: side, height: side }, rounding };
}

/** A view's side in texels, before rounding. */
export const exactSide = ({ viewport, rounding }: ViewPlace): number => viewport.width + (rounding?.[2] ?? 0);

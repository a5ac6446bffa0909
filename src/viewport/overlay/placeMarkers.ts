import { Vector3 } from 'three';
import { isSame, type Selected } from '../../editor/selection.ts';
import type { Size } from '../../session/resolution.ts';
import { type Lens, project } from '../camera/lens.ts';
import type { Marker } from './markers.ts';

/** In CSS pixels. An icon that is closer than this to another would be mostly hidden by it. */
const MIN_GAP = 8;

/** `x` and `y` are CSS pixels from the picture's top left. */
export interface PlacedMarker extends Marker {
  x: number;
  y: number;
  selected: boolean;
}

/**
 * The markers in view, from the topmost: the selected ones, then the rest from the nearest. One that would be mostly
 * hidden is left out (greedy decluttering), so a street of lamps does not pile hundreds of icons on its far end.
 */
export function placeMarkers(markers: Marker[], lens: Lens, box: Size, selection: readonly Selected[]): PlacedMarker[] {
  const inView = markers.flatMap((marker) => {
    const at = project(lens, marker.position);
    if (!at) return [];
    const selected = selection.some((item) => isSame(item, marker));
    const depth = -new Vector3(...marker.position).applyMatrix4(lens.matrixWorldInverse).z;
    return [{ ...marker, x: at.u * box.width, y: at.v * box.height, selected, depth }];
  });
  inView.sort((a, b) => Number(b.selected) - Number(a.selected) || a.depth - b.depth);
  const placed: PlacedMarker[] = [];
  for (const marker of inView) {
    if (placed.every(({ x, y }) => (x - marker.x) ** 2 + (y - marker.y) ** 2 >= MIN_GAP ** 2)) placed.push(marker);
  }
  return placed;
}

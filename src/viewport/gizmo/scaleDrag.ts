import { type Vector2, Vector3 } from 'three';

// three.js scales by the ratio of the pointer's distances from the pivot, which has no bound near the pivot and turns
// negative past it. These factors are measured on the screen instead. Points are CSS pixels from the pivot, with Y up.

/** Dragging the centre handle this far right or up doubles the size. */
const PIXELS_TO_DOUBLE = 100;
/** An axis held closer to the pivot than this scales as if it were held here. */
const MIN_LEVER_PIXELS = 40;
const MIN_FACTOR = 0.01;

export interface ScaleHandle {
  /** The axes that it scales: "X", "XY", "XYZ" and so on. */
  axes: string;
  grabbed: Vector2;
  /** The unit direction in which a drag enlarges. The centre handle has none of its own. */
  outward: Vector2;
}

/** The stretch along the pivot's axes, which is always positive. `snap` is the step that it keeps to, if any. */
export function stretchAt({ axes, grabbed, outward }: ScaleHandle, pointer: Vector2, snap: number | null): Vector3 {
  const moved = pointer.clone().sub(grabbed);
  const free =
    axes === 'XYZ'
      ? 2 ** ((moved.x + moved.y) / PIXELS_TO_DOUBLE)
      : 1 + moved.dot(outward) / Math.max(grabbed.dot(outward), MIN_LEVER_PIXELS);
  const factor = snap ? Math.max(Math.round(free / snap), 1) * snap : Math.max(free, MIN_FACTOR);
  return new Vector3(...[...'XYZ'].map((axis) => (axes.includes(axis) ? factor : 1)));
}

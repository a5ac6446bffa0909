// From what an engine keeps to the fields of a scene.
import type { CameraState, Fields } from './protocol.ts';
import type { Recorder } from './recorder.ts';

export const DEGREES = 180 / Math.PI;
/** Temporal anti-aliasing moves the centre of the view by less than this. */
const MAX_JITTER = 0.01;

export const clamp = (value: number, min = 0, max = 1): number => Math.min(Math.max(value, min), max);

/** A linear colour from one that is stored with `gamma`. */
export const linearColor = ({ r, g, b }: { r: number; g: number; b: number }, gamma = 1): number[] =>
  [r, g, b].map((value) => clamp(value) ** gamma);

/** `matrix` places a camera that looks along −Z. The projection may be of either hand. */
export function cameraState(
  out: Recorder,
  matrix: number[],
  projection: ArrayLike<number>,
  near: number,
  far: number,
): CameraState {
  const [x, y] = [projection[0], projection[5]];
  const aspect = Math.abs(y / x);
  if (projection[11] !== 0) {
    if (Math.hypot(projection[8], projection[9]) > MAX_JITTER)
      out.omit('The offset of the camera’s view, so the picture here is centred');
    return { matrix, aspect, fields: { fov: 2 * DEGREES * Math.atan(1 / Math.abs(y)), near, far } };
  }
  // A camera here is centred, and its near plane lies in front of it.
  const back = near > 0 ? 0 : 0.1 - near;
  for (let i = 0; i < 3; i++)
    matrix[12 + i] += back * matrix[8 + i] - (projection[12] / x) * matrix[i] - (projection[13] / y) * matrix[4 + i];
  const fields = { projection: 'orthographic', height: Math.abs(2 / y), near: near + back, far: far + back };
  return { matrix, aspect, fields };
}

/** A texture's transform, from where it takes the U axis, the V axis and the origin. */
export function uvTransform([ux, uy, vx, vy, ...offset]: number[]): Fields {
  const length = Math.hypot(ux, uy);
  return { offset, rotation: DEGREES * Math.atan2(-uy, ux), scale: [length, (ux * vy - uy * vx) / length || 0] };
}

const variants = new WeakMap<object, Map<string, object>>();

/** Stands for `owner` in the recorder, where one object of the page's reads in more than one way. */
export function variantOf(owner: object, name: string): object {
  const known = variants.get(owner) ?? new Map<string, object>();
  const variant = known.get(name) ?? {};
  variants.set(owner, known.set(name, variant));
  return variant;
}

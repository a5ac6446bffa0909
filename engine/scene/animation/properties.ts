import { Euler, Quaternion } from 'three';
import { sameNumbers } from '../../cache/equality.ts';
import { clamp, RADIANS, type Vec3 } from '../../math/vectors.ts';
import { MAX_COORDINATE } from '../fields.ts';
import { type Curve, valueWidth } from './keyframes.ts';
import { ANIMATED_FIELDS, MAX_MORPH_TARGETS, MAX_TIME, type Track } from './schema.ts';

type Property = Track['property'];

interface PropertyRule {
  /** The numbers in a key's value. Morph weights have as many as their mesh has targets. */
  width?: number;
  /** How a change to the rest value changes the keys. */
  carry: 'add' | 'multiply' | 'turn' | 'switch';
  min?: number;
  max?: number;
}

/** Clips hide things by scaling them to nothing, which would leave them no normals. */
export const MIN_SCALE = 1e-6;
const MIN_LENGTH = 1e-9;

const RULES: Record<Property, PropertyRule> = {
  position: { width: 3, carry: 'add' },
  rotation: { width: 4, carry: 'turn' },
  scale: { width: 3, carry: 'multiply' },
  morphWeights: { carry: 'add' },
  visible: { width: 1, carry: 'switch' },
  enabled: { width: 1, carry: 'switch' },
  direction: { width: 3, carry: 'add' },
  color: { width: 3, carry: 'add', min: 0, max: 1 },
  intensity: { width: 1, carry: 'multiply', min: 0, max: 1e18 },
  range: { width: 1, carry: 'multiply', min: MIN_LENGTH },
  innerAngle: { width: 1, carry: 'add', min: 0, max: 90 },
  outerAngle: { width: 1, carry: 'add', min: 0.01, max: 90 },
  fov: { width: 1, carry: 'add', min: 1, max: 170 },
  height: { width: 1, carry: 'multiply', min: MIN_LENGTH },
  near: { width: 1, carry: 'multiply', min: MIN_LENGTH },
  far: { width: 1, carry: 'multiply', min: MIN_LENGTH },
};

/** Why a track cannot be played, in words that follow its name. Null if it can. */
export function trackFault(track: Pick<Track, 'kind' | 'property' | 'interpolation'>, curve: Curve): string | null {
  const { kind, property, interpolation } = track;
  const { times, values } = curve;
  if (!(ANIMATED_FIELDS[kind] as readonly string[]).includes(property))
    return `drives ${property}, which no ${kind} has`;
  if (times.length === 0) return 'has no keys';
  for (let i = 0; i < times.length; i++) {
    if (!(Math.abs(times[i]) <= MAX_TIME)) return `has a key at ${times[i]} s, which is out of range`;
    if (times[i] < times[i - 1]) return 'has keys that go back in time';
  }
  const width = valueWidth(curve, interpolation);
  const wanted = RULES[property].width ?? clamp(Math.round(width), 1, MAX_MORPH_TARGETS);
  if (width !== wanted) {
    const each = wanted * (interpolation === 'cubic' ? 3 : 1);
    return `has ${values.length} numbers for its ${times.length} times, but needs ${each} for each`;
  }
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return 'has a value that is not a number';
  return null;
}

export const quaternionOf = ([x = 0, y = 0, z = 0]: readonly number[]): Quaternion =>
  new Quaternion().setFromEuler(new Euler(x * RADIANS, y * RADIANS, z * RADIANS));

/** Copied for each result, because V8 would pretenure an array literal (see `placement.ts`). */
const ANGLES = [0.5, 0.5, 0.5];

/** Euler angles in the order XYZ. The last is found from the first (Mike Day's method), which stays exact at gimbal lock. */
export function eulerOf(turn: readonly number[]): Vec3 {
  const x = turn[0];
  const y = turn[1];
  const z = turn[2];
  const w = turn[3];
  const squared = x * x + y * y + z * z + w * w;
  const s = squared > 0 ? 2 / squared : 0;
  // biome-ignore format: it is a matrix.
  const m11 = 1 - s * (y * y + z * z), m12 = s * (x * y - z * w), m13 = s * (x * z + y * w),
        m21 = s * (x * y + z * w), m22 = 1 - s * (x * x + z * z), m23 = s * (y * z - x * w),
        m31 = s * (x * z - y * w), m32 = s * (y * z + x * w), m33 = 1 - s * (x * x + y * y);
  // The sine and cosine of the first angle, both times one length, which the last angle does not depend on.
  const sin = -m23;
  const cos = m23 === 0 && m33 === 0 ? 1 : m33;
  const aboutX = Math.atan2(sin, cos);
  const aboutY = Math.atan2(m13, Math.sqrt(m11 * m11 + m12 * m12));
  const aboutZ = Math.atan2(cos * m21 + sin * m31, cos * m22 + sin * m32);
  const angles = ANGLES.slice() as Vec3;
  angles[0] = aboutX / RADIANS;
  angles[1] = aboutY / RADIANS;
  angles[2] = aboutZ / RADIANS;
  return angles;
}

/** Whether `carried` changes anything. */
export const carries = (from: number[], to: number[]): boolean => from.length > 0 && !sameNumbers(from, to);

/** `value`, changed as `from` was to make `to`. All three are in the field's own units. */
export function carried(property: Property, value: number[], from: number[], to: number[]): number[] {
  if (!carries(from, to)) return value;
  const { carry } = RULES[property];
  if (carry === 'turn')
    return eulerOf(quaternionOf(to).multiply(quaternionOf(from).invert()).multiply(quaternionOf(value)).toArray());
  if (carry === 'switch') return to;
  return value.map((number, i) => {
    const [before, after] = [from[i] ?? 0, to[i] ?? 0];
    return carry === 'multiply' && before !== 0 ? (number * after) / before : number + after - before;
  });
}

/** The nearest value that a scene may hold. */
export function allowed(property: Property, value: number[]): number[] {
  const { min = -MAX_COORDINATE, max = MAX_COORDINATE } = RULES[property];
  if (property === 'direction' && Math.hypot(...value) < MIN_LENGTH) return [0, -1, 0];
  const nearest = value.slice();
  for (let i = 0; i < value.length; i++) {
    // Adding zero turns -0 into 0.
    nearest[i] = property === 'scale' && Math.abs(value[i]) < MIN_SCALE ? MIN_SCALE : clamp(value[i], min, max) + 0;
  }
  return nearest;
}

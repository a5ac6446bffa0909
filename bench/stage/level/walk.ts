import type { View } from '../setting.ts';
import { PITCH } from './streets.ts';

const EYE_HEIGHT = 1.7;
/** Metres a step. It is faster than anyone walks, so that 120 steps take in a street, a corner and the next street. */
const STRIDE = 0.25;
const CORNER_RADIUS = 5;
const STRAIGHT = PITCH - 2 * CORNER_RADIUS;
/** One side of the block and the corner after it. */
const LEG = STRAIGHT + (Math.PI / 2) * CORNER_RADIUS;
/** How far along the first side step 0 is. The dragged box is then in view. */
const START = 8;

/** Laps the block beside the origin, along the middle of the road, glancing 15° to each side. */
export function walkAt(step: number): View {
  const legs = (START + step * STRIDE) / LEG;
  const along = (legs - Math.floor(legs)) * LEG;
  const turned = Math.max(along - STRAIGHT, 0) / CORNER_RADIUS;
  // From the block's centre, on the first leg, which runs towards −X and turns towards +Z.
  const x = STRAIGHT / 2 - Math.min(along, STRAIGHT) - CORNER_RADIUS * Math.sin(turned);
  const z = -STRAIGHT / 2 - CORNER_RADIUS * Math.cos(turned);
  const quarters = (Math.floor(legs) * Math.PI) / 2;
  const [sin, cos] = [Math.sin(quarters), Math.cos(quarters)];
  const [eyeX, eyeZ] = [PITCH / 2 + x * cos + z * sin, PITCH / 2 + z * cos - x * sin];
  const gaze = quarters + turned + 0.26 * Math.sin(step / 15);
  return {
    position: [eyeX, EYE_HEIGHT, eyeZ],
    target: [eyeX - 10 * Math.cos(gaze), EYE_HEIGHT, eyeZ + 10 * Math.sin(gaze)],
  };
}

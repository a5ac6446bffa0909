import { type Bounds, boundsCorners } from '../../math/bounds.ts';
import type { Rect } from '../../math/rect.ts';
import { projectedRect, unionRect } from '../../math/rect.ts';
import type { Vec3 } from '../../math/vectors.ts';
import type { Settings } from '../../scene/schema.ts';
import { lookupReach } from '../../shadows/rules/blitz3d/fit.ts';
import type { ViewSetup } from '../frame/frameBindings.ts';
import type { LayerJob } from '../passes/shadowPass.ts';
import type { ChangedBox } from '../world/world.ts';
import { shadowVolume } from './damage.ts';

/** The pixels that a few changed entities can affect, by being seen or by their shadows. Null if there are none. */
export function pictureDamage(
  view: ViewSetup,
  boxes: ChangedBox[],
  jobs: LayerJob[],
  settings: Settings,
  receivers: Bounds,
): Rect | null {
  const { frustum, width, height } = view;
  const whole = { x: 0, y: 0, width, height };
  const cover = (points: Vec3[] | null): Rect | null =>
    points ? projectedRect(points, frustum, width, height) : whole;

  let rect: Rect | null = null;
  for (const { bounds } of boxes) rect = unionRect(rect, cover(boundsCorners(bounds)));
  for (const { source, layer, casters, rect: part } of jobs) {
    if (!part) return whole;
    const reach = lookupReach(settings, source.light);
    for (const caster of casters) rect = unionRect(rect, cover(shadowVolume(caster, layer, reach, receivers)));
  }
  return rect;
}

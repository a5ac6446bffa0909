import type { Bounds } from '../../math/bounds.ts';
import { boundsCorners, emptyBounds, includePoint, isEmptyBounds, unionBounds } from '../../math/bounds.ts';
import { type Frustum, frustumCorners } from '../../math/frustum.ts';
import type { Rect } from '../../math/rect.ts';
import { expandRect, projectedRect, unionRect } from '../../math/rect.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { FOG_SPREAD } from '../../shaders/post/fog.ts';
import type { CasterDraws } from '../materials/batchDraws.ts';
import type { RenderOptions } from '../options.ts';
import type { StaleView } from '../shadows/staleViews.ts';
import { findStaleViews } from '../shadows/staleViews.ts';
import { shadowVolume } from '../visibility/damage.ts';
import { type FogDamage, findFogDamage } from '../visibility/fogDamage.ts';
import type { WorldChanges } from '../world/world.ts';
import type { FrameState, PictureState } from './upload.ts';
import type { ViewSetup } from './viewBuffer.ts';

/** What a frame must draw. */
export interface Stale {
  /** By source index. */
  views: StaleView[][];
  /** The part of the main view whose surfaces are drawn, or null for none of it. */
  surfaces: Rect | null;
  /** The part of the picture that is finished again: the same, or with fog, a larger one. */
  picture: Rect | null;
  /** Which of the fog's rays in that part are marched again. Absent for all of them. */
  fog?: FogDamage;
}

/** Past this many in one view, their shadows are found as one box's. The picture's stale part is one rectangle anyway. */
const MAX_SEPARATE_CASTERS = 4;
/** Fog shows shadows short of the near plane, so for them it is moved this close. A perspective cannot divide by zero. */
const AT_THE_EYE = 1e-6;

const REBUILT: WorldChanges = { extent: 'rebuilt', boxes: [] };

/** The step that compares a frame with the last one drawn. It makes no GPU calls. */
export class Staleness {
  /** What each light's views were last drawn with. */
  private casterDraws = new Map<string, CasterDraws>();
  private picture: PictureState | undefined;

  /** The caller must draw all that it returns. `receivers` is the box about everything that is shown. */
  find(state: FrameState, receivers: Bounds, options: RenderOptions): Stale {
    const { sources, casterDraws, changes } = state;
    const views = sources.map((source) => {
      const draws = casterDraws[source.index];
      return findStaleViews(source, draws.casting, this.casterDraws.get(source.light.id) === draws ? changes : REBUILT);
    });
    const unchanged = state.picture === this.picture;
    this.casterDraws = new Map(sources.map(({ light, index }) => [light.id, casterDraws[index]]));
    this.picture = options.mapsOnly ? undefined : state.picture;
    if (options.mapsOnly) return { views, surfaces: null, picture: null };

    const { view, targets, mirrors, emitters } = state.picture;
    const entitiesChanged = changes.extent !== 'boxes' || changes.boxes.length > 0;
    // Mirrors and particles show a change far from where it happened.
    const local =
      changes.extent === 'boxes' &&
      mirrors.length + emitters.length === 0 &&
      (options.partialRedraw ?? true) &&
      !isEmptyBounds(receivers);
    if (!unchanged || (entitiesChanged && !local)) return { views, surfaces: wholeOf(view), picture: wholeOf(view) };

    let surfaces = shadowDamage(view, views.flat(), receivers);
    for (const { bounds } of changes.boxes) surfaces = unionRect(surfaces, cover(view, boundsCorners(bounds)));
    if (!targets.fog) return { views, surfaces, picture: surfaces };

    const air = foggedAir(view.frustum, state.lightingInput.setup.fog.distance);
    const fromEye = { ...view, frustum: { ...view.frustum, near: view.frustum.near * AT_THE_EYE } };
    const rays = unionRect(surfaces, shadowDamage(fromEye, views.flat(), air));
    const picture = rays && expandRect(rays, FOG_SPREAD, view.width, view.height);
    return { views, surfaces, picture, fog: findFogDamage(surfaces, views) };
  }
}

const wholeOf = ({ width, height }: ViewSetup): Rect => ({ x: 0, y: 0, width, height });

/** The pixels that see into the convex hull of `points`. Null points may be anywhere. */
const cover = (view: ViewSetup, points: Vec3[] | null): Rect | null =>
  points ? projectedRect(points, view.frustum, view.width, view.height) : wholeOf(view);

/** The pixels that can see a changed caster's shadow on anything in `receivers`. Null if there are none. */
function shadowDamage(view: ViewSetup, staleViews: StaleView[], receivers: Bounds): Rect | null {
  let rect: Rect | null = null;
  for (const { source, viewIndex, casters, rect: part } of staleViews) {
    if (!part) return wholeOf(view);
    const shadowView = source.views[viewIndex];
    for (const caster of casters.length > MAX_SEPARATE_CASTERS ? [unionBounds(casters)] : casters) {
      if (rect?.width === view.width && rect.height === view.height) return rect;
      rect = unionRect(rect, cover(view, shadowVolume(caster, shadowView, shadowView.reach, receivers)));
    }
  }
  return rect;
}

/** The box about all that the fog's rays pass through. They start at the eye, short of the near plane. */
function foggedAir(frustum: Frustum, distance: number): Bounds {
  const air = emptyBounds();
  for (const corner of frustumCorners({ ...frustum, near: 0, far: Math.min(frustum.far, distance) }))
    includePoint(air, corner);
  return air;
}

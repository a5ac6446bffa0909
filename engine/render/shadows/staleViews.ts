import { dequal } from 'dequal';
import { sameFields, sameItems } from '../../cache/equality.ts';
import { extended } from '../../cache/extended.ts';
import type { Bounds } from '../../math/bounds.ts';
import { boundsCorners, expandBounds } from '../../math/bounds.ts';
import type { Rect } from '../../math/rect.ts';
import { projectedRect, unionRect } from '../../math/rect.ts';
import type { Casting } from '../../shadows/casting.ts';
import type { ShadowView } from '../../shadows/plan.ts';
import type { ShadowJob } from '../passes/shadowPass.ts';
import type { LayerReport, RedrawReason } from '../report.ts';
import type { WorldChanges } from '../world/world.ts';
import { casterFlags } from '../world/world.ts';
import type { DepthTexture, Source } from './shadowMaps.ts';

/** A shadow view, or a part of one, that must be drawn again. */
export interface StaleView {
  source: Source;
  map: DepthTexture;
  viewIndex: number;
  /** From the top left of its viewport. Null for all of it. */
  rect: Rect | null;
  reason: RedrawReason;
  /** For a part: the boxes of the casters that made it stale, and one of their ids. */
  casters: Bounds[];
  entityId: string | null;
}

/** Compares a source's views with what its texture holds. */
export function findStaleViews(source: Source, casting: Casting, changes: WorldChanges): StaleView[] {
  const { light, map, views } = source;
  if (!map) return [];
  const changed = changes.boxes
    .filter(({ flags }) => flags & casterFlags(casting))
    .map((box) => {
      const bounds = expandBounds(box.bounds, Math.abs(casting.inset));
      return { id: box.id, bounds, corners: boundsCorners(bounds) };
    });
  const held = map.contents.get(light.id);
  const stale: StaleView[] = [];
  views.forEach((view, viewIndex) => {
    const reason = wholeViewReason(held?.[viewIndex], view, changes);
    if (reason) stale.push({ source, map, viewIndex, rect: null, reason, casters: [], entityId: null });
    if (reason || changed.length === 0) return;

    let rect: Rect | null = null;
    let entityId: string | null = null;
    const casters: Bounds[] = [];
    const volume = view.casterNear === undefined ? view : { ...view, near: view.casterNear };
    for (const { bounds, corners, id } of changed) {
      const touched = projectedRect(corners, volume, view.viewport.width, view.viewport.height);
      if (!touched) continue;
      rect = unionRect(rect, touched);
      casters.push(bounds);
      entityId = id;
    }
    if (rect) stale.push({ source, map, viewIndex, rect, reason: 'caster-changed', casters, entityId });
  });
  return stale;
}

/** Whether the same casters land on the same texels of both. */
export const sameVolume = (a: ShadowView, b: ShadowView): boolean =>
  dequal(a.clipFromWorld, b.clipFromWorld) && a.casterNear === b.casterNear;

function wholeViewReason(held: ShadowView | undefined, view: ShadowView, changes: WorldChanges): RedrawReason | null {
  if (!held || held.layer !== view.layer || !sameFields(held.viewport, view.viewport)) return 'allocated';
  if (!sameVolume(held, view)) {
    return view.slice && sameItems(held.forward, view.forward) ? 'cascade-refitted' : 'light-changed';
  }
  return { boxes: null, moved: 'caster-changed' as const, rebuilt: 'scene-changed' as const }[changes.extent];
}

/** Records what each texture holds after a frame, and why each view was last drawn. */
export function noteContents(sources: Source[], drawn: ShadowJob[], frame: number): void {
  // Another light may take the place of one that has left a texture, whether for another texture or for none.
  for (const { map } of sources) {
    map?.contents.forEach((_, id) => {
      if (!sources.some((source) => source.map === map && source.light.id === id)) map.contents.delete(id);
    });
  }
  for (const source of sources) {
    const { light, map, views } = source;
    if (!map) continue;
    const held = map.contents.get(light.id);
    const reports = views.map((view, viewIndex): LayerReport => {
      const job = drawn.find((each) => each.source === source && each.viewIndex === viewIndex);
      const before = held?.at(viewIndex);
      // A view that was not fitted again still has the very same matrix.
      if (!job)
        return before?.clipFromWorld === view.clipFromWorld
          ? before
          : extended(view, { lastRedraw: before?.lastRedraw ?? null });
      const { rect, reason, entityId, instances: casters } = job;
      const share = rect ? (rect.width * rect.height) / (view.viewport.width * view.viewport.height) : 1;
      return extended(view, { lastRedraw: { frame, reason, entityId, share, casters } });
    });
    map.contents.set(light.id, reports);
  }
}

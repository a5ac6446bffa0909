import { Vector3 } from 'three';
import type { PicturePoint } from '../../editor/clickTool.ts';
import { getScene } from '../../editor/document.ts';
import { sceneGraph } from '../../editor/graph.ts';
import { type Hit, pickVisible } from '../../editor/picking.ts';
import { getSelection, idsOf, type Selected } from '../../editor/selection.ts';
import { useView } from '../../editor/view.ts';
import type { Size } from '../../session/resolution.ts';
import { type Lens, rayThrough, viewHeightAt } from '../camera/lens.ts';
import { sceneMarkers } from './markers.ts';
import { placeMarkers } from './placeMarkers.ts';

const MARKER_RADIUS = 12;

/** What lies under the pointer. */
export interface Target {
  item: Selected;
  point: Vector3;
  /** It is selected, or moves with something that is. */
  inSelection: boolean;
  /** A drag that starts on it moves it. Otherwise the drag orbits. */
  draggable: boolean;
}

export function targetAt(lens: Lens, at: PicturePoint, box: Size): Target | null {
  return markerAt(lens, at, box) ?? surfaceAt(lens, at);
}

function markerAt(lens: Lens, at: PicturePoint, box: Size): Target | undefined {
  if (!useView.getState().showHelpers) return undefined;
  const marker = placeMarkers(sceneMarkers(getScene()), lens, box, getSelection()).find(
    ({ x, y }) => Math.hypot(x - at.u * box.width, y - at.v * box.height) <= MARKER_RADIUS,
  );
  if (!marker) return undefined;
  const ray = rayThrough(lens, at);
  return {
    item: { kind: marker.kind, id: marker.id },
    point: ray.closestPointToPoint(new Vector3(...marker.position), new Vector3()),
    inSelection: marker.selected,
    draggable: true,
  };
}

function surfaceAt(lens: Lens, at: PicturePoint): Target | null {
  const scene = getScene();
  const hit = pickVisible(rayThrough(lens, at));
  if (!hit) return null;
  const graph = sceneGraph(scene);
  const selected = new Set(idsOf(getSelection(), 'entity'));
  let above = hit.index;
  while (above >= 0 && !selected.has(scene.entities[above].id)) above = graph.parentOf(above);
  const inSelection = above >= 0;
  const item: Selected = { kind: 'entity', id: scene.entities[hit.index].id };
  // While flying or walking, a drag on any surface looks around.
  const draggable = useView.getState().travel === 'orbit' && isProp(lens, hit, inSelection);
  return { item, point: hit.point, inSelection, draggable };
}

/**
 * Floors and walls fill the view, and people drag on them to orbit. So what is larger than the view
 * has to be selected before it can be dragged, and a floor moves only by the gizmo.
 */
function isProp(lens: Lens, hit: Hit, selected: boolean): boolean {
  const { min, max } = sceneGraph().worldBounds(hit.index);
  const extent = new Vector3(...max).sub(new Vector3(...min));
  const viewHeight = viewHeightAt(lens, hit.point);
  const isFloor = extent.y < 0.1 * Math.min(extent.x, extent.z);
  if (isFloor) return extent.length() < viewHeight / 2;
  return selected || extent.length() < viewHeight;
}

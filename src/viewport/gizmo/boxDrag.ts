import { Vector3 } from 'three';
import { type BoxSetters, type Frustum, type Light, poseScene, rulesOf, sceneSchema } from '../../../engine/index.ts';
import type { PicturePoint } from '../../editor/clickTool.ts';
import { getScene } from '../../editor/document.ts';
import { editLight } from '../../editor/edits.ts';
import { getSelection, useSelection } from '../../editor/selection.ts';
import { getViewCamera, useView } from '../../editor/view.ts';
import { useReport } from '../../session/report.ts';
import type { Size } from '../../session/resolution.ts';
import type { Lens } from '../camera/lens.ts';
import { lensFor, project, rayThrough, viewHeightAt } from '../camera/lens.ts';
import type { Drag } from './drag.ts';
import { type BoxHandle, boxHandles, nearestAlong, placeSide } from './shadowBox.ts';

/** In CSS pixels. */
const HANDLE_RADIUS = 10;
/** How far from what the camera looks at a plane's handle may be, as a share of the view's height there. */
const PLANE_REACH = 0.35;
const LIGHT_SCHEMA = sceneSchema.shape.lights.unwrap().element;

export interface EditableBox {
  light: Light;
  box: Frustum;
  setters: BoxSetters;
  /** For the sides that have a setter. */
  handles: BoxHandle[];
}

/** The box of the selected directional light as last drawn, if its rules let any side be dragged. */
export function editableBox(): EditableBox | undefined {
  const [item, ...others] = getSelection();
  const { report, drawn } = useReport.getState();
  if (item?.kind !== 'light' || others.length > 0 || !useView.getState().showHelpers) return undefined;
  const scene = poseScene(getScene());
  const light = scene.lights.find(({ id, type }) => id === item.id && type === 'directional');
  const views = report?.sources.find(({ lightId }) => lightId === item.id)?.views;
  if (!light || views?.length !== 1 || drawn?.scene.settings.rules !== scene.settings.rules) return undefined;
  const setters = rulesOf(scene).boxSetters?.(scene, light, views[0]) ?? {};
  const camera = getViewCamera();
  const reach = PLANE_REACH * viewHeightAt(lensFor(camera, 1), new Vector3(...camera.target));
  const handles = boxHandles(views[0], camera.target, reach, getScene().settings).filter(({ side }) => setters[side]);
  return handles.length > 0 ? { light, box: views[0], setters, handles } : undefined;
}

/** Follows every frame, but only while there is a box. */
export function useEditableBox(): EditableBox | undefined {
  useSelection();
  useReport(({ report }) => editableBox() && report);
  return editableBox();
}

/** The drag that a press at a point would start, if a handle of the box is there. */
export function boxDragAt(lens: Lens, at: PicturePoint, picture: Size): Drag | undefined {
  const editable = editableBox();
  const gap = ({ position }: BoxHandle): number => {
    const point = project(lens, position);
    return point ? Math.hypot((point.u - at.u) * picture.width, (point.v - at.v) * picture.height) : Infinity;
  };
  const handle = editable?.handles.toSorted((a, b) => gap(a) - gap(b))[0];
  if (!editable || !handle || gap(handle) > HANDLE_RADIUS) return undefined;

  const { light, box, setters } = editable;
  const grabbed = nearestAlong(handle, rayThrough(lens, at)) ?? 0;
  // A round length of about a pixel.
  const fineStep = 10 ** Math.round(Math.log10(viewHeightAt(lens, new Vector3(...handle.position)) / picture.height));
  return {
    move(pointer) {
      const along = nearestAlong(handle, rayThrough(lens, pointer));
      if (along === undefined) return;
      const step = pointer.snapping ? useView.getState().snapSteps.metres : fineStep;
      const moved = setters[handle.side]?.(placeSide(box, handle.side, handle.shownAt + along - grabbed, step));
      if (!moved || !LIGHT_SCHEMA.safeParse(moved).success) return;
      // The rules were given the light in world space, so only its shadow settings are taken back.
      editLight('Resize shadow box', light.id, (own) => ({ ...own, shadows: moved.shadows }));
    },
  };
}

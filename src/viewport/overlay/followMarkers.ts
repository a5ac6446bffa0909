import { dequal } from 'dequal';
import { shallow } from 'zustand/shallow';
import { getScene, useDocument } from '../../editor/document.ts';
import { getSelection, useSelection } from '../../editor/selection.ts';
import { getViewCamera, useView } from '../../editor/view.ts';
import type { Size } from '../../session/resolution.ts';
import { lensFor } from '../camera/lens.ts';
import { drawMarkers, readMarkerStyle } from './drawMarkers.ts';
import { markerInputs, sceneMarkers } from './markers.ts';
import { placeMarkers } from './placeMarkers.ts';

/** Keeps the markers drawn on a canvas, at most once a frame however often the pointer moves. Returns what stops it. */
export function followMarkers(canvas: HTMLCanvasElement, box: Size): () => void {
  const style = readMarkerStyle(canvas);
  let seen: unknown[] = [];
  let drawn: unknown[] = [];
  let request: number | undefined;
  const draw = (): void => {
    request = undefined;
    const [scene, camera, selection] = [getScene(), getViewCamera(), getSelection()];
    const inputs = [camera, selection, devicePixelRatio, ...markerInputs(scene)];
    if (shallow(inputs, seen)) return;
    seen = inputs;
    const lens = lensFor(camera, box.width / box.height);
    const markers = placeMarkers(sceneMarkers(scene), lens, box, selection);
    // Each scene gives its lights their colours afresh.
    const drawing = [markers, devicePixelRatio, useDocument.getState().documentId];
    // Most changes of selection touch no marker, and the GPU would rasterise the canvas ahead of the picture's frame.
    if (dequal(drawing, drawn)) return;
    drawn = drawing;
    drawMarkers(canvas, box, markers, style);
  };
  const drawSoon = (): void => {
    request ??= requestAnimationFrame(draw);
  };
  draw();
  const stops = [useDocument, useView, useSelection].map((store) => store.subscribe(drawSoon));
  return () => {
    for (const stop of stops) stop();
    if (request !== undefined) cancelAnimationFrame(request);
  };
}

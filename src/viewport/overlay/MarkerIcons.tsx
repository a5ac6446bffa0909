import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { getScene, useScene } from '../../editor/document.ts';
import { useSelection } from '../../editor/selection.ts';
import { useViewCamera } from '../../editor/view.ts';
import type { Size } from '../../session/resolution.ts';
import { SCENE_ICONS } from '../../ui/index.ts';
import { lensFor } from '../camera/lens.ts';
import { drawMarkers, readMarkerStyle } from './drawMarkers.ts';
import { type Marker, markerInputs, sceneMarkers } from './markers.ts';
import { placeMarkers } from './placeMarkers.ts';

const SYMBOLS: Marker['symbol'][] = ['directional', 'spot', 'point', 'particles'];

/** Inside a canvas they are not shown. Their outlines are read from there. */
const GLYPHS = SYMBOLS.map((symbol) => {
  const Glyph = SCENE_ICONS[symbol];
  return <Glyph key={symbol} data-symbol={symbol} />;
});

/**
 * The icons are drawn on a canvas, because elements that move make the browser lay out and paint the page in every frame
 * of an orbit. It takes no pointer events: the viewport's own hit test finds the marker under a click.
 */
export function MarkerIcons(box: Size): ReactNode {
  useScene(useShallow(markerInputs));
  const selection = useSelection(({ items }) => items);
  const lens = lensFor(useViewCamera(), box.width / box.height);
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const style = useMemo(() => canvas && readMarkerStyle(canvas), [canvas]);
  useLayoutEffect(() => {
    if (canvas && style) drawMarkers(canvas, box, placeMarkers(sceneMarkers(getScene()), lens, box, selection), style);
  });
  return (
    <canvas ref={setCanvas} className="viewport-layer">
      {GLYPHS}
    </canvas>
  );
}

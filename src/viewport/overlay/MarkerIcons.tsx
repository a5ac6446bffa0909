import { type ReactNode, useLayoutEffect, useState } from 'react';
import type { Size } from '../../session/resolution.ts';
import { SCENE_ICONS } from '../../ui/index.ts';
import { followMarkers } from './followMarkers.ts';
import type { Marker } from './markers.ts';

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
export function MarkerIcons({ width, height }: Size): ReactNode {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  useLayoutEffect(() => (canvas ? followMarkers(canvas, { width, height }) : undefined), [canvas, width, height]);
  return (
    <canvas ref={setCanvas} className="viewport-layer">
      {GLYPHS}
    </canvas>
  );
}

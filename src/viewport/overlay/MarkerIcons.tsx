import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { getScene, useScene } from '../../editor/document.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { useSelection } from '../../editor/selection.ts';
import { useViewCamera } from '../../editor/view.ts';
import type { Size } from '../../session/resolution.ts';
import { SCENE_ICONS } from '../../ui/index.ts';
import { lensFor } from '../camera/lens.ts';
import { type Marker, markerInputs, sceneMarkers } from './markers.ts';
import { placeMarkers } from './placeMarkers.ts';

const MarkerGlyph = memo(function MarkerGlyph({ symbol }: Pick<Marker, 'symbol'>): ReactNode {
  const Glyph = SCENE_ICONS[symbol];
  return <Glyph size={14} />;
});

/** The icons take no pointer events. The viewport's own hit test finds the marker under a click. */
export function MarkerIcons(box: Size): ReactNode {
  useScene(useShallow(markerInputs));
  const selection = useSelection(({ items }) => items);
  const lens = lensFor(useViewCamera(), box.width / box.height);
  return placeMarkers(sceneMarkers(getScene()), lens, box, selection)
    .reverse()
    .map(({ kind, id, symbol, on, selected, x, y }) => (
      <span
        key={`${kind}:${id}`}
        className={clsx('marker', { off: !on, selected })}
        style={{ translate: `${x}px ${y}px`, color: kind === 'light' ? lightColor(id) : undefined }}
      >
        <MarkerGlyph symbol={symbol} />
      </span>
    ));
}

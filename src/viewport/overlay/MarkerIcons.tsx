import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { getScene, useScene } from '../../editor/document.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { isSame, useSelection } from '../../editor/selection.ts';
import { useViewCamera } from '../../editor/view.ts';
import { SCENE_ICONS } from '../../ui/index.ts';
import { lensFor, project } from '../camera/lens.ts';
import { markerInputs, sceneMarkers } from './markers.ts';

/** The icons take no pointer events. The viewport's own hit test finds the marker under a click. */
export function MarkerIcons({ aspect }: { aspect: number }): ReactNode {
  useScene(useShallow(markerInputs));
  const selection = useSelection(({ items }) => items);
  const lens = lensFor(useViewCamera(), aspect);
  return sceneMarkers(getScene()).map((marker) => {
    const at = project(lens, marker.position);
    if (!at) return null;
    const Glyph = SCENE_ICONS[marker.symbol];
    const color = marker.kind === 'light' ? lightColor(marker.id) : undefined;
    return (
      <span
        key={`${marker.kind}:${marker.id}`}
        className={clsx('marker', { off: !marker.on, selected: selection.some((item) => isSame(item, marker)) })}
        style={{ left: `${at.u * 100}%`, top: `${at.v * 100}%`, color }}
      >
        <Glyph size={14} />
      </span>
    );
  });
}

import { create } from 'zustand';
import type { MapLayerId, Vec2 } from '../../engine/index.ts';
import { useDocument } from './document.ts';
import { showTab } from './layout.ts';

export interface MapsState {
  /** The layer in the map viewer, and the texel that it opens zoomed in on. Null shows every source's atlas. */
  open: (MapLayerId & { texel?: Vec2 }) | null;
  relief: boolean;
  /** Each layer's volume is outlined in the viewport. */
  frusta: boolean;
}

export const useMaps = create<MapsState>(() => ({ open: null, relief: true, frusta: false }));

export function openMap(open: MapsState['open']): void {
  useMaps.setState({ open });
  showTab('maps');
}

export const toggleFrusta = (): void => useMaps.setState(({ frusta }) => ({ frusta: !frusta }));

useDocument.subscribe(({ documentId }, before) => {
  if (documentId !== before.documentId) useMaps.setState({ open: null });
});

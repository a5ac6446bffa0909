import { shallow } from 'zustand/shallow';
import type { MapLayerId, Vec2 } from '../../../engine/index.ts';
import { showTab } from '../../editor/layout.ts';
import { createSceneStore } from '../../editor/sceneStore.ts';
import { useProbe } from '../probe/index.ts';

export interface MapsState {
  /** The layer in the map viewer, and the probe's texel, if it is zoomed in on that. Null shows every source's atlas. */
  open: (MapLayerId & { texel?: Vec2 }) | null;
  relief: boolean;
  /** Each layer's volume is outlined in the viewport. */
  frusta: boolean;
}

export const useMaps = createSceneStore<MapsState>(
  { open: null, relief: true, frusta: false },
  { keep: ['relief', 'frusta'] },
);

export function openMap(open: MapsState['open']): void {
  useMaps.setState({ open });
  showTab('maps');
}

export const toggleRelief = (): void => useMaps.setState(({ relief }) => ({ relief: !relief }));
export const toggleFrusta = (): void => useMaps.setState(({ frusta }) => ({ frusta: !frusta }));

// A cascade is refitted whenever the camera or the picture's shape changes, and the probed texel moves in it.
useProbe.subscribe(({ result }, before) => {
  const { open } = useMaps.getState();
  if (!open?.texel || result === before.result) return;
  const lookups = result?.lights.find(({ id }) => id === open.lightId)?.lookups;
  const lookup = lookups?.find(({ layer }) => layer === open.layer) ?? lookups?.at(0);
  if (!lookup || shallow(lookup.texel, open.texel)) return;
  useMaps.setState({ open: { ...open, layer: lookup.layer, texel: lookup.texel } });
});

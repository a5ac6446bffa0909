import type { ComponentProps, CSSProperties, ReactNode } from 'react';
import type { EngineTexture } from '../../../engine/index.ts';
import { engineTextures, formatBytes, type LedgerSnapshot, type MapState } from '../../../engine/index.ts';
import { titleOf } from '../../editor/edits.ts';
import { textureColor } from '../../editor/lightColors.ts';

const STACKING: MapState[] = ['live', 'queued', 'retiring'];

type HeldTexture = EngineTexture & { state: MapState };

/** The engine's textures in the order that they are drawn. A light may have several, so each gets a key. */
export function stacked({ maps }: LedgerSnapshot): { key: number; map: HeldTexture }[] {
  return maps
    .flatMap((held) => engineTextures(held).map((texture) => ({ ...texture, state: held.state })))
    .map((map, key) => ({ key, map }))
    .sort((a, b) => STACKING.indexOf(a.map.state) - STACKING.indexOf(b.map.state));
}

/** The colour shows the map's light, and the pattern shows its state. */
export function MapBlock({ map, style, ...rest }: ComponentProps<'span'> & { map: HeldTexture }): ReactNode {
  const colored = { ...style, '--light': textureColor(map) } as CSSProperties;
  return <span {...rest} className="map-block" data-map={map.state} style={colored} />;
}

/** The bytes in each state, which also serve as the key to the patterns. */
export function StateTotals({ ledger }: { ledger: LedgerSnapshot }): ReactNode {
  return (['queued', 'live', 'retiring'] as const).map((state) => (
    <span key={state} className="state-total row">
      <span className="map-block" data-map={state} />
      <span>
        <span className="dim">{titleOf(state)}</span> {formatBytes(ledger[`${state}Bytes`])}
      </span>
    </span>
  ));
}

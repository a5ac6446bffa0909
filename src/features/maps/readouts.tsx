import { type ReactNode, useCallback } from 'react';
import {
  displayName,
  formatDepth,
  formatLength,
  type LayerReport,
  type MapLayerId,
  type RedrawReason,
  type Renderer,
  readMapTexel,
  unitSymbol,
  type Vec2,
} from '../../../engine/index.ts';
import { getScene } from '../../editor/document.ts';
import { findEntity } from '../../editor/graph.ts';
import { useReport } from '../../session/report.ts';
import { Facts } from '../../ui/Facts.tsx';
import { layerReport, useLayerRead } from './useLayerRead.ts';

const REASONS: Record<RedrawReason, string> = {
  allocated: 'the map was new',
  'light-changed': 'the light changed',
  'cascade-refitted': 'the cascade was refitted',
  'caster-changed': 'casters changed',
  'scene-changed': 'the scene was rebuilt',
};

const percent = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;

export function TexelReadout({ lightId, layer, cursor: [x, y] }: MapLayerId & { cursor: Vec2 }): ReactNode {
  const read = useCallback(
    (renderer: Renderer) => readMapTexel(renderer, { lightId, layer }, { x, y }),
    [lightId, layer, x, y],
  );
  const texel = useLayerRead({ lightId, layer }, read);
  const unit = unitSymbol(getScene().settings);
  const empty = texel?.depth === 1;
  return (
    <section aria-label="Texel under the cursor" aria-live="polite">
      <Facts
        facts={[
          ['Texel', `${texel?.x ?? x}, ${texel?.y ?? y}`],
          ['Depth', texel && (empty ? '1 (empty)' : formatDepth(texel.depth))],
          ['Distance', texel && (empty ? '–' : `${texel.metres.toFixed(4)} ${unit}`)],
          ['Caster', texel && (texel.caster?.name ?? 'none')],
        ]}
      />
    </section>
  );
}

function describeRedraw({ frame, reason, entityId }: NonNullable<LayerReport['lastRedraw']>): string {
  const entity = entityId === null ? undefined : findEntity(getScene(), entityId);
  return `Frame ${frame}: ${entity ? `${displayName(entity)} changed` : REASONS[reason]}`;
}

interface LayerReadoutProps extends MapLayerId {
  used: number | undefined;
  copies: string;
}

export function LayerReadout({ lightId, layer, used, copies }: LayerReadoutProps): ReactNode {
  const report = useReport((state) => layerReport(state, { lightId, layer }));
  const now = useReport((state) => state.report?.frame);
  if (!report?.lastRedraw) return null;
  const { lastRedraw, slice, texelSize, perspective, near, far } = report;
  const { settings } = getScene();
  const between = (from: number, to: number): string =>
    `${formatLength(from, settings)} to ${formatLength(to, settings)}`;
  return (
    <section aria-label="Layer">
      <Facts
        facts={[
          ['Used', used === undefined ? '' : `${percent(used)} of the texels`],
          ['Redrawn', describeRedraw(lastRedraw)],
          [
            'Part',
            `${percent(lastRedraw.share)}, with ${lastRedraw.casters} ${lastRedraw.casters === 1 ? 'caster' : 'casters'}`,
          ],
          ['Now', `Frame ${now}`],
          [
            'Width',
            `${formatLength(texelSize, settings)} a texel${perspective ? ` at ${formatLength(1, settings)}` : ''}`,
          ],
          ['Planes', between(near, far)],
          ...(slice ? [['Serves', `${between(slice.from, slice.to)} from the camera`] as const] : []),
          ['Copies', copies],
        ]}
      />
    </section>
  );
}

import { type CSSProperties, type ReactNode, useId } from 'react';
import { formatMapSize } from '../../../engine/index.ts';
import { lightColor } from '../../editor/lightColors.ts';
import { Swatch } from '../../ui/index.ts';
import { useBox } from '../../ui/useBox.ts';
import { type Blocks, fitBlocks, SPACING, tileGrid } from './atlasLayout.ts';
import { MapCanvas } from './MapCanvas.tsx';
import { openMap } from './maps.ts';
import { ProbeMark } from './ProbeMark.tsx';
import type { ShownSource } from './sources.ts';

function SourceTiles({ source, blocks }: { source: ShownSource; blocks: Blocks }): ReactNode {
  const { lightId, name, labels, resolution } = source;
  const heading = useId();
  const { side, width } = tileGrid(labels.length, blocks);
  return (
    // biome-ignore lint/a11y/useSemanticElements: it groups pictures, not the fields of a form.
    <div role="group" aria-labelledby={heading} className="atlas-source" style={{ width }}>
      <div className="atlas-heading row">
        <Swatch color={lightColor(lightId)} />
        <span id={heading} className="truncate" title={labels.length > 0 ? `${name}, ${formatMapSize(source)}` : name}>
          {name}
        </span>
        {labels.length > 0 && <span className="dim">{formatMapSize(source)}</span>}
      </div>
      <div className="atlas-tiles">
        {labels.length === 0 && (
          <span className="atlas-absent dim" style={{ width: side, height: side }}>
            {source.absence}
          </span>
        )}
        {labels.map((label, layer) => (
          <button
            key={label}
            type="button"
            className="atlas-tile"
            aria-label={`${name}, ${label}`}
            onClick={() => openMap({ lightId, layer })}
          >
            <MapCanvas lightId={lightId} layer={layer} width={side} height={side} scale={resolution / side} />
            <svg className="map-marks" aria-hidden="true">
              <ProbeMark lightId={lightId} layer={layer} corner={[0, 0]} scale={resolution / side} />
            </svg>
            <span className="atlas-label">{label}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

/** Every source's cascades or faces, side by side and as large as will fit. */
export function Atlas({ sources }: { sources: ShownSource[] }): ReactNode {
  const [measure, box] = useBox();
  const blocks = fitBlocks(
    sources.map(({ labels }) => labels.length),
    box,
  );
  const spacing = Object.fromEntries(Object.entries(SPACING).map(([name, pixels]) => [`--${name}`, `${pixels}px`]));
  return (
    <div ref={measure} className="atlas" style={spacing as CSSProperties}>
      {box.width > 0 && sources.map((source) => <SourceTiles key={source.lightId} source={source} blocks={blocks} />)}
    </div>
  );
}

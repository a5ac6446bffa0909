import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { countSources, displayName, formatBytes, formatViewSizes } from '../../engine/index.ts';
import { lightColor } from '../editor/lightColors.ts';
import { usePaced } from '../editor/paced.ts';
import { useReport } from '../session/report.ts';
import { Swatch } from '../ui/index.ts';

const COUNT = new Intl.NumberFormat('en-GB');
const formatMs = (ms: number): string => `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)} ms`;

interface RowProps {
  label: string;
  value: string | number;
  /** A light's, shown after the label. */
  color?: string;
  name?: string;
}

// Few of the rows change from one frame to the next.
const Row = memo(({ label, value, color, name }: RowProps) => (
  <div className="row">
    <dt className="row grow dim">
      {label}
      {color && <Swatch color={color} />}
      {name && <span className="truncate">{name}</span>}
    </dt>
    <dd>{value}</dd>
  </div>
));

const CHEVRON = <ChevronRight size={11} />;

/** More would cover the picture. The Sources panel lists them all. */
const MAX_LISTED_SOURCES = 8;
/** In a shorter window the details start collapsed. */
const MIN_HEIGHT_FOR_DETAILS = 900;

export function Stats(): ReactNode {
  const { report, drawn, timing } = usePaced(
    useReport,
    useShallow(({ report, drawn, timing }) => ({ report, drawn, timing })),
  );
  const [detailed, setDetailed] = useState(innerHeight >= MIN_HEIGHT_FOR_DETAILS);
  if (!report || !drawn || !timing) return null;
  const { ledger, sources, stats } = report;
  const unlisted = new Set<string | null>(sources.slice(MAX_LISTED_SOURCES).map(({ lightId }) => lightId));
  const ofLight = (id: string): Pick<RowProps, 'color' | 'name'> => {
    const light = drawn.scene.lights.find((each) => each.id === id);
    return { color: lightColor(id), name: light && displayName(light) };
  };
  return (
    <section className="viewport-stats card" aria-label="Render stats">
      <dl>
        <Row
          label={`Sources: ${countSources(drawn.scene, sources.length)}`}
          value={formatBytes(ledger.queuedBytes + ledger.liveBytes + ledger.retiringBytes)}
        />
        {sources.slice(0, MAX_LISTED_SOURCES).map((source) => (
          <Row
            key={source.lightId}
            label=""
            {...ofLight(source.lightId)}
            value={source.views.length > 0 ? formatViewSizes(source.views) : source.state}
          />
        ))}
        {sources.length > MAX_LISTED_SOURCES && (
          <Row label={`and ${sources.length - MAX_LISTED_SOURCES} more`} value="" />
        )}
      </dl>
      <button type="button" className="row" aria-expanded={detailed} onClick={() => setDetailed(!detailed)}>
        {CHEVRON}
        <span className="grow dim">{`${COUNT.format(stats.draws)} draws`}</span>
        <span className="number">{formatMs(timing.totalMs)}</span>
      </button>
      {detailed && (
        <dl>
          <Row label="Picture" value={`${report.width} × ${report.height}`} />
          <Row label="Shadow draws" value={stats.shadowDraws} />
          <Row label="CPU" value={formatMs(stats.cpuMs)} />
          {timing.passes
            .filter(({ lightId }) => !unlisted.has(lightId))
            .map(({ name, lightId, ms }) => (
              <Row
                key={`${name} ${lightId}`}
                label={lightId === null ? `GPU ${name.toLowerCase()}` : 'GPU'}
                {...(lightId !== null && ofLight(lightId))}
                value={formatMs(ms)}
              />
            ))}
        </dl>
      )}
    </section>
  );
}

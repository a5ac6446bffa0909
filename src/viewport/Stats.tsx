import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { displayName, formatBytes, formatMapSize } from '../../engine/index.ts';
import { lightColor } from '../state/lightColors.ts';
import { usePaced } from '../state/paced.ts';
import { useReport } from '../state/report.ts';
import { Swatch } from '../ui/index.ts';

const formatMs = (ms: number): string => `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)} ms`;

function Row({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="row">
      <dt className="row grow dim">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** A low window has no room for the details until they are asked for. */
const ROOMY_HEIGHT = 900;

export function Stats(): ReactNode {
  const { report, drawn, timing } = usePaced(useReport, (state) => state);
  const [detailed, setDetailed] = useState(innerHeight >= ROOMY_HEIGHT);
  if (!report || !drawn || !timing) return null;
  const { ledger, sources, stats } = report;
  const lightLabel = (id: string): ReactNode => {
    const light = drawn.scene.lights.find((each) => each.id === id);
    return (
      <>
        <Swatch color={lightColor(id)} />
        <span className="truncate">{light && displayName(light)}</span>
      </>
    );
  };
  return (
    <section className="viewport-stats card" aria-label="Render stats">
      <dl>
        <Row label={`Sources: ${sources.length} of ${drawn.scene.settings.shadowLightLimit}`}>
          {formatBytes(ledger.queuedBytes + ledger.liveBytes + ledger.retiringBytes)}
        </Row>
        {sources.map((source) => (
          <Row key={source.lightId} label={lightLabel(source.lightId)}>
            {source.bytes > 0 ? formatMapSize(source) : source.state}
          </Row>
        ))}
      </dl>
      <button type="button" className="row" aria-expanded={detailed} onClick={() => setDetailed(!detailed)}>
        <ChevronRight size={11} />
        <span className="grow dim">{stats.draws.toLocaleString('en-GB')} draws</span>
        <span className="number">{formatMs(timing.totalMs)}</span>
      </button>
      {detailed && (
        <dl>
          <Row label="Picture">
            {report.width} × {report.height}
          </Row>
          <Row label="Shadow draws">{stats.shadowDraws}</Row>
          <Row label="CPU">{formatMs(stats.cpuMs)}</Row>
          {timing.passes.map(({ name, lightId, ms }) => (
            <Row
              key={`${name} ${lightId}`}
              label={<>GPU {lightId === null ? name.toLowerCase() : lightLabel(lightId)}</>}
            >
              {formatMs(ms)}
            </Row>
          ))}
        </dl>
      )}
    </section>
  );
}

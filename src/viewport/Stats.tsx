import { type ReactNode, useEffect, useState } from 'react';
import { displayName, type FrameReport, formatBytes, formatMapSize } from '../../engine/index.ts';
import { lightColor } from '../state/lightColors.ts';
import { type ReportState, useReport } from '../state/report.ts';
import { Swatch } from '../ui/index.ts';

/** Figures that change faster than this cannot be read, and would cost every frame of a drag. */
const REFRESH_MS = 200;

type Shown = ReportState & { work: FrameReport['stats'] | undefined };

/** The latest report, with the counts of the last frame that had work to do. */
function useSampledReport(): Shown {
  const [shown, setShown] = useState<Shown>(() => ({
    ...useReport.getState(),
    work: useReport.getState().report?.stats,
  }));
  useEffect(() => {
    let work = useReport.getState().report?.stats;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const show = (): void => {
      clearTimeout(timer);
      timer = undefined;
      setShown({ ...useReport.getState(), work });
    };
    const stop = useReport.subscribe(({ report, settled }) => {
      if (report?.submitted) work = report.stats;
      if (settled) show();
      else timer ??= setTimeout(show, REFRESH_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return shown;
}

const formatMs = (ms: number): string => `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)} ms`;

function Row({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="row">
      <dt className="row grow dim">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Stats(): ReactNode {
  const { report, drawn, timing, work } = useSampledReport();
  if (!report || !drawn || !work) return null;
  const { ledger, sources } = report;
  const passes = timing?.passes ?? [];
  return (
    <section className="viewport-stats card" aria-label="Render stats">
      <dl>
        <Row label="Sources">
          {sources.length} of {drawn.scene.settings.shadowLightLimit}
        </Row>
        {sources.map((source) => {
          const light = drawn.scene.lights.find(({ id }) => id === source.lightId);
          const pass = passes.find(({ lightId }) => lightId === source.lightId);
          const label = (
            <>
              <Swatch color={lightColor(source.lightId)} />
              <span className="truncate">{light && displayName(light)}</span>
            </>
          );
          return (
            <Row key={source.lightId} label={label}>
              {source.bytes > 0 ? formatMapSize(source) : source.state}
              {pass && ` · ${formatMs(pass.ms)}`}
            </Row>
          );
        })}
        <Row label="Allocated">{formatBytes(ledger.queuedBytes + ledger.liveBytes + ledger.retiringBytes)}</Row>
        <Row label="Draws">
          {work.draws} ({work.shadowDraws} shadow)
        </Row>
        <Row label="Picture">
          {report.width} × {report.height}
        </Row>
        <Row label="CPU">{formatMs(work.cpuMs)}</Row>
        {passes.map(
          ({ name, lightId, ms }) =>
            lightId === null && (
              <Row key={name} label={`GPU ${name}`}>
                {formatMs(ms)}
              </Row>
            ),
        )}
        {timing && <Row label="Frame">{formatMs(timing.totalMs)}</Row>}
      </dl>
    </section>
  );
}

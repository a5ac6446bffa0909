import clsx from 'clsx';
import { type ReactNode, useMemo, useRef } from 'react';
import { type Diagnosis, diagnosePage, formatPercent, MAX_DIFFERING_PERCENT, shareOf } from '../../../engine/index.ts';
import { FAULT_CODES } from '../../../link/protocol.ts';
import { useDocument } from '../../editor/document.ts';
import { showTab } from '../../editor/layout.ts';
import { usePaced } from '../../editor/paced.ts';
import { getLimits } from '../../session/plan.ts';
import { Badge, Button, Callout, Progress } from '../../ui/index.ts';
import { RemedyButtons } from '../remedies/index.ts';
import { type Reading, useLink } from './store.ts';

function FindingList({ findings, outdated }: { findings: Diagnosis[]; outdated?: boolean }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  return (
    <ol
      ref={list}
      className={clsx('page-findings', outdated && 'dim')}
      aria-label="Findings"
      aria-busy={outdated}
      tabIndex={-1}
    >
      {findings.map(({ code, title, percent, explanation, certain, remedies }) => (
        <li key={`${code} ${title} ${explanation}`}>
          <div className="row">
            <strong>{title}</strong>
            {percent !== null && <Badge tone={certain ? 'error' : 'warning'}>{formatPercent(percent)}</Badge>}
          </div>
          <p className="dim">{explanation}</p>
          {!outdated && (
            <div className="row wrap">
              <RemedyButtons remedies={remedies} compact onCured={() => list.current?.focus()} />
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}

const wrongShare = ({ verdict }: Reading): string | undefined =>
  verdict && (verdict.tested > 0 ? formatPercent(shareOf(verdict.wrong, verdict.tested)) : 'nothing tested');

function Score({
  reading,
  earlier,
  onShowPixels,
}: {
  reading: Reading;
  earlier: Reading | null;
  onShowPixels(): void;
}): ReactNode {
  const { verdict, error } = reading;
  if (error) return <Callout tone="warning">The page’s pixels could not be judged. {error}</Callout>;
  if (!verdict) return null;
  const differing = shareOf(verdict.differs, verdict.compared);
  return (
    <>
      <p role="status" aria-label="Wrong in the page">
        Wrong in the page: {earlier && `${wrongShare(earlier)} before, `}
        <strong>{wrongShare(reading)}</strong>
        {earlier && ' now'}.{' '}
        {verdict.compared > 0 && differing <= MAX_DIFFERING_PERCENT && (
          <span className="dim">Our picture agrees with the page’s.</span>
        )}
      </p>
      {(differing > MAX_DIFFERING_PERCENT || verdict.compared === 0) && (
        <Callout tone="warning">
          <span className="row">
            <span className="grow">
              {verdict.compared === 0
                ? 'No pixel of the page could be measured, so these findings are from our picture alone.'
                : `Our picture differs from the page’s at ${formatPercent(differing)} of the lit pixels. Findings there may not hold.`}
            </span>
            <Button onClick={onShowPixels}>See where</Button>
          </span>
        </Callout>
      )}
    </>
  );
}

export function LiveFindings({ onShowPixels }: { onShowPixels(): void }): ReactNode {
  const reading = useLink((link) => link.reading);
  const earlier = useLink((link) => link.earlier);
  const outdated = useLink(({ revision }) => revision !== reading?.revision);
  const isLive = useLink(({ stage, presence, error }) => stage === 'paired' && presence === 'answering' && !error);
  const measuring = useLink((link) => link.measuring);
  const progress = useLink((link) => link.progress);
  const findings = useMemo(() => reading && diagnosePage(reading.scene, getLimits(), reading.verdict), [reading]);
  const isBusy = measuring || (isLive && outdated);
  return (
    <>
      {isBusy && (
        <div className="row">
          <span className="dim page-busy">Measuring the page</span>
          <Progress label="Measuring the page" value={measuring ? progress : 0} />
        </div>
      )}
      {reading && !outdated && <Score {...{ reading, earlier, onShowPixels }} />}
      {findings && findings.length > 0 && <FindingList findings={findings} outdated={outdated} />}
      {findings?.length === 0 && !outdated && !!reading?.verdict?.tested && (
        <Callout tone="success">No fault was found in this view.</Callout>
      )}
    </>
  );
}

/** A saved capture has no page to measure, or to cure a fault in. */
export function CapturedFindings(): ReactNode {
  const scene = usePaced(useDocument, (state) => state.scene);
  const findings = useMemo(
    () =>
      diagnosePage(scene, getLimits()).map((finding) =>
        FAULT_CODES.some((code) => code === finding.code)
          ? {
              ...finding,
              explanation: `${finding.explanation} In the page: ${finding.remedies[0].label.toLowerCase()}.`,
              remedies: [],
            }
          : finding,
      ),
    [scene],
  );
  return (
    <>
      <p className="wrap-anywhere">
        Captured from {scene.page?.url} <span className="dim">{`${scene.page?.engine} ${scene.page?.version}`}</span>
      </p>
      <FindingList findings={findings} />
      <div className="row">
        <span className="dim">
          {findings.length === 0 && 'No fault comes before the maps. '}Truth finds the faults in them.
        </span>
        <Button onClick={() => showTab('truth')}>Open Truth</Button>
      </div>
    </>
  );
}

import { type ReactNode, useCallback, useMemo } from 'react';
import {
  admitShadows,
  type BugReport,
  DEBUG_VIEWS,
  describeMachine,
  diffPictures,
  diffPlans,
  formatBytes,
  hadAdapter,
  type RgbaImage,
  reportedLimits,
  screenshotOptions,
} from '../../../engine/index.ts';
import { closeDialog } from '../../editor/dialogs.ts';
import { readPixels } from '../../session/decodeImage.ts';
import { useGpu } from '../../session/gpu.ts';
import { drawableLimits } from '../../session/gpuSession.ts';
import { drawStill } from '../../session/stills.ts';
import { sceneTitle } from '../../storage/recent.ts';
import { formatTime } from '../../ui/formatTime.ts';
import { Button, Callout, Dialog, EmptyState } from '../../ui/index.ts';
import { Sentences } from '../../ui/Sentences.tsx';
import { useAsync } from '../../ui/useAsync.ts';
import { Differences, describeDifference, Picture, PicturePair, Stage } from '../compare/index.ts';
import { PagePicture } from './PagePicture.tsx';
import type { Replay } from './reportStore.ts';
import './bugReport.css';

const NAMES: [string, string] = ['Reporter', 'Here'];
/** An 8K screen. No real screenshot is larger. */
const MAX_PIXELS = 7680 * 4320;

/** A profile above the reporter's own adapter was planned with, but not drawn with. */
function drawnLimits({ limits, adapterLimits }: BugReport): BugReport['limits'] {
  const textures = Math.min(
    limits.maxSampledTexturesPerShaderStage,
    adapterLimits.maxSampledTexturesPerShaderStage ?? Infinity,
  );
  return { ...limits, maxSampledTexturesPerShaderStage: textures };
}

async function readScreenshot({ screenshot, size }: BugReport): Promise<RgbaImage> {
  if (!screenshot) throw new Error('The report has no screenshot.');
  if (size.width * size.height > MAX_PIXELS) throw new Error('The screenshot is too large to compare.');
  return readPixels(screenshot, size);
}

/** Shows an opened bug report, and how its plan and picture differ on this machine. */
export function ReplayDialog({ scene, report }: Replay): ReactNode {
  const present = useGpu(({ adapter }) => adapter?.limits.maxSampledTexturesPerShaderStage ?? Infinity);
  const wanted = reportedLimits(report).maxSampledTexturesPerShaderStage;
  const differences = useMemo(() => {
    const limits = { ...report.limits, ...drawableLimits(report.limits) };
    return diffPlans(report.plan, admitShadows(scene, limits, report.size.width / report.size.height), scene.lights);
  }, [scene, report, present]);
  const theirs = useAsync(useCallback(() => readScreenshot(report), [report]));
  const compare = useCallback(
    async (signal: AbortSignal) => {
      if (!theirs.value) return null;
      const { picture: ours } = await drawStill(
        { scene, limits: drawnLimits(report) },
        screenshotOptions(report, DEBUG_VIEWS),
        { signal },
      );
      return { a: theirs.value, b: ours, difference: diffPictures(theirs.value, ours) };
    },
    [scene, report, theirs.value],
  );
  const { value: pictures, error } = useAsync(compare);
  const pictureError = theirs.error ?? (error && `It could not be drawn here: ${error}`);

  const footer = (
    <Button variant="primary" onClick={closeDialog}>
      Go to the scene
    </Button>
  );
  return (
    <Dialog title={`Bug report: ${sceneTitle(scene)}`} width={1000} onClose={closeDialog} footer={footer}>
      <div className="dialog-columns replay-columns">
        {pictures ? (
          <PicturePair pictures={pictures} names={NAMES} probed={report.probes[0]} />
        ) : theirs.value ? (
          <Stage image={theirs.value} probed={report.probes[0]}>
            <Picture image={theirs.value} label="Picture Reporter" />
          </Stage>
        ) : (
          <EmptyState title="No picture" />
        )}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus */}
        <section className="stack wrap-anywhere" aria-label="The report" tabIndex={0}>
          {report.note && (
            <>
              <h3>The reporter’s note</h3>
              <blockquote className="dialog-note">{report.note}</blockquote>
            </>
          )}
          <h3>What differs here</h3>
          {!hadAdapter(report) && (
            <Callout>The reporter had no WebGPU adapter, so their plan rests on assumed limits.</Callout>
          )}
          {wanted !== undefined && wanted > present && (
            <Callout tone="warning">
              The reporter planned with {wanted} sampled textures and this adapter has {present}, so it is drawn with{' '}
              {present}.
            </Callout>
          )}
          <Callout tone={differences.length > 0 ? 'warning' : 'success'}>
            {differences.length > 0 ? 'The plan that is drawn here differs.' : 'The plan is the same.'}
          </Callout>
          <Differences label="Plan" names={NAMES} rows={differences} />
          <Callout tone={pictures ? (pictures.difference.share > 0 ? 'warning' : 'success') : 'neutral'}>
            {pictures ? describeDifference(pictures.difference) : (pictureError ?? 'Drawing the picture here…')}
          </Callout>
          <p className="dim">
            The scene is open for editing{wanted && ', under the reporter’s limits until you change the profile'}.
          </p>
          {report.pagePicture && <PagePicture bytes={report.pagePicture} />}
          <Facts report={report} />
        </section>
      </div>
    </Dialog>
  );
}

function Facts({ report }: { report: BugReport }): ReactNode {
  const { plan, ledger, entitiesLeftOut } = report;
  const problems = [...plan.diagnostics.map(({ message }) => message), ...report.problems];
  const facts = [
    `Shadowscope ${report.productVersion}, ${formatTime(report.createdAt)}`,
    ...describeMachine(report).map(([label, value]) => `${label}: ${value}`),
    `Shadow maps: ${formatBytes(plan.allocatedBytes)} of ${formatBytes(plan.budgetBytes)}; ledger changes on record: ${ledger.length}`,
    ...(entitiesLeftOut > 0 ? [`Entities left out as not affecting the probed pixel: ${entitiesLeftOut}`] : []),
  ];
  return (
    <>
      <h3>The reporter’s side</h3>
      <Sentences label="The reporter’s side" items={[...facts, ...problems]} />
      {report.probes.map(({ x, y, summary }) => (
        <div key={`${x},${y}`} className="stack">
          <h3>What their probe found</h3>
          <Sentences label={`Pixel ${x}, ${y}`} items={summary} />
        </div>
      ))}
    </>
  );
}

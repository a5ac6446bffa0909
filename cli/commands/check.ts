import type { Command } from 'commander';
import { findPageFaults } from '../../engine/analysis/page/findings.ts';
import type { Shimmer } from '../../engine/analysis/shimmer.ts';
import { markPicture } from '../../engine/analysis/truth/markedPicture.ts';
import { formatPercent, percentOf, type TruthCounts } from '../../engine/analysis/truth/marks.ts';
import { type Truth, traceTruth } from '../../engine/analysis/truth/traceTruth.ts';
import { GpuUnavailableError } from '../../engine/render/index.ts';
import type { FrameReport } from '../../engine/render/report.ts';
import { displayName, type Scene } from '../../engine/scene/index.ts';
import { CAUSE_NAMES, listedCauses } from '../../engine/shadows/problems.ts';
import { listNames } from '../../engine/text/format.ts';
import { checkBaselineSize, describeWorse, judgeBytes, readBaseline } from '../baseline.ts';
import { type CheckResult, checkResultSchema, worsenings } from '../checkVerdict.ts';
import { failThreshold, reportFailure } from '../exitStatus.ts';
import { loadFile, pictureOptions } from '../load.ts';
import type { SceneFlags } from '../options.ts';
import {
  baselineOption,
  fileArgument,
  jsonOption,
  maxBytesOption,
  parsePercent,
  type Size,
  sceneCommand,
  sizeOption,
  textureLimitOption,
} from '../options.ts';
import { picturePaths, writePng } from '../outFile.ts';
import { print, printJson, printMessage, table } from '../output.ts';
import { describeProblems } from '../problems.ts';
import { printFrameWarnings, withRenderer } from '../renderer.ts';
import { describeShimmers, measureShimmers, shimmerFigures } from '../shimmer.ts';

interface CheckFlags extends SceneFlags {
  size?: Size;
  textureLimit?: number;
  maxWrong?: number;
  shimmer?: boolean;
  maxShimmer?: number;
  maxBytes?: number;
  strict?: boolean;
  baseline?: string;
  out?: string;
  json?: boolean;
}

/** One file's part of a run. */
interface Job {
  file: string;
  /** There are other files, so its result says which it is for. */
  named: boolean;
  out?: string;
  before?: CheckResult;
}

interface Measurement {
  scene: Scene;
  report: FrameReport;
  truth: Truth;
  shimmers?: Shimmer[];
}

export function checkCommand(): Command {
  return sceneCommand('check')
    .description('compare the shadow maps with ray-traced truth')
    .addArgument(fileArgument())
    .argument('[more...]', 'further files, each checked in the same way')
    .addOption(sizeOption())
    .addOption(textureLimitOption())
    .option(
      '--max-wrong <percent>',
      'exit with status 1 if more of the tested pixels than this are wrong',
      parsePercent,
    )
    .option('--shimmer', 'also measure how much each directional light’s edges flicker as the camera moves')
    .option(
      '--max-shimmer <percent>',
      'measure shimmer, and exit with status 1 if a light has more than this',
      parsePercent,
    )
    .addOption(maxBytesOption())
    .option('--strict', 'exit with status 1 also if no pixel was tested, or a light that should cast has no map')
    .addOption(baselineOption())
    .option('--out <path>', 'write the picture with its wrong pixels marked: a PNG, or for several files a folder')
    .addOption(jsonOption())
    .action((file: string, more: string[], flags: CheckFlags) => checkFiles([file, ...more], flags));
}

async function checkFiles(files: string[], flags: CheckFlags): Promise<void> {
  const baseline = await readBaseline(flags.baseline, 'check', checkResultSchema, files);
  const outs = flags.out === undefined ? [] : await picturePaths(flags.out, files);
  const named = files.length > 1;
  for (const [index, file] of files.entries()) {
    if (named && !flags.json) print(...(index > 0 ? [''] : []), file);
    const job = { file, named, out: outs[index], before: baseline(file) };
    // One bad file sets the exit status, and the others are still checked.
    await measure(job, flags).then(
      (measured) => conclude(job, measured, flags),
      (error) => (error instanceof GpuUnavailableError ? Promise.reject(error) : reportFailure(error)),
    );
  }
}

async function measure({ file, out, before }: Job, flags: CheckFlags): Promise<Measurement> {
  const opened = await loadFile(file, flags);
  const { scene } = opened;
  const options = { ...pictureOptions(opened, flags.size), mapsOnly: true };
  checkBaselineSize(before, options);
  return withRenderer(opened, flags.textureLimit, async (renderer) => {
    const report = await renderer.settle(scene, { ...options, mapsOnly: out === undefined });
    printFrameWarnings(file, report);
    const truth = await traceTruth(renderer);
    if (out !== undefined) await writePng(out, markPicture(await renderer.readPicture(), truth.marks));
    const wanted = flags.shimmer || flags.maxShimmer !== undefined;
    return { scene, report, truth, shimmers: wanted ? await measureShimmers(renderer, scene, options) : undefined };
  });
}

function conclude({ file, named, before }: Job, measured: Measurement, flags: CheckFlags): void {
  const { scene, report, truth, shimmers } = measured;
  const { maxWrong, maxShimmer, maxBytes, strict, json } = flags;
  const pageFaults = findPageFaults(scene);
  const ofPage = (wanted: boolean): string[] =>
    pageFaults.filter(({ certain }) => certain === wanted).map(({ title, explanation }) => `${title}: ${explanation}`);
  const unchecked = [...ofPage(true), ...gaps(scene, report, truth)];
  const warnings = [...unchecked, ...ofPage(false), ...truth.warnings];
  if (truth.triangles === 0) warnings.push('Nothing casts a shadow, so there is no shadow to get wrong.');
  for (const warning of warnings) printMessage('warning', `${file}: ${warning}`);

  const { width, height } = truth;
  const lights = truth.lights.map((light) => ({ id: light.lightId, ...figures(light) }));
  const result = { width, height, ...figures(truth), lights };
  const withinLimit = result.wrongPercent <= (maxWrong ?? 100);
  const bytes = maxBytes === undefined ? undefined : judgeBytes(report.plan.allocatedBytes, maxBytes, before?.bytes);
  const strictFailures = strict ? unchecked.filter((gap) => !before?.strictFailures?.includes(gap)) : [];
  const worse = before && worsenings(measured, result, before, flags);
  const steady = (shimmers ?? []).every(({ score }) => score <= (maxShimmer ?? 100));
  const passed =
    (worse ? worse.length === 0 : withinLimit && steady) && strictFailures.length === 0 && (bytes?.passed ?? true);
  if (!passed) failThreshold();

  if (json) {
    printJson({
      ...(named && { file }),
      ...{ width, height, ...figures(truth), maxWrongPercent: maxWrong ?? null, passed },
      ...(strict && { strictFailures: unchecked }),
      lights,
      ...(shimmers && { shimmer: shimmerFigures(shimmers), maxShimmerPercent: maxShimmer ?? null }),
      ...(bytes && { bytes: report.plan.allocatedBytes, maxBytes }),
      ...(worse && { worse }),
    });
    return;
  }
  const verdict = maxWrong === undefined ? '' : `, ${withinLimit ? 'within' : 'over'} the limit of ${maxWrong}%`;
  print(
    ...describe(scene, truth),
    ...describeProblems(scene, report.plan.limits, truth),
    ...(shimmers ? describeShimmers(scene, report.plan.limits, shimmers, maxShimmer) : []),
    `${formatPercent(result.wrongPercent)} of ${truth.tested} tested pixels are wrong${verdict}.`,
    `This score is for ${width} × ${height}. Another size gives another score.`,
    ...(bytes ? [bytes.sentence] : []),
    ...strictFailures.map((gap) => `Fails --strict. ${gap}`),
    ...(worse ? describeWorse(worse) : []),
  );
}

/** What the score does not cover, as sentences. Under `--strict`, each fails the check. */
function gaps({ lights }: Scene, { plan, sources }: FrameReport, truth: Truth): string[] {
  const refused = new Set(sources.filter(({ state }) => state === 'refused').map(({ lightId }) => lightId));
  const unmapped = lights.flatMap((light, i) => {
    const reason = refused.has(light.id) ? 'refused by the device' : plan.lights[i].reason;
    return reason && light.enabled && light.shadows.enabled ? [`${displayName(light)} (${reason})`] : [];
  });
  return [
    ...(unmapped.length > 0 ? [`Not checked, for want of a shadow map: ${listNames(unmapped, 8)}.`] : []),
    ...(truth.tested === 0 ? ['No shadow map reaches anything in this view, so nothing was checked.'] : []),
  ];
}

function figures(
  counts: TruthCounts,
): Pick<CheckResult, 'testedPixels' | 'wrongPercent' | 'causes'> &
  Record<'wrongPixels' | 'falselyDarkPercent' | 'falselyLitPercent', number> {
  const percent = (count: number): number => percentOf(count, counts);
  return {
    testedPixels: counts.tested,
    wrongPixels: counts.wrong,
    wrongPercent: percent(counts.wrong),
    falselyDarkPercent: percent(counts.falselyDark),
    falselyLitPercent: percent(counts.falselyLit),
    causes: Object.fromEntries(listedCauses(counts.causes).map((cause) => [cause, percent(counts.causes[cause])])),
  };
}

function describe(scene: Scene, { lights }: Truth): string[] {
  if (lights.length === 0) return [];
  const causes = listedCauses(...lights.map((light) => light.causes));
  const names = new Map(scene.lights.map((light) => [light.id, displayName(light)]));
  const header = ['Light', 'Wrong', 'Falsely dark', 'Falsely lit', ...causes.map((cause) => CAUSE_NAMES[cause])];
  const rows = lights.map((light) => {
    const counts = [light.wrong, light.falselyDark, light.falselyLit, ...causes.map((cause) => light.causes[cause])];
    return [names.get(light.lightId) ?? '', ...counts.map((count) => formatPercent(percentOf(count, light)))];
  });
  return [...table([header, ...rows], [...header.keys()].slice(1)), ''];
}

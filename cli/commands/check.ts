import { Command, InvalidArgumentError } from 'commander';
import { formatPercent, percentOf, type TruthCounts } from '../../engine/analysis/truth/marks.ts';
import { type Truth, traceTruth } from '../../engine/analysis/truth/traceTruth.ts';
import type { FrameReport } from '../../engine/render/report.ts';
import { displayName, type Scene } from '../../engine/scene/index.ts';
import { CAUSE_NAMES, listedCauses } from '../../engine/shadows/problems.ts';
import { listNames } from '../../engine/text/format.ts';
import { EXIT } from '../exitStatus.ts';
import { loadFile, pictureOptions } from '../load.ts';
import type { SceneFlags } from '../options.ts';
import { fileArgument, jsonOption, rulesOption, type Size, sizeOption } from '../options.ts';
import { print, printJson, printMessage, table } from '../output.ts';
import { describeProblems } from '../problems.ts';
import { printFrameWarnings, withRenderer } from '../renderer.ts';
import { describeShimmers, measureShimmers, shimmerFigures } from '../shimmer.ts';

interface CheckFlags extends SceneFlags {
  size?: Size;
  maxWrong?: number;
  shimmer?: boolean;
  maxShimmer?: number;
  strict?: boolean;
  json?: boolean;
}

export function checkCommand(): Command {
  return new Command('check')
    .description('compare the shadow maps with ray-traced truth')
    .addArgument(fileArgument())
    .addOption(rulesOption())
    .addOption(sizeOption())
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
    .option('--strict', 'exit with status 1 also if no pixel was tested, or a light that should cast has no map')
    .addOption(jsonOption())
    .action(check);
}

function parsePercent(text: string): number {
  const percent = Number(/^\s*([\d.][\d.e-]*)\s*%?\s*$/i.exec(text)?.[1]);
  if (percent <= 100) return percent;
  throw new InvalidArgumentError('It must be a percentage from 0 to 100, such as 0.5.');
}

async function check(file: string, flags: CheckFlags): Promise<void> {
  const { rules, size, maxWrong, maxShimmer, strict, json } = flags;
  const opened = await loadFile(file, { rules });
  const { scene } = opened;
  const { report, truth, shimmers } = await withRenderer(opened, undefined, async (renderer) => {
    const options = { ...pictureOptions(opened, size), mapsOnly: true };
    const report = await renderer.settle(scene, options);
    printFrameWarnings(file, report);
    const truth = await traceTruth(renderer);
    const wanted = flags.shimmer || maxShimmer !== undefined;
    return { report, truth, shimmers: wanted ? await measureShimmers(renderer, scene, options) : undefined };
  });
  const unchecked = gaps(scene, report, truth);
  const warnings = [...truth.warnings, ...unchecked];
  if (truth.triangles === 0) warnings.push('Nothing casts a shadow, so there is no shadow to get wrong.');
  for (const warning of warnings) printMessage('warning', `${file}: ${warning}`);

  const wrong = percentOf(truth.wrong, truth);
  const withinLimit = wrong <= (maxWrong ?? 100);
  const failsStrict = strict && unchecked.length > 0;
  const steady = (shimmers ?? []).every(({ score }) => score <= (maxShimmer ?? 100));
  const passed = withinLimit && steady && !failsStrict;
  const { width, height } = truth;
  if (json) {
    const lights = truth.lights.map((light) => ({ id: light.lightId, ...figures(light) }));
    const verdict = { maxWrongPercent: maxWrong ?? null, passed, ...(strict && { strictFailures: unchecked }) };
    printJson({
      width,
      height,
      ...figures(truth),
      ...verdict,
      lights,
      ...(shimmers && { shimmer: shimmerFigures(shimmers), maxShimmerPercent: maxShimmer ?? null }),
    });
  } else {
    const verdict = maxWrong === undefined ? '' : `, ${withinLimit ? 'within' : 'over'} the limit of ${maxWrong}%`;
    print(
      ...describe(scene, truth),
      ...describeProblems(scene, report.plan.limits, truth),
      ...(shimmers ? describeShimmers(scene, report.plan.limits, shimmers, maxShimmer) : []),
      `${formatPercent(wrong)} of ${truth.tested} tested pixels are wrong${verdict}.`,
      `This score is for ${width} × ${height}. Another size gives another score.`,
      ...(failsStrict ? unchecked.map((gap) => `Fails --strict. ${gap}`) : []),
    );
  }
  if (!passed) process.exitCode = EXIT.thresholdPassed;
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

function figures(counts: TruthCounts): object {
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

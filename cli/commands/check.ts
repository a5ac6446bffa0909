import { Command, InvalidArgumentError } from 'commander';
import {
  CAUSE_NAMES,
  formatPercent,
  percentOf,
  TRUTH_CAUSES,
  type TruthCounts,
} from '../../engine/analysis/truth/marks.ts';
import { type Truth, traceTruth } from '../../engine/analysis/truth/traceTruth.ts';
import { displayName, type Scene } from '../../engine/scene/index.ts';
import type { Plan } from '../../engine/shadows/plan.ts';
import { listNames } from '../../engine/text/format.ts';
import { EXIT } from '../exitStatus.ts';
import { loadFile, pictureOptions } from '../load.ts';
import { fileArgument, jsonOption, type Size, sizeOption } from '../options.ts';
import { print, printJson, printMessage, table } from '../output.ts';
import { printFrameWarnings, withRenderer } from '../renderer.ts';

interface CheckFlags {
  size?: Size;
  maxWrong?: number;
  json?: boolean;
}

/** Only sources are checked, and they all have maps. */
const CAUSES = TRUTH_CAUSES.filter((cause) => cause !== 'no-map');

export function checkCommand(): Command {
  return new Command('check')
    .description('compare the shadow maps with ray-traced truth')
    .addArgument(fileArgument())
    .addOption(sizeOption())
    .option(
      '--max-wrong <percent>',
      'exit with status 1 if more of the tested pixels than this are wrong',
      parsePercent,
    )
    .addOption(jsonOption())
    .action(check);
}

function parsePercent(text: string): number {
  const percent = Number(/^\s*([\d.][\d.e-]*)\s*%?\s*$/i.exec(text)?.[1]);
  if (percent <= 100) return percent;
  throw new InvalidArgumentError('It must be a percentage from 0 to 100, such as 0.5.');
}

async function check(file: string, { size, maxWrong, json }: CheckFlags): Promise<void> {
  const opened = await loadFile(file);
  const { scene } = opened;
  const { plan, truth } = await withRenderer(opened, undefined, async (renderer) => {
    const report = await renderer.settle(scene, { ...pictureOptions(opened, size), mapsOnly: true });
    printFrameWarnings(file, report);
    return { plan: report.plan, truth: await traceTruth(renderer) };
  });
  for (const warning of [...truth.warnings, ...gaps(scene, plan, truth)])
    printMessage('warning', `${file}: ${warning}`);

  const wrong = percentOf(truth.wrong, truth);
  const passed = wrong <= (maxWrong ?? 100);
  if (json) {
    const lights = truth.lights.map((light) => ({ id: light.lightId, ...figures(light) }));
    const { width, height } = truth;
    printJson({ width, height, ...figures(truth), maxWrongPercent: maxWrong ?? null, passed, lights });
  } else {
    const verdict = maxWrong === undefined ? '' : `, ${passed ? 'within' : 'over'} the limit of ${maxWrong}%`;
    print(...describe(scene, truth), `${formatPercent(wrong)} of ${truth.tested} tested pixels are wrong${verdict}.`);
  }
  if (!passed) process.exitCode = EXIT.thresholdPassed;
}

/** What a pass would not vouch for. */
function gaps({ lights }: Scene, plan: Plan, truth: Truth): string[] {
  const unmapped = lights.flatMap((light, i) => {
    const { reason } = plan.lights[i];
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
    causes: Object.fromEntries(CAUSES.map((cause) => [cause, percent(counts.causes[cause])])),
  };
}

function describe(scene: Scene, { lights }: Truth): string[] {
  if (lights.length === 0) return [];
  const names = new Map(scene.lights.map((light) => [light.id, displayName(light)]));
  const header = ['Light', 'Wrong', 'Falsely dark', 'Falsely lit', ...CAUSES.map((cause) => CAUSE_NAMES[cause])];
  const rows = lights.map((light) => {
    const counts = [light.wrong, light.falselyDark, light.falselyLit, ...CAUSES.map((cause) => light.causes[cause])];
    return [names.get(light.lightId) ?? '', ...counts.map((count) => formatPercent(percentOf(count, light)))];
  });
  return [...table([header, ...rows], [...header.keys()].slice(1)), ''];
}

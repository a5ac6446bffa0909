import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import {
  type Audit,
  type AuditFinding,
  auditLevel,
  auditPage,
  cureOf,
  FINDING_NAMES,
  findingNames,
  formatMoment,
  formatPlace,
  summarizeAudit,
} from '../../engine/analysis/audit/index.ts';
import { formatPercent } from '../../engine/analysis/truth/marks.ts';
import { auditResultSchema, worseFindings } from '../auditVerdict.ts';
import { checkBaselineSize, describeWorse, judgeBytes, readBaseline } from '../baseline.ts';
import { failThreshold } from '../exitStatus.ts';
import { loadFile } from '../load.ts';
import {
  baselineOption,
  fileArgument,
  jsonOption,
  maxBytesOption,
  parsePercent,
  sceneCommand,
  sizeOption,
  textureLimitOption,
} from '../options.ts';
import { checkWritable, outPath, writeOut } from '../outFile.ts';
import { print, printJson, printMessage } from '../output.ts';
import { showProgress } from '../progress.ts';
import { withRenderer } from '../renderer.ts';
import { chosenViews, type ViewFlags, viewOptions } from '../viewOptions.ts';

interface AuditFlags extends ViewFlags {
  textureLimit?: number;
  maxWrong?: number;
  maxBytes?: number;
  strict?: boolean;
  baseline?: string;
  out?: string;
  json?: boolean;
}

/** A terminal gets the worst of the findings. The page and the JSON have them all. */
const MAX_PRINTED = 20;

export function auditCommand(): Command {
  const command = sceneCommand('audit')
    .description('check a whole level, from its cameras and from wherever a player could stand')
    .addArgument(fileArgument())
    .addOption(sizeOption('640x360'))
    .addOption(textureLimitOption());
  return viewOptions()
    .reduce((held, option) => held.addOption(option), command)
    .option(
      '--max-wrong <percent>',
      'exit with status 1 if any view has more of its tested pixels wrong than this',
      parsePercent,
    )
    .addOption(maxBytesOption('exit with status 1 if the shadow maps of any view take more than this'))
    .option('--strict', 'exit with status 1 also if no pixel was tested')
    .addOption(baselineOption())
    .option(
      '--out <html>',
      'write a page with a plan of the level and a picture of each finding',
      outPath('The report is a web page', 'html'),
    )
    .addOption(jsonOption())
    .action(auditFile);
}

async function auditFile(file: string, flags: AuditFlags): Promise<void> {
  const { maxWrong, maxBytes, strict, out, json } = flags;
  const options = { ...chosenViews(flags), maxWrong, pictures: out !== undefined };
  const before = (await readBaseline(flags.baseline, 'audit', auditResultSchema, [file]))(file);
  checkBaselineSize(before, options);
  if (out !== undefined) await checkWritable(out);
  const opened = await loadFile(file, flags);
  if (opened.scene.animation.clips.length > 0 && !flags.over && flags.time === undefined)
    printMessage('warning', `${file}: It is animated, and only one moment is audited. --over clip steps through it.`);
  const audit = await showProgress('Auditing', (onProgress) =>
    withRenderer(opened, flags.textureLimit, (renderer) =>
      auditLevel(renderer, opened.scene, { ...options, onProgress }),
    ),
  );
  for (const warning of audit.warnings) printMessage('warning', `${file}: ${warning}`);

  const testedViews = audit.views.filter(({ tested }) => tested > 0).length;
  const over = audit.views.filter(({ wrongPercent }) => wrongPercent > (maxWrong ?? 100)).length;
  const worse = before && worseFindings(audit, before, maxWrong);
  const bytes = maxBytes === undefined ? undefined : judgeBytes(audit.peak.bytes, maxBytes, before?.peakBytes);
  const failsStrict = strict && testedViews === 0;
  const passed = (worse ? worse.length : over) === 0 && (bytes?.passed ?? true) && !failsStrict;
  if (!passed) failThreshold();
  const verdicts = [
    ...(maxWrong === undefined
      ? []
      : [`${over || 'None'} of the views ${over > 1 ? 'are' : 'is'} over the limit of ${maxWrong}%.`]),
    ...(bytes ? [bytes.sentence] : []),
    ...(failsStrict ? ['Fails --strict. No pixel was tested.'] : []),
    ...(worse ? describeWorse(worse) : []),
  ];

  if (out !== undefined) await writeOut(out, auditPage(audit, basename(resolve(file)), verdicts));
  if (json) {
    const { width, height, wrongPercent, specks, peak } = audit;
    printJson({
      views: audit.views.length,
      findings: audit.findings.map((finding) => figures(audit, finding)),
      ...{ width, height, testedViews, specks, wrongPercent, maxWrongPercent: maxWrong ?? null },
      ...{ peakBytes: peak.bytes, peakCamera: peak.view.camera, maxBytes, passed, worse },
    });
  } else print(...describe(audit), summarizeAudit(audit), ...verdicts);
}

function figures(audit: Audit, finding: AuditFinding): object {
  const { cause, problem, position, wrongPercent, view, wrongPixels, seenIn, bounds, explanation, pop } = finding;
  return {
    ...{ cause, light: problem.lightId, position, wrongPercent, camera: view.camera, ...view.moment },
    ...{ entity: problem.evidence?.points[0].receiverId ?? null, wrongPixels, seenIn, bounds, pop },
    ...{ explanation, cure: cureOf(audit, finding) ?? null },
  };
}

function describe(audit: Audit): string[] {
  const lines = audit.findings.slice(0, MAX_PRINTED).flatMap((finding, index) => {
    const { cause, wrongPercent, position, view, seenIn, explanation } = finding;
    const { light, surface } = findingNames(audit, finding);
    const where = [`at ${formatPlace(position)}`, surface && `on ${surface}`, formatMoment(view.moment)];
    const cure = cureOf(audit, finding);
    return [
      `${String(index + 1).padStart(2)}. ${formatPercent(wrongPercent)}  ${light}, ${FINDING_NAMES[cause].toLowerCase()} ${where.filter(Boolean).join(' ')} (${seenIn} of ${audit.views.length} views)`,
      `    ${explanation}${cure ? ` Cure: ${cure}.` : ''}`,
    ];
  });
  const rest = audit.findings.length - MAX_PRINTED;
  return [
    ...lines,
    ...(rest > 0 ? [`    --out and --json list the other ${rest}.`] : []),
    ...(lines.length > 0 ? [''] : []),
  ];
}

import { displayName } from '../../scene/fields.ts';
import type { Scene } from '../../scene/schema.ts';
import { describeRules } from '../../shadows/summary.ts';
import { formatBytes } from '../../text/format.ts';
import { describeVerdict } from '../compare/plans.ts';
import { blocks, code, codeBlock, oneLine, table } from '../export/markdownText.ts';
import { describeMachine } from './machine.ts';
import { type BugReportInput, storedReport } from './report.ts';

/** Keeps the summary short enough for a tracker. The report itself has every light. */
const MAX_LIGHTS = 24;

/** A report in Markdown, to paste into a tracker. */
export function summarizeReport(scene: Scene, input: BugReportInput): string {
  const report = storedReport(input);
  const { plan, size, entitiesLeftOut } = report;
  const names = new Map(scene.lights.map((light) => [light.id, displayName(light)]));
  const ranked = plan.lights.toSorted((a, b) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE));
  const totals = report.ledger.map(({ maps }) => maps.reduce((sum, map) => sum + map.bytes, 0));
  const peak = totals.reduce((largest, total) => Math.max(largest, total), 0);
  const problems = [...plan.diagnostics.map(({ message }) => message), ...report.problems];
  const leftOut = entitiesLeftOut > 0 ? ` (${entitiesLeftOut} that do not affect the probed pixel were left out)` : '';

  const facts = [
    ['Shadowscope', code(report.productVersion)],
    ...describeMachine(report, code),
    ...(scene.page ? [['Page', `${code(scene.page.url)}, ${scene.page.engine} ${code(scene.page.version)}`]] : []),
    ['Settings', describeRules(scene)],
    [
      'Shadow maps',
      `${formatBytes(plan.allocatedBytes)} of ${formatBytes(plan.budgetBytes)}${peak > plan.allocatedBytes ? `; recent peak ${formatBytes(peak)}` : ''}`,
    ],
    ['Entities', `${scene.entities.length}${leftOut}`],
    ['Picture', input.screenshot ? `${size.width} × ${size.height}, ${code(report.view.name)} view` : 'none'],
  ];
  const lights = ranked
    .slice(0, MAX_LIGHTS)
    .map((light) => [code(names.get(light.id) ?? light.id), describeVerdict(light)]);
  return blocks(
    `## Shadow report${scene.name.trim() && `: ${code(scene.name)}`}`,
    report.note.trim() && codeBlock(report.note.trim()),
    facts.map(([name, value]) => `- **${name}:** ${value}`).join('\n'),
    lights.length > 0 && table(['Light', 'Shadow maps'], lights),
    ranked.length > MAX_LIGHTS && `The report lists ${ranked.length - MAX_LIGHTS} more lights.`,
    problems.length > 0 && `### Diagnostics\n\n${codeBlock(problems.map(oneLine).join('\n'))}`,
    ...report.probes.map(
      ({ x, y, summary }) => `### Pixel ${x}, ${y}\n\n${codeBlock(summary.map(oneLine).join('\n'))}`,
    ),
    'To replay this, drop the attached zip on Shadowscope, or give it to any `shadowscope` command.',
  );
}

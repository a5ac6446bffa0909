import { markdownTable } from 'markdown-table';
import type { Dropout, Result } from '../protocol.ts';
import { mebibytes, type Target } from './targets.ts';
import { sceneTitle } from './titles.ts';

export interface RaceReport {
  adapter: string;
  cpu: string;
  node: string;
  width: number;
  height: number;
  /** The median time for an empty submission to complete: the floor of every frame. */
  emptySubmitMs: number;
  seconds: number;
  results: Result[];
  dropouts: Dropout[];
  targets: Target[];
  /** What the contact sheet shows, from its top and from its left. */
  sheet: { rows: string[]; columns: string[] };
}

function timesTable(results: Result[]): string {
  const works = [...new Set(results.map((result) => result.work))];
  const rows = results
    .toSorted((a, b) => works.indexOf(a.work) - works.indexOf(b.work))
    .map(({ work, contestant, frames, cpu, total, heapBytes, gpuBytes, pictureDifference }) => [
      work,
      contestant,
      String(frames),
      ...[cpu.median, cpu.p95, total.median, total.p95].map((ms) => ms.toFixed(2)),
      ...[mebibytes(heapBytes), mebibytes(gpuBytes), pictureDifference].map((value) => value.toFixed(1)),
    ]);
  const figures = ['frames', 'CPU', 'CPU p95', 'total', 'total p95', 'heap MiB', 'GPU MiB', 'picture Δ'];
  return markdownTable([['work', 'contestant', ...figures], ...rows], { align: ['', '', ...figures.map(() => 'r')] });
}

function passesTable(results: Result[]): string {
  const names = [...new Set(results.flatMap((result) => Object.keys(result.passes)))];
  const rows = results.map(({ scene, work, passes }) => [
    sceneTitle(scene),
    work,
    ...names.map((name) => passes[name]?.toFixed(2) ?? ''),
  ]);
  return markdownTable([['scene', 'work', ...names], ...rows], { align: ['', '', ...names.map(() => 'r')] });
}

function targetsTable(targets: Target[]): string {
  const rows = targets.map(({ name, goal, measured, basis, met }) => [
    name,
    goal,
    measured?.toFixed(2) ?? '',
    met === null ? 'not run' : met ? 'met' : 'MISSED',
    basis,
  ]);
  return markdownTable([['target', 'goal', 'measured', 'verdict', 'from'], ...rows]);
}

export function formatReport(report: RaceReport): string {
  const { results, dropouts, sheet } = report;
  const section = (title: string, body: string): string => `## ${title}\n\n${body}`;
  const scenes = [...new Set(results.map((result) => result.scene))];
  const timed = results.filter((result) => Object.keys(result.passes).length > 0);
  const reasons = dropouts.map(({ contestant, scene, reason }) => `- ${contestant}, ${sceneTitle(scene)}: ${reason}`);
  const parts = [
    `${report.adapter}; ${report.cpu}; Node ${report.node}; ${report.width}×${report.height}; ` +
      `${report.seconds.toFixed(0)} s in all.\n` +
      `Times are medians and 95th percentiles in ms. An empty submission takes ${report.emptySubmitMs.toFixed(2)} ms.`,
    ...scenes.map((scene) => section(sceneTitle(scene), timesTable(results.filter((one) => one.scene === scene)))),
    timed.length > 0 && section('GPU time by pass', passesTable(timed)),
    reasons.length > 0 && section('Did not finish', reasons.join('\n')),
    section('Contact sheet', `Columns: ${sheet.columns.join(', ')}.\nRows: ${sheet.rows.join('; ')}.`),
    section('Targets, at 10,000 casters unless another scene is named', targetsTable(report.targets)),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

import type { Browser } from '@playwright/test';
import { markdownTable } from 'markdown-table';
import { street } from '../../engine/samples/street.ts';
import { spread } from '../results/statistics.ts';
import type { Venue } from './browser.ts';
import { measureDrag } from './drag.ts';
import { field } from './field.ts';
import { measureOrbit } from './orbit.ts';
import { timeDuplicates, timeFirstPicture, timeProfiles } from './responses.ts';

/** Measures one kind of work, and gives its report as lines. */
type Work = (browser: Browser, venue: Venue) => Promise<string[]>;

const ms = (time: number): string => `${time.toFixed(time < 100 ? 2 : 0)} ms`;
const median = (values: number[]): number => spread(values).median;
const table = (rows: string[][]): string => `${markdownTable(rows, { align: 'r' })}\n`;
const verdict = (target: string, met: boolean, figure: string): string =>
  `${target}: ${met ? 'met' : 'missed'} (${figure})`;
const under = (limit: number, time: number, what = ''): string =>
  verdict(`${what}${what ? ', under' : 'Under'} ${limit} ms`, time < limit, ms(time));
const atMostTwice = (many: number, few: number, what = ''): string =>
  verdict(`${what}${what ? ', at' : 'At'} most 2×`, many <= 2 * few, `${(many / few).toFixed(2)}×`);

const drag: Work = async (browser, venue) => {
  const count = venue.draws ? 60 : 300;
  const rows = [['entities', 'editor', 'mean', 'p95', 'on release', 'engine', 'main thread', 'between steps']];
  const medians: number[] = [];
  for (const entities of [100, 10_000]) {
    const { steps, release, stepMs } = await measureDrag(browser, venue, field(entities), count);
    const [editor, engine, thread] = (['editor', 'engine', 'thread'] as const).map((part) =>
      spread(steps.map((step) => step[part])),
    );
    const mean = steps.reduce((sum, step) => sum + step.editor, 0) / steps.length;
    const times = [editor.median, mean, editor.p95, release.editor, engine.median, thread.median, stepMs];
    rows.push([entities.toLocaleString('en'), ...times.map(ms)]);
    medians.push(editor.median);
  }
  const [few, many] = medians;
  return [`Median CPU time of ${count} drag steps\n`, table(rows), under(4, many), atMostTwice(many, few)];
};

const firstPicture: Work = async (_, venue) => {
  const times: number[] = [];
  for (let run = 0; run < 3; run++) times.push(await timeFirstPicture(venue));
  return [`First picture, in three new browsers: ${times.map(ms).join(', ')}`, under(1500, median(times))];
};

const orbit: Work = async (browser, venue) => {
  const { framesPerSecond, sharp, steps } = await measureOrbit(browser, venue, street(256));
  // The mouse moves more often than frames are drawn.
  const frames = steps.filter((step) => step.engine > 0).length;
  const [editor, engine, thread] = (['editor', 'engine', 'thread'] as const).map((part) =>
    ms(steps.reduce((sum, step) => sum + step[part], 0) / frames),
  );
  const figure = `${framesPerSecond.toFixed(0)} a second, ${(100 * sharp).toFixed(0)}% at full resolution`;
  return [
    `Orbit in Long street. Mean CPU time for each frame: editor ${editor}, engine ${engine}, main thread ${thread}`,
    // A count over a few seconds can fall a frame or two short of the screen's rate.
    verdict('60 frames a second at full resolution', framesPerSecond >= 59 && sharp === 1, figure),
  ];
};

const duplicate: Work = async (browser, venue) => {
  const rows = [['entities', 'duplicate', 'undo']];
  const slower: number[] = [];
  for (const entities of [10_000, 100_000]) {
    const times = await timeDuplicates(browser, venue, field(entities), 15);
    const medians = [times.duplicate, times.undo].map(median);
    rows.push([entities.toLocaleString('en'), ...medians.map(ms)]);
    slower.push(Math.max(...medians));
  }
  const [few, many] = slower;
  return [
    'From the key press to the finished picture, median of 15\n',
    table(rows),
    under(30, few, 'The slower at 10,000'),
    atMostTwice(many, few, 'That at 100,000'),
  ];
};

const profile: Work = async (browser, venue) => {
  const times = await timeProfiles(browser, venue);
  if (!times) return ['Change of profile: not measured, since this adapter has only 16 textures.'];
  return [`Change of profile, the first time: ${ms(times.first)}`, under(300, times.second, 'The second time')];
};

export const WORKS: Record<string, Work> = { drag, 'first-picture': firstPicture, orbit, duplicate, profile };

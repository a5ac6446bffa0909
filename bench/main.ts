import { mkdir, writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { requestGpu } from '../engine/render/device/device.ts';
import type { RgbaImage } from '../engine/scene/assets.ts';
import { loadDawn } from '../node/dawn.ts';
import { encodePng } from '../node/images.ts';
import { type Flags, readFlags } from './flags.ts';
import { hopeless, runHeat } from './heat.ts';
import { type Dropout, type Heat, RACED_WORK, type Result } from './protocol.ts';
import { contactSheet, difference } from './results/pictures.ts';
import { spread } from './results/statistics.ts';
import { formatReport, type RaceReport } from './results/tables.ts';
import { judge } from './results/targets.ts';
import { sceneTitle } from './results/titles.ts';
import { workOn } from './roster.ts';

/** Thumbnails by scene and workload, then by contestant. */
type Thumbnails = Map<string, Map<string, RgbaImage>>;

type Machine = Pick<RaceReport, 'adapter' | 'cpu' | 'node' | 'emptySubmitMs'>;

interface Standings {
  results: Result[];
  dropouts: Dropout[];
  thumbnails: Thumbnails;
}

async function describeMachine(): Promise<Machine> {
  const { device, adapter } = await requestGpu(await loadDawn());
  const times = [];
  for (let i = 0; i < 50; i++) {
    const start = performance.now();
    device.queue.submit([device.createCommandEncoder().finish()]);
    await device.queue.onSubmittedWorkDone();
    times.push(performance.now() - start);
  }
  device.destroy();
  return {
    adapter: `${adapter.device} (${adapter.description})`,
    cpu: cpus()[0]?.model ?? 'unknown CPU',
    node: process.versions.node,
    emptySubmitMs: spread(times).median,
  };
}

/** Saves after every heat, so that a run that is cut short keeps what it has measured. */
async function race(flags: Flags, machine: Machine): Promise<Standings> {
  const { lights, frames, seconds, timeout } = flags;
  const [width, height] = flags.size;
  const common = { lights, frames, seconds, width, height, pictureFolder: flags.sheetOnly ? null : flags.out };
  const results: Result[] = [];
  const dropouts: Dropout[] = [];
  const thumbnails: Thumbnails = new Map();

  for (const scene of flags.scenes) {
    for (const entrant of flags.contestants) {
      const { name: contestant, entry, setUp } = entrant;
      const work = flags.work.filter((wanted) => workOn(entrant, scene).includes(wanted));
      const heat: Heat = { ...common, contestant, setUp, scene, work };
      if (heat.work.length === 0) continue;
      const start = performance.now();
      const excuse = hopeless(heat, results, timeout);
      const { reports, failure } = excuse ? { reports: [], failure: excuse } : await runHeat(entry, heat, timeout);
      if (failure) dropouts.push({ contestant, scene, reason: failure });

      for (const { measurement, thumbnail } of reports) {
        const title = `${sceneTitle(scene)}, ${measurement.work}`;
        const row = (thumbnails.get(title) ?? new Map<string, RgbaImage>()).set(contestant, thumbnail);
        thumbnails.set(title, row);
        const [first] = row.values();
        results.push({ contestant, scene, ...measurement, pictureDifference: difference(first, thumbnail) });
      }
      const notes = reports.map(({ measurement }) => `${measurement.work} ${measurement.total.median.toFixed(1)} ms`);
      const took = `${((performance.now() - start) / 1000).toFixed(0)} s`;
      console.error(`${sceneTitle(scene)}, ${contestant} (${took}): ${[...notes, failure].filter(Boolean).join(', ')}`);
      await saveTables(reportOf(flags, machine, { results, dropouts, thumbnails }), flags.out);
    }
  }
  return { results, dropouts, thumbnails };
}

function reportOf(flags: Flags, machine: Machine, { results, dropouts, thumbnails }: Standings): RaceReport {
  return {
    ...machine,
    width: flags.size[0],
    height: flags.size[1],
    seconds: process.uptime(),
    results,
    dropouts,
    targets: judge(results),
    sheet: {
      rows: [...thumbnails.keys()].filter((title) => RACED_WORK.some((work) => title.endsWith(work))),
      columns: flags.contestants.map((contestant) => contestant.name),
    },
  };
}

async function saveTables(report: RaceReport, folder: string): Promise<{ json: string; tables: string }> {
  const [json, tables] = [`${JSON.stringify(report, null, 2)}\n`, formatReport(report)];
  await writeFile(join(folder, 'results.json'), json);
  await writeFile(join(folder, 'results.md'), tables);
  return { json, tables };
}

const flags = readFlags(process.argv);
await mkdir(flags.out, { recursive: true });
const machine = await describeMachine();
console.error(`Racing on ${machine.adapter}`);
const standings = await race(flags, machine);

const report = reportOf(flags, machine, standings);
const { json, tables } = await saveTables(report, flags.out);
const { rows, columns } = report.sheet;
if (rows.length > 0) {
  const sheet = contactSheet(rows.map((title) => columns.map((name) => standings.thumbnails.get(title)?.get(name))));
  await writeFile(join(flags.out, 'contact-sheet.png'), await encodePng(sheet));
}
// Dawn would keep the process alive.
process.stdout.write(flags.json ? json : tables, () => process.exit(report.results.length > 0 ? 0 : 1));

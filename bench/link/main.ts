import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { wholeNumber } from '../../cli/options.ts';
import { print } from '../../cli/output.ts';
import { launchOptions } from '../../e2e/support/browser.ts';
import { spread } from '../results/statistics.ts';
import type { run, Workload } from './page.ts';

const TARGET_MS = 2;

const workload = new Command('npm run bench:link --')
  .description('times what following a three.js page costs that page')
  .option('--objects <n>', 'meshes, each with a material of its own', wholeNumber(1, 200_000), 10_000)
  .option('--moving <n>', 'how many of them move in each frame', wholeNumber(0), 1000)
  .option('--frames <n>', 'how many are timed', wholeNumber(1), 300)
  .parse()
  .opts<Workload>();

const entryPoints = [fileURLToPath(new URL('page.ts', import.meta.url))];
const { outputFiles } = await build({
  entryPoints,
  bundle: true,
  write: false,
  globalName: 'benchmark',
  logLevel: 'error',
});
const browser = await chromium.launch(launchOptions(16));
const page = await browser.newPage();
await page.addScriptTag({ content: outputFiles[0].text });
const { times, moved } = await page.evaluate<Awaited<ReturnType<typeof run>>>(
  `benchmark.run(${JSON.stringify(workload)})`,
);
await browser.close();

const { median, p95 } = spread(times);
const mean = times.reduce((sum, time) => sum + time) / times.length;
print(
  `Following ${moved} moving objects among ${workload.objects} costs the page ${mean.toFixed(2)} ms a frame on average (median ${median.toFixed(1)}, 95th percentile ${p95.toFixed(1)} ms).`,
  `The target of ${TARGET_MS} ms, for 1,000 among 10,000, is ${mean < TARGET_MS ? 'met' : 'missed'}.`,
);

import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { markdownTable } from 'markdown-table';
import { build } from 'vite';
import { serveSite } from '../../cli/commands/serve.ts';
import { launchOptions } from '../../e2e/support/browser.ts';
import { spread } from '../results/statistics.ts';
import { field, measureDrag } from './drag.ts';

const [FEW, MANY] = [100, 10_000];
const MAX_MS = 4;
const MAX_RATIO = 2;
/** Painting the page in software would hold a drag to about ten steps a second. The main thread's work is the same. */
const NO_PAINTING = ['--disable-gl-drawing-for-tests'];

// A software adapter that really draws takes the cores and their caches from the page, and slows the drag to a crawl.
const { draw } = parseArgs({ options: { draw: { type: 'boolean', default: false } } }).values;
const flags = { draw, steps: draw ? 60 : 300 };

const outDir = mkdtempSync(join(tmpdir(), 'shadowscope-bench-'));
await build({ logLevel: 'error', build: { outDir } });
const server = await serveSite(outDir, 0);
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
const options = launchOptions(48);
const browser = await chromium.launch({ ...options, args: [...(options.args ?? []), ...(draw ? [] : NO_PAINTING)] });
try {
  const rows = [['entities', 'editor', 'mean', 'p95', 'on release', 'engine', 'main thread', 'between steps']];
  const medians: number[] = [];
  for (const entities of [FEW, MANY]) {
    const { steps, release, stepMs } = await measureDrag(browser, url, field(entities), flags);
    const [editor, engine, thread] = (['editor', 'engine', 'thread'] as const).map((part) =>
      spread(steps.map((step) => step[part])),
    );
    const mean = steps.reduce((sum, step) => sum + step.editor, 0) / steps.length;
    const times = [editor.median, mean, editor.p95, release.editor, engine.median, thread.median, stepMs];
    rows.push([entities.toLocaleString('en'), ...times.map((ms) => `${ms.toFixed(2)} ms`)]);
    medians.push(editor.median);
  }
  const [few, many] = medians;
  const verdict = (met: boolean): string => (met ? 'met' : 'missed');
  console.log(`Chromium ${browser.version()}, ${cpus()[0].model}; median CPU time of ${flags.steps} drag steps\n`);
  console.log(markdownTable(rows, { align: 'r' }));
  console.log(`\nUnder ${MAX_MS} ms: ${verdict(many < MAX_MS)} (${many.toFixed(2)} ms)`);
  console.log(`At most ${MAX_RATIO}×: ${verdict(many <= few * MAX_RATIO)} (${(many / few).toFixed(2)}×)`);
} finally {
  await browser.close();
  server.close();
  rmSync(outDir, { recursive: true });
}

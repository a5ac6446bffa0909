import type { Browser, Page } from '@playwright/test';
import { outlinerRow } from '../../e2e/support/editor.ts';
import { pickFiles } from '../../e2e/support/files.ts';
import { createScene, encodeLink, type Scene, serializeScene } from '../../engine/index.ts';
import type { Venue } from './browser.ts';
import type { TraceEvent } from './trace.ts';

export const TIMEOUT_MS = 120_000;
const OPENED = 'Benchmark';
const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute'];

/** Runs in the page. Every frame is still recorded in full, but the GPU is given none of it. */
export function dropGpuWork(): void {
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (this: GPUQueue) {
    return submit.call(this, []);
  };
}

export async function newPage(browser: Browser, { draws }: Venue): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(TIMEOUT_MS);
  if (!draws) await page.addInitScript(dropGpuWork);
  return page;
}

export async function settled(page: Page): Promise<void> {
  await page.locator('canvas[aria-busy=false]').waitFor();
}

/** With no scene, the editor opens its first sample. */
export async function openEditor(page: Page, { url }: Venue, scene?: Scene): Promise<void> {
  // A large scene does not fit in a link, so each is opened as a file, over an empty one.
  await page.goto(url + (scene ? encodeLink(createScene()) : ''));
  if (scene) {
    const buffer = Buffer.from(serializeScene({ ...scene, name: OPENED }));
    await pickFiles(page, { name: 'scene.json', mimeType: 'application/json', buffer });
    await outlinerRow(page, OPENED).waitFor();
  }
  await settled(page);
  // The orbit controls set this when they take the pointer, which is after the first picture.
  await page.locator('[role=application][style*=touch-action]').waitFor();
}

export async function traced(browser: Browser, page: Page, work: () => Promise<void>): Promise<TraceEvent[]> {
  await browser.startTracing(page, { categories: CATEGORIES });
  await work();
  return JSON.parse((await browser.stopTracing()).toString()).traceEvents;
}

import type { Browser, Page } from '@playwright/test';
import { controls, outlinerRow } from '../../e2e/support/editor.ts';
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

/** How many pipelines the page is compiling. */
declare const compiling: { count: number };

/** Runs in the page. */
function countCompiling(): void {
  const state = { count: 0 };
  Object.assign(globalThis, { compiling: state });
  for (const method of ['createRenderPipelineAsync', 'createComputePipelineAsync'] as const) {
    const create = GPUDevice.prototype[method] as (descriptor: unknown) => Promise<never>;
    GPUDevice.prototype[method] = function (this: GPUDevice, descriptor: unknown) {
      state.count++;
      return create.call(this, descriptor).finally(() => state.count--);
    };
  }
}

export async function newPage(browser: Browser, { draws }: Venue): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.addInitScript(countCompiling);
  if (!draws) await page.addInitScript(dropGpuWork);
  return page;
}

/** Waits for the pipelines that are built in the background too, since each draws the picture again when it arrives. */
export async function settled(page: Page): Promise<void> {
  const finished = page.locator('canvas[aria-busy=false]');
  await finished.waitFor();
  await page.waitForFunction(() => compiling.count === 0, undefined, { polling: 100 });
  await finished.waitFor();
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
  await controls(page).waitFor();
}

export async function traced(browser: Browser, page: Page, work: () => Promise<void>): Promise<TraceEvent[]> {
  await browser.startTracing(page, { categories: CATEGORIES });
  await work();
  return JSON.parse((await browser.stopTracing()).toString()).traceEvents;
}

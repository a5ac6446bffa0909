import type { Browser, Page } from '@playwright/test';
import { readVector } from '../../e2e/support/editor.ts';
import { onScreen } from '../../e2e/support/screen.ts';
import { createScene, type EntityInput, encodeLink, type Scene } from '../../engine/index.ts';
import { type Cost, costsOf, SUBMITTED, type TraceEvent } from './trace.ts';

const FRAME_DONE = 'frameDone';
const TIMEOUT_MS = 120_000;
const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute'];

/** A crate among small boxes. The maps and the picture are cheap, since the GPU is not what is measured. */
export function field(entities: number): Scene {
  const side = Math.ceil(Math.sqrt(entities - 2));
  const boxes = Array.from({ length: entities - 2 }, (_, i): EntityInput => {
    const [x, z] = [i % side, Math.floor(i / side)].map((place) => (place / side - 0.5) * 60);
    return { id: `box-${i}`, mesh: 'box', position: [x, 0.1, z], scale: [0.2, 0.2, 0.2] };
  });
  return createScene({
    settings: { quality: 'low', shadowLightLimit: 3, antialias: false, shadowDistance: 20 },
    camera: { position: [0, 9, 6], target: [0, 0.5, 0] },
    lights: [
      { id: 'sun', type: 'directional', position: [-4, 3, 0], direction: [1, -2, 0] },
      { id: 'left', type: 'spot', position: [-3, 4, -2], direction: [3, -4, 2], intensity: 20, range: 10 },
      { id: 'right', type: 'spot', position: [3, 4, -2], direction: [-3, -4, 2], intensity: 20, range: 10 },
      { id: 'bulb', type: 'point', position: [3, 1, 2], intensity: 5, range: 6 },
    ],
    entities: [
      { id: 'floor', mesh: 'plane', scale: [80, 1, 80] },
      { id: 'crate', mesh: 'box', position: [0, 0.5, 0] },
      ...boxes,
    ],
  });
}

/** Runs in the page. */
function announceFrames([submitted, done]: string[]): void {
  const { onSubmittedWorkDone } = GPUQueue.prototype;
  GPUQueue.prototype.onSubmittedWorkDone = function (this: GPUQueue) {
    console.timeStamp(submitted);
    return onSubmittedWorkDone.call(this).finally(() => Reflect.get(globalThis, done)(''));
  };
}

/** Runs in the page. Every frame is still recorded in full, but the GPU is given none of it. */
export function dropGpuWork(): void {
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (this: GPUQueue) {
    return submit.call(this, []);
  };
}

async function traced(browser: Browser, page: Page, work: () => Promise<void>): Promise<TraceEvent[]> {
  await browser.startTracing(page, { categories: CATEGORIES });
  await work();
  return JSON.parse((await browser.stopTracing()).toString()).traceEvents;
}

/** Drags the crate round a circle with the mouse. Each step waits for its own frame, so that none share one. */
export async function measureDrag(
  browser: Browser,
  url: string,
  scene: Scene,
  { steps, draw }: { steps: number; draw: boolean },
): Promise<{ steps: Cost[]; release: Cost; stepMs: number }> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(TIMEOUT_MS);
  // Playwright's own mouse and console run script in the page at every step, which would count as the editor's.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Runtime.enable');
  await devtools.send('Runtime.addBinding', { name: FRAME_DONE });
  await page.addInitScript(announceFrames, [SUBMITTED, FRAME_DONE]);
  await page.goto(url + encodeLink(scene));
  await page.locator('canvas[aria-busy=false]').waitFor();
  await page.getByRole('application').waitFor();
  if (!draw) await page.evaluate(dropGpuWork);

  const start = await onScreen(page, scene.camera, [0, 1, 0]);
  let turned = 0;
  let stepMs = 0;
  const drag = async (): Promise<void> => {
    const began = performance.now();
    for (let step = 0; step < steps; step++) {
      turned += 0.2;
      const drawn = new Promise((resolve, reject) => {
        devtools.once('Runtime.bindingCalled', resolve);
        setTimeout(() => reject(new Error('A step drew no frame.')), TIMEOUT_MS).unref();
      });
      const to = { x: start.x + 40 * Math.sin(turned), y: start.y + 40 * (1 - Math.cos(turned)) };
      const moved = devtools.send('Input.dispatchMouseEvent', {
        type: 'mouseMoved',
        button: 'left',
        buttons: 1,
        ...to,
      });
      await Promise.all([moved, drawn]);
    }
    stepMs = (performance.now() - began) / steps;
  };
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  // The first lap lets the compiler warm up.
  await drag();
  const moves = costsOf('pointermove', await traced(browser, page, drag));
  const [release] = costsOf(
    'pointerup',
    await traced(browser, page, async () => {
      await page.mouse.up();
      await page.waitForTimeout(2000);
    }),
  );
  const [x, , z] = await readVector(page, 'Position');
  if (x === 0 && z === 0) throw new Error('The crate did not move.');
  await page.close();
  return { steps: moves, release, stepMs };
}

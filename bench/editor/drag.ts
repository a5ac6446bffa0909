import type { Browser } from '@playwright/test';
import { readVector } from '../../e2e/support/editor.ts';
import { onScreen } from '../../e2e/support/screen.ts';
import type { Scene } from '../../engine/index.ts';
import type { Venue } from './browser.ts';
import { newPage, openEditor, TIMEOUT_MS, traced } from './page.ts';
import { type Cost, costsOf, SUBMITTED } from './trace.ts';

const FRAME_DONE = 'frameDone';

/** Runs in the page. */
function announceFrames([submitted, done]: string[]): void {
  const { onSubmittedWorkDone } = GPUQueue.prototype;
  GPUQueue.prototype.onSubmittedWorkDone = function (this: GPUQueue) {
    console.timeStamp(submitted);
    return onSubmittedWorkDone.call(this).finally(() => Reflect.get(globalThis, done)(''));
  };
}

/** Drags the crate round a circle with the mouse. Each step waits for its own frame, so that none share one. */
export async function measureDrag(
  browser: Browser,
  venue: Venue,
  scene: Scene,
  steps: number,
): Promise<{ steps: Cost[]; release: Cost; stepMs: number }> {
  const page = await newPage(browser, venue);
  // Playwright's own mouse and console run script in the page at every step, which would count as the editor's.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Runtime.enable');
  await devtools.send('Runtime.addBinding', { name: FRAME_DONE });
  await page.addInitScript(announceFrames, [SUBMITTED, FRAME_DONE]);
  await openEditor(page, venue, scene);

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

import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { picture } from '../../e2e/support/editor.ts';
import type { Scene } from '../../engine/index.ts';
import type { Venue } from './browser.ts';
import { newPage, openEditor, traced } from './page.ts';
import { type Cost, costsOf, SUBMITTED } from './trace.ts';

const SECONDS = 4;
/** As a mouse reports, at 125 Hz. */
const MOVE_MS = 8;

/** The width of each picture that was drawn. */
declare const drawnWidths: number[];

/** Runs in the page. */
function noteFrames(submitted: string): void {
  const widths: number[] = [];
  Object.assign(globalThis, { drawnWidths: widths });
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function (this: GPUCanvasContext) {
    if ((this.canvas as HTMLCanvasElement).role === 'img' && (this.canvas as HTMLCanvasElement).ariaBusy) {
      console.timeStamp(submitted);
      widths.push(this.canvas.width);
    }
    return getCurrentTexture.call(this);
  };
}

export interface Orbit {
  framesPerSecond: number;
  /** The share of the frames that were drawn at full resolution. */
  sharp: number;
  /** For each move that the page was given. */
  steps: Cost[];
}

/** Swings the camera from side to side with the mouse, which does not wait for the editor. */
export async function measureOrbit(browser: Browser, venue: Venue, scene: Scene): Promise<Orbit> {
  const page = await newPage(browser, venue);
  await page.addInitScript(noteFrames, SUBMITTED);
  await openEditor(page, venue, scene);
  const box = await picture(page).boundingBox();
  if (!box) throw new Error('There is no picture.');
  const fullWidth = await picture(page).evaluate((canvas: HTMLCanvasElement) => canvas.width);
  // The sky, where there is nothing to drag.
  const start = { x: box.x + box.width / 2, y: box.y + box.height / 8 };
  const devtools = await page.context().newCDPSession(page);
  const swing = async (): Promise<void> => {
    const began = performance.now();
    for (let ms = 0; ms < SECONDS * 1000; ms = performance.now() - began) {
      const x = start.x + 60 * Math.sin((2 * Math.PI * ms) / 1000);
      void devtools.send('Input.dispatchMouseEvent', { type: 'mouseMoved', button: 'left', buttons: 1, x, y: start.y });
      await sleep(MOVE_MS);
    }
  };
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  // The first swing lets the compiler warm up, and the resolution find its level.
  await swing();
  await page.evaluate(() => drawnWidths.splice(0));
  await swing();
  const widths = await page.evaluate(() => drawnWidths);
  if (widths.length === 0) throw new Error('The orbit drew no frame.');
  const steps = costsOf('pointermove', await traced(browser, page, swing));
  await page.mouse.up();
  await page.close();
  const sharp = widths.filter((width) => width === fullWidth).length / widths.length;
  return { framesPerSecond: widths.length / SECONDS, sharp, steps };
}

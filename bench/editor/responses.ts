import type { Browser, Page } from '@playwright/test';
import { setProfile } from '../../e2e/support/editor.ts';
import { onScreen } from '../../e2e/support/screen.ts';
import type { Scene } from '../../engine/index.ts';
import type { Venue } from './browser.ts';
import { newPage, openEditor, settled } from './page.ts';

/** On the page's own clock, in milliseconds. */
interface Timeline {
  /** The latest key press or choice from a list. */
  input: number;
  /** Each time that the picture came to show every edit. */
  settled: number[];
}

declare const timeline: Timeline;

/** Runs in the page. */
function keepTimeline(): void {
  const kept: Timeline = { input: 0, settled: [] };
  Object.assign(globalThis, { timeline: kept });
  for (const type of ['keydown', 'change']) addEventListener(type, (event) => (kept.input = event.timeStamp), true);
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (target instanceof HTMLCanvasElement && oldValue === 'true' && target.ariaBusy === 'false')
        kept.settled.push(performance.now());
    }
  }).observe(document, { subtree: true, attributeFilter: ['aria-busy'], attributeOldValue: true });
}

async function timedPage(browser: Browser, venue: Venue, scene?: Scene): Promise<Page> {
  const page = await newPage(browser, venue);
  await page.addInitScript(keepTimeline);
  await openEditor(page, venue, scene);
  return page;
}

/** Milliseconds from the input that `act` gives until the picture shows it. */
async function respond(page: Page, act: () => Promise<void>): Promise<number> {
  await settled(page);
  const before = await page.evaluate(() => timeline.settled.length);
  await act();
  await page.waitForFunction((count) => timeline.settled.length > count, before, { polling: 100 });
  return page.evaluate((count) => timeline.settled[count] - timeline.input, before);
}

/** Milliseconds from the start of navigation to the opening sample's finished picture, in a browser that has cached nothing. */
export async function timeFirstPicture(venue: Venue): Promise<number> {
  const browser = await venue.launch();
  try {
    return await (await timedPage(browser, venue)).evaluate(() => timeline.settled[0]);
  } finally {
    await browser.close();
  }
}

/** Duplicates the crate of a `field`, and undoes that, from the keyboard. */
export async function timeDuplicates(
  browser: Browser,
  venue: Venue,
  scene: Scene,
  rounds: number,
): Promise<{ duplicate: number[]; undo: number[] }> {
  const page = await timedPage(browser, venue, scene);
  const crate = await onScreen(page, scene.camera, [0, 1, 0]);
  const times = { duplicate: [] as number[], undo: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    await page.mouse.click(crate.x, crate.y);
    await page.getByRole('treeitem', { name: 'crate', exact: true, selected: true }).waitFor();
    times.duplicate.push(await respond(page, () => page.keyboard.press('Control+D')));
    times.undo.push(await respond(page, () => page.keyboard.press('Control+Z')));
  }
  await page.close();
  return times;
}

/** Holds the opening sample's device to 16 textures, goes back, and does so again. Null if the adapter has only 16. */
export async function timeProfiles(browser: Browser, venue: Venue): Promise<{ first: number; second: number } | null> {
  const page = await timedPage(browser, venue);
  try {
    const textures = await page.evaluate(
      async () => (await navigator.gpu.requestAdapter())?.limits.maxSampledTexturesPerShaderStage,
    );
    if (textures === 16) return null;
    const first = await respond(page, () => setProfile(page, 16));
    await respond(page, () => setProfile(page, null));
    return { first, second: await respond(page, () => setProfile(page, 16)) };
  } finally {
    await page.close();
  }
}

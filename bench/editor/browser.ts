import { type Browser, chromium, type LaunchOptions } from '@playwright/test';
import { launchOptions } from '../../e2e/support/browser.ts';
import { SWIFTSHADER_FLAGS } from '../../node/chromium.ts';

const HARDWARE_FLAGS = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--ignore-gpu-blocklist'];
/** Painting the page in software would hold a drag to about ten steps a second. The main thread's work is the same. */
const NO_PAINTING = '--disable-gl-drawing-for-tests';

export interface Venue {
  url: string;
  launch(): Promise<Browser>;
  /** False if the adapter is given none of the recorded work, and the page is not painted. */
  draws: boolean;
  description: string;
}

/** Runs in the page. */
async function describeAdapter(): Promise<string | null> {
  const adapter = (await navigator.gpu?.requestAdapter()) ?? (await navigator.gpu?.requestAdapter());
  if (!adapter || adapter.info.isFallbackAdapter || adapter.info.architecture === 'swiftshader') return null;
  return [adapter.info.vendor, adapter.info.architecture, adapter.info.description].filter(Boolean).join(' ');
}

/**
 * Chromium with its own GPU if it has one, and otherwise with SwiftShader. That takes the cores from the page when it
 * really draws, so it does so only if `drawInSoftware` is set.
 */
export async function findVenue(url: string, flags: string[] | undefined, drawInSoftware: boolean): Promise<Venue> {
  const software = launchOptions(48);
  const common = (software.args ?? []).filter((flag) => !SWIFTSHADER_FLAGS.includes(flag));
  const hardware: LaunchOptions = { ...software, args: [...common, ...(flags ?? HARDWARE_FLAGS)] };
  const browser = await chromium.launch(hardware);
  try {
    const page = await browser.newPage();
    await page.route(url, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(url);
    const adapter = await page.evaluate(describeAdapter);
    const draws = adapter !== null || drawInSoftware;
    const options = adapter
      ? hardware
      : { ...software, args: [...(software.args ?? []), ...(draws ? [] : [NO_PAINTING])] };
    const description = `Chromium ${browser.version()}, ${adapter ?? `SwiftShader${draws ? '' : ', given nothing to draw'}`}`;
    return { url, draws, description, launch: () => chromium.launch(options) };
  } finally {
    await browser.close();
  }
}

import type { Browser, BrowserContext } from 'playwright-core';
import { InputError } from '../../engine/scene/inputError.ts';
import { findChromium, QUIET_FLAGS, SWIFTSHADER_FLAGS } from '../../node/chromium.ts';
import { linkModule } from '../linkModule.ts';
import type { Size } from '../options.ts';

const NO_BROWSER =
  'No Chromium or Chrome was found. Install one, as with "apt install chromium" or from google.com/chrome, or set CHROMIUM to its program.';

export const firstLine = ({ message }: Error): string => message.split('\n')[0].replace(/^[\w.]+: /, '');

async function launch(headless: boolean, extraFlags: string[]): Promise<Browser> {
  const executablePath = findChromium();
  if (process.env.CHROMIUM && !executablePath)
    throw new InputError(`CHROMIUM is set to "${process.env.CHROMIUM}", but there is no such program. ${NO_BROWSER}`);
  // A Linux machine with no screen seldom has a GPU, and SwiftShader draws the same on every one.
  const gpu = headless && process.platform === 'linux' ? SWIFTSHADER_FLAGS : ['--enable-unsafe-webgpu'];
  const { chromium } = await import('playwright-core');
  return chromium
    .launch({
      ...(executablePath ? { executablePath } : { channel: 'chrome' }),
      args: [...QUIET_FLAGS, ...gpu, ...extraFlags],
      // Chromium's sandbox does not start for root.
      chromiumSandbox: process.getuid?.() !== 0 && !extraFlags.includes('--no-sandbox'),
      headless,
    })
    .catch((error: Error) => {
      if (!executablePath) throw new InputError(NO_BROWSER);
      const hint = /XServer|X server|\$DISPLAY/.test(error.message)
        ? 'There is no screen to show it on. Use "shadowscope capture" instead.'
        : /sandbox/i.test(firstLine(error)) || /sandboxing failed|No usable sandbox/.test(error.message)
          ? 'Its sandbox cannot start here. For a page that you trust, add --browser-flag=--no-sandbox.'
          : firstLine(error);
      throw new InputError(`${executablePath} could not be started. ${hint}`);
    });
}

/** Runs `work` in a new browser whose every page has the link before its own code. With no size, it has windows. */
export async function withBrowser<Result>(
  size: Size | null,
  extraFlags: string[],
  work: (context: BrowserContext) => Promise<Result>,
): Promise<Result> {
  const { build } = await import('esbuild');
  const script = await build({ entryPoints: [linkModule('injected')], bundle: true, write: false, format: 'iife' });
  const browser = await launch(size !== null, extraFlags);
  try {
    const context = await browser.newContext({ viewport: size });
    await context.addInitScript(script.outputFiles[0].text);
    return await work(context);
  } finally {
    await browser.close();
  }
}

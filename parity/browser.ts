import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page as Tab } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../e2e/support/browser.ts';
import type { Page, PageJob, PageResult } from './protocol.ts';
import type { RealEngine } from './realEngine.ts';

/** WebGPU needs a secure origin. Nothing listens there: the tab's requests are answered from here. */
const ORIGIN = 'http://localhost/';

/** A real engine's page in Chromium. With `PARITY_CACHE` set to a folder, a job that was drawn before is read from there. */
export class EnginePage implements Page {
  private opened: Promise<{ browser: Browser; tab: Tab }> | undefined;
  private readonly errors: string[] = [];
  private readonly script: string;

  /** `releaseFolder` has a `node_modules` whose packages replace the installed ones. */
  static async of({ page, packages }: RealEngine, releaseFolder?: string): Promise<EnginePage> {
    const { outputFiles } = await build({
      entryPoints: [fileURLToPath(page)],
      // esbuild resolves an alias from the working folder.
      alias: Object.fromEntries(
        Object.entries(packages).map(([name, installed]) => [name, releaseFolder ? name : installed]),
      ),
      absWorkingDir: releaseFolder,
      external: ['node:*'],
      ...{ bundle: true, write: false, format: 'iife', globalName: 'enginePage', logLevel: 'error' },
    });
    return new EnginePage(outputFiles?.[0].text ?? '');
  }

  private constructor(script: string) {
    this.script = script;
  }

  async draw(job: PageJob): Promise<PageResult> {
    const folder = process.env.PARITY_CACHE;
    if (!folder) return this.drawInTab(job);
    const file = join(folder, createHash('sha256').update(this.script).update(JSON.stringify(job)).digest('hex'));
    if (!existsSync(file)) {
      await mkdir(folder, { recursive: true });
      await writeFile(file, JSON.stringify(await this.drawInTab(job)));
    }
    return JSON.parse(await readFile(file, 'utf8'));
  }

  async close(): Promise<void> {
    await (await this.opened)?.browser.close();
  }

  private async drawInTab(job: PageJob): Promise<PageResult> {
    this.opened ??= this.open();
    const { tab } = await this.opened;
    const result = await tab.evaluate(
      (sent) => (globalThis as unknown as { enginePage: Page }).enginePage.draw(sent),
      job,
    );
    if (this.errors.length > 0) throw new Error(`The engine reported: ${this.errors.splice(0).join('\n')}`);
    return result;
  }

  private async open(): Promise<{ browser: Browser; tab: Tab }> {
    const browser = await chromium.launch(launchOptions(48));
    const tab = await browser.newPage();
    tab.on('pageerror', ({ message }) => this.errors.push(message));
    tab.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    await tab.route(/^https?:/, (route) =>
      route.request().url() === ORIGIN ? route.fulfill({ contentType: 'text/html', body: '<body>' }) : route.abort(),
    );
    await tab.goto(ORIGIN);
    await tab.addScriptTag({ content: this.script });
    return { browser, tab };
  }
}

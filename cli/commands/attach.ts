import type { Command } from 'commander';
import type { BrowserContext, Page } from 'playwright-core';
import { InputError } from '../../engine/scene/inputError.ts';
import { print } from '../output.ts';
import { withBrowser } from '../page/browser.ts';
import { OpenPage } from '../page/openPage.ts';
import { type PageFlags, pageCommand } from '../page/options.ts';
import { serveEditor } from './serve.ts';

/** The editor's share of the screen's width. */
const EDITOR_SHARE = 0.6;

/** How long to look for the scene in the page's frames. */
const MAX_WAIT_SECONDS = 5;

export function attachCommand(): Command {
  return pageCommand('attach')
    .description('open a page and the editor side by side, linked, with no change to the page')
    .action(async (url: string, flags: PageFlags) => {
      if (url.startsWith('file:'))
        throw new InputError('A page needs an origin to be linked. Serve it over http, or use "shadowscope capture".');
      const { server, address } = await serveEditor();
      await withBrowser(null, flags.browserFlag ?? [], (context) => attach(context, url, address, flags)).finally(
        () => {
          server.close();
          server.closeAllConnections();
        },
      );
    });
}

async function place(page: Page, left: number, width: number, height: number): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const { windowId } = await session.send('Browser.getWindowForTarget');
  await session.send('Browser.setWindowBounds', { windowId, bounds: { left, top: 0, width, height } });
}

/** Resolves when the user has closed both windows. */
async function attach(context: BrowserContext, url: string, address: string, flags: PageFlags): Promise<void> {
  const opened = await OpenPage.open(context, url, flags);
  const { page } = opened;
  const [width, height] = await page.evaluate<number[]>('[screen.availWidth, screen.availHeight]');
  const split = Math.round(width * (1 - EDITOR_SHARE));
  await place(page, 0, split, height);
  // The user may have to log in by hand, so a page with no scene yet is still linked, and the editor says what it waits for.
  const frame = await opened.findScene(MAX_WAIT_SECONDS).catch(() => page.mainFrame());
  const [editor] = await Promise.all([
    context.waitForEvent('page'),
    frame.evaluate(`void shadowscopeLink.openEditor(${JSON.stringify(address)})`),
  ]);
  await place(editor, split, width - split, height);
  print(`Linked ${url} to the editor. Close both windows, or press Ctrl+C, to stop.`);
  await Promise.all(
    [page, editor].map((each) => each.isClosed() || each.waitForEvent('close', { timeout: 0 }).catch(() => {})),
  );
}

import { readFile } from 'node:fs/promises';
import { type BrowserContext, expect, type FileChooser, type Page } from '@playwright/test';
import { chooseFromMenu } from './editor.ts';

type Files = Parameters<FileChooser['setFiles']>[0];

/** The progress card can come and go between two polls, so its going is watched for from inside the page. */
async function opening(page: Page, start: () => Promise<unknown>) {
  const watch = await page.evaluateHandle(() => ({
    ended: new Promise<void>((resolve) => {
      const isCard = (node: Node) => node instanceof Element && node.ariaLabel === 'Opening';
      new MutationObserver((changes) => {
        if (changes.some(({ removedNodes }) => [...removedNodes].some(isCard))) resolve();
      }).observe(document.body, { childList: true, subtree: true });
    }),
  }));
  await start();
  await watch.evaluate(({ ended }) => ended);
}

export async function pickFiles(page: Page, files: Files, item = 'Open…') {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), chooseFromMenu(page, 'File', item)]);
  await chooser.setFiles(files);
}

/** Opens paths, or `{ name, mimeType, buffer }`s, with File > Open, and waits until they are open or refused. */
export const openFiles = (page: Page, ...files: unknown[]) => opening(page, () => pickFiles(page, files as Files));

export const openFolder = (page: Page, path: string) => opening(page, () => pickFiles(page, path, 'Open a folder…'));

/** Drags files or folders in from the desktop, and waits until they are open or refused. */
export async function dropFiles(page: Page, ...files: string[]) {
  const devtools = await page.context().newCDPSession(page);
  const { x, y } = await page
    .getByRole('region', { name: 'Viewport' })
    .evaluate((pane) => pane.getBoundingClientRect());
  const drag = { x: x + 100, y: y + 100, data: { items: [], files, dragOperationsMask: 1 } };
  await opening(page, async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', { type, ...drag });
    }
  });
}

export async function downloadFrom(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return {
    name: download.suggestedFilename(),
    mimeType: 'application/octet-stream',
    buffer: await readFile(await download.path()),
  };
}

export const saveFile = (page: Page) => downloadFrom(page, () => chooseFromMenu(page, 'File', 'Save to a file'));

/** The open scene as its file has it, with no defaults. */
export const savedScene = async (page: Page) => JSON.parse((await saveFile(page)).buffer.toString());

export const autosaved = (page: Page) => expect(page.getByText('Autosaved', { exact: true })).toBeVisible();

export const textFile = (name: string, text: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

export const dialog = (page: Page) => page.getByRole('dialog');

export const notices = (page: Page) => page.getByRole('region', { name: 'Notices', includeHidden: true });

/** For tests of files and storage, which need no picture and run far faster without one. */
export const withoutGpu = (context: BrowserContext) =>
  context.addInitScript(() => delete (Navigator.prototype as { gpu?: GPU }).gpu);

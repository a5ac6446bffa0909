import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { chromium } from '@playwright/test';
import { serveApp } from './support/apps.ts';
import { expect, outlinerRow, test } from './support/index.ts';
import { pagePanel } from './support/link.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

test('attach links a page that has no link of its own, outlasts its server, and ends with its windows', async () => {
  const [app, port] = [await serveApp('three'), await freePort()];
  const flags = ['--headless=new', '--use-angle=swiftshader', `--remote-debugging-port=${port}`];
  const cli = spawn(
    process.execPath,
    ['--import', 'tsx', 'cli/main.ts', 'attach', app.url, ...flags.map((flag) => `--browser-flag=${flag}`)],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const exited = once(cli, 'exit');
  try {
    expect(`${await Promise.race([once(cli.stdout, 'data'), exited])}`).toContain(`Linked ${app.url}`);
    const pages = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`))
      .contexts()
      .flatMap((context) => context.pages());
    const [page, editor] = [true, false].map((isApp) => pages.find((each) => each.url().startsWith(app.url) === isApp));
    await editor.setViewportSize({ width: 1280, height: 720 });
    await expect(outlinerRow(editor, 'Far crate')).toBeVisible();

    app.close();
    await page.reload().catch(() => {});
    await expect(pagePanel(editor)).toContainText('The page is not answering');
    await expect(outlinerRow(editor, 'Far crate')).toBeVisible();
    await page.close();
    await editor.close();
    expect((await exited)[0]).toBe(0);
  } finally {
    cli.kill();
  }
});

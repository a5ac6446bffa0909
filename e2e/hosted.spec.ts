import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import sirv from 'sirv';
import { texturedObj } from '../engine/io/import/testing/files.ts';
import { solidUastc } from '../engine/io/import/testing/ktx2.ts';
import { dialog, downloadFrom, openFiles, savedScene, textFile, withoutGpu } from './support/files.ts';
import {
  COARSE_SCREEN,
  chooseFromMenu,
  expect,
  linkTo,
  outlinerRow,
  picture,
  SITE,
  SMALL_SCENE,
  setQuality,
  settled,
  test,
} from './support/index.ts';

test.use({ ...COARSE_SCREEN, serviceWorkers: 'allow' });

const SUB_PATH = '/tools/some%20one/shadowscope/';
const DRACO_MODEL = '../shared/models/suv-draco-mirrored/model.gltf';

/** A plain static host that has the site under a sub-path, and nothing anywhere else. */
async function host(headers = {}) {
  const site = sirv(SITE.folder);
  const strays = [];
  const server = createServer((request, response) => {
    const refuse = () => {
      strays.push(request.url);
      response.writeHead(404).end();
    };
    if (!request.url.startsWith(SUB_PATH)) return refuse();
    request.url = request.url.slice(SUB_PATH.length - 1);
    response.setHeaders(new Map(Object.entries(headers)));
    site(request, response.setHeader('Cache-Control', 'no-store'), refuse);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return { url, strays, stop: () => server.close().closeAllConnections() };
}

/** Visits once, and then takes the host away. */
async function visitThenGoOffline(page, headers = {}) {
  const { url, strays, stop } = await host(headers);
  try {
    await page.goto(new URL(linkTo(SMALL_SCENE), url).href);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  } finally {
    stop();
  }
  expect(strays).toEqual([]);
  await page.reload();
}

test('hosted under a sub-path, it draws, imports and exports offline after one visit', async ({ page }) => {
  await visitThenGoOffline(page);
  await settled(page);
  await expect(outlinerRow(page, 'Crate')).toBeVisible();
  for (const tab of await page.getByRole('tab').all()) await tab.click();
  await expect(page.getByText('stopped working')).toBeHidden();

  await openFiles(page, textFile('wall.obj', 'o Wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'));
  await setQuality(page, 'Low');
  await expect(outlinerRow(page, 'Wall')).toBeVisible();
  await chooseFromMenu(page, 'File', 'Export');
  await dialog(page).getByRole('radio', { name: 'glTF' }).click();
  const { buffer } = await downloadFrom(page, () => dialog(page).getByRole('button', { name: 'Download' }).click());
  expect(buffer.toString('latin1', 0, 4)).toBe('glTF');
  await settled(page);
});

test('the first picture needs only what the page names, which is under 600 kB gzipped', async ({ page }) => {
  await page.addInitScript(() => delete (Navigator.prototype as { serviceWorker?: unknown }).serviceWorker);
  const html = readFileSync(`${SITE.folder}/index.html`, 'utf8');
  const named = html.match(/assets\/[^"]+/g);
  await page.route(
    '**/assets/*.js',
    (route) => named.some((path) => route.request().url().endsWith(path)) && route.continue(),
  );
  await page.goto(linkTo(SMALL_SCENE));
  await expect(picture(page)).toHaveAttribute('aria-busy', 'false');
  const sizes = ['index.html', ...named].map((path) => gzipSync(readFileSync(`${SITE.folder}/${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(600_000);
});

test('the Draco decoder works offline', async ({ page, context }) => {
  test.skip(!existsSync(DRACO_MODEL), `${DRACO_MODEL} is absent.`);
  await withoutGpu(context);
  await visitThenGoOffline(page);
  await openFiles(page, DRACO_MODEL);
  await expect(page).toHaveTitle(/^model/);
});

test('a KTX2 texture opens offline, with the page’s policy sent as a header on every file', async ({
  page,
  context,
}) => {
  await withoutGpu(context);
  const [, policy] = /Policy" content="([^"]+)"/.exec(readFileSync(`${SITE.folder}/index.html`, 'utf8'));
  await visitThenGoOffline(page, { 'Content-Security-Policy': policy });
  const model = Object.entries(texturedObj('map_Kd a.ktx2')).map(([name, text]) => textFile(name, text));
  await openFiles(page, ...model, {
    name: 'a.ktx2',
    mimeType: 'image/ktx2',
    buffer: Buffer.from(solidUastc([200, 100, 50, 255])),
  });
  const { data } = Object.values((await savedScene(page)).assets).find(({ name }) => name === 'a.ktx2');
  expect([...(await sharp(Buffer.from(data, 'base64')).raw().toBuffer()).subarray(0, 4)]).toEqual([200, 100, 50, 255]);
});

test('the content security policy lets no inline script run, and no request leave the site', async ({
  page,
  context,
  problems,
}) => {
  await withoutGpu(context);
  const neighbour = await host();
  await page.goto('./');
  const outcome = await page
    .evaluate(async (url) => {
      document.head.append(Object.assign(document.createElement('script'), { text: 'globalThis.ran = true' }));
      const fetched = await fetch(url, { mode: 'no-cors' }).then(Boolean, () => false);
      return { ran: 'ran' in globalThis, fetched };
    }, neighbour.url)
    .finally(neighbour.stop);
  expect(outcome).toEqual({ ran: false, fetched: false });
  await page.close();
  for (const problem of problems.splice(0)) expect(problem).toContain('Content Security Policy');
});

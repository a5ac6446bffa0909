import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { serveApp } from '../../e2e/support/apps.ts';
import { openFiles } from '../../engine/io/open.ts';
import { readImageHeader } from '../../engine/scene/assets.ts';
import { scratchFolder } from '../../node/testing/scratchFolder.ts';
import { runCli } from '../testing/run.ts';

let out = (name) => name;
beforeEach(() => {
  out = scratchFolder();
});

const PAGES = {
  '/plain': '<h1>No engine</h1>',
  '/lost': '<script src="/three.js?v=1"></script>',
  '/idle': `<script>__THREE_DEVTOOLS__.dispatchEvent(new CustomEvent('observe', { detail: {} })); throw new Error('No model');</script>`,
};
const server = createServer(({ url }, response) =>
  response.writeHead(PAGES[url] ? 200 : 404, { 'content-type': 'text/html' }).end(PAGES[url]),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
const site = `127.0.0.1:${server.address().port}`;
afterAll(() => server.close());

async function garden(alias = {}) {
  const app = await serveApp('garden', { alias });
  onTestFinished(app.close);
  return app.url;
}

test.each([
  ['WebGLRenderer', {}, 'three'],
  ['0.181', { three: 'three-legacy' }, 'three-legacy'],
  ['WebGPURenderer', { three: 'three/webgpu' }, 'three'],
])('a minified three.js page that draws once agrees with its capture: %s', async (_, alias, rules) => {
  const { stdout, status } = await runCli(
    'capture',
    await garden(alias),
    '--out',
    out('garden.json'),
    '--size',
    '240x150',
    '--agreement',
    '--json',
  );
  const result = JSON.parse(stdout);
  expect([status, result.rules, result.lights, result.meshes, result.omitted]).toEqual([0, rules, 3, 6, []]);
  expect(result.comparedPixels).toBeGreaterThan(20_000);
  expect(result.shadowedPercent).toBeGreaterThan(5);
  expect(result.differingPercent).toBeLessThanOrEqual(0.1);
  // The spot's map ends 9 m out, and the posts' shadows run on past that.
  expect(result.findings).toContainEqual(
    expect.objectContaining({ title: 'Out of range, Spot', cure: expect.stringMatching(/^Set shadow.camera.far/) }),
  );
});

test('a page that nothing lights gets no score', async () => {
  const app = await serveApp('unlit');
  onTestFinished(app.close);
  const { stdout } = await runCli('capture', app.url, '--out', out('unlit.json'), '--size', '160x100', '--agreement');
  expect(stdout).toContain('No pixel of the page could be tested');
  expect(stdout).not.toContain('tested pixels are wrong');
});

test('a script logs in first, and a bundle holds the page’s picture and no query', async () => {
  writeFileSync(out('login.mjs'), `export default (page) => page.getByRole('button', { name: 'Log in' }).click();`);
  const url = await garden();
  const { status } = await runCli(
    'capture',
    `${url}?login`,
    '--out',
    out('garden.zip'),
    '--size',
    '160x100',
    '--script',
    out('login.mjs'),
  );
  const { scene, report } = await openFiles(new Map([['garden.zip', readFileSync(out('garden.zip'))]]));
  expect([status, scene.page.url, scene.page.size]).toEqual([0, url, [160, 100]]);
  expect(scene.lights.map(({ name }) => name)).toEqual(['Sun', 'Spot', 'Lantern']);
  expect(readImageHeader(report.pagePicture)).toEqual({ type: 'image/png', width: 160, height: 100 });
});

test.each([
  ['no engine', '/plain', /has not started three.js, Babylon.js or PlayCanvas.* --timeout above 30/],
  [
    'a lost script',
    '/lost',
    /has not started three.js, Babylon.js or PlayCanvas.* script http.*\/three.js did not load/,
  ],
  ['no frame', '/idle', /has not drawn a scene. It threw: No model/],
  ['no such page', '/absent', /answered 404/],
])('%s: it says so, and writes nothing', async (_, path, message) => {
  const { status, stderr } = await runCli('capture', site + path, '--out', out('none.json'), '--timeout', '3');
  expect([status, stderr, existsSync(out('none.json'))]).toEqual([2, expect.stringMatching(message), false]);
});

test('a server that has stopped, and a missing browser, are named', async () => {
  const app = await serveApp('three');
  app.close();
  expect((await runCli('capture', app.url, '--out', out('none.json'))).stderr).toMatch(/Is its server running/);
  vi.stubEnv('CHROMIUM', out('absent'));
  onTestFinished(vi.unstubAllEnvs);
  expect((await runCli('capture', app.url, '--out', out('none.json'))).stderr).toMatch(/no such program.*Install one/);
});

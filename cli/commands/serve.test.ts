import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../testing/run.ts';
import { serveSite } from './serve.ts';

async function serve(site, port) {
  const server = await serveSite(site, port);
  onTestFinished(() => server.close());
  return server.address();
}

test('the site is served on loopback, and nothing beside it', async () => {
  const at = scratchFolder({ 'site/index.html': 'editor', 'site/a.wasm': '', 'site-notes.txt': 'private' });
  const { address, port } = await serve(at('site'), 0);
  expect(address).toBe('127.0.0.1');
  expect(await (await fetch(`http://${address}:${port}/`)).text()).toBe('editor');
  expect((await fetch(`http://${address}:${port}/a.wasm`)).headers.get('content-type')).toBe('application/wasm');
  // fetch would tidy these paths before sending them.
  for (const path of ['/../site-notes.txt', '/%2e%2e/site-notes.txt', '/%00', '/%zz']) {
    const { statusCode } = await new Promise((resolve) => get({ host: address, port, path, agent: false }, resolve));
    expect(statusCode).toBe(404);
  }
});

test('a port that is taken is an error if it was asked for, and is passed over if not', async () => {
  const site = scratchFolder({ 'index.html': '' })();
  const { port } = await serve(site);
  await expect(serve(site, port)).rejects.toThrow(`Port ${port} cannot be used: address already in use.`);
  expect((await serve(site)).port).toBeGreaterThan(port);
});

test('a site that is not built says how to build it', async () => {
  await expect(serve(scratchFolder()(), 0)).rejects.toThrow('npm run build');
});

import { build, createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../node/testing/scratchFolder.ts';
import shadowscope from './vitePlugin.ts';

const APP = {
  'index.html': '<html><head><script type="module" src="/main.js"></script></head></html>',
  'main.js': 'document.title = "App";',
};
const config = () => ({
  root: scratchFolder(APP)(),
  base: '/game/',
  configFile: false,
  logLevel: 'silent',
  plugins: [shadowscope({ editor: 'http://127.0.0.1:9/' })],
});

test('in development, the link loads before the page’s own code', async () => {
  const server = await (await createServer({ ...config(), server: { host: '127.0.0.1', port: 0 } })).listen();
  onTestFinished(() => server.close());
  const get = async (path) => (await fetch(new URL(path, server.resolvedUrls.local[0]))).text();
  const scripts = [...(await get('./')).matchAll(/src="(.+?)"/g)]
    .map(([, src]) => src)
    .filter((src) => !src.includes('@vite'));
  expect(scripts).toEqual(['/game/@shadowscope/link', '/game/main.js']);
  const module = await get(scripts[0]);
  expect(module).toContain('configureLink({"editor":"http://127.0.0.1:9/"})');
  expect(await get(/from "(.+?)"/.exec(module)[1])).toContain('export function configureLink');
});

test('a build has none of it', async () => {
  const { output } = await build({ ...config(), build: { write: false } });
  const text = output.map((file) => file.code ?? file.source).join();
  expect([text.includes('App'), /shadowscope/i.test(text)]).toEqual([true, false]);
});

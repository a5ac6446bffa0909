import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test, vi } from 'vitest';
import { LIMITS } from '../engine/io/limits.ts';
import { openEditor, startLink } from './pairing.ts';
import { MAX_NODES, MAX_TRIANGLES, PROTOCOL_VERSION } from './protocol.ts';
import { Recorder } from './recorder.ts';

test.each(['three', 'babylon', 'playcanvas'])(
  'all that a page with %s fetches is under 30 kB gzipped, and none of it is an engine',
  async (engine) => {
    const entryPoints = [fileURLToPath(new URL('index.ts', import.meta.url))];
    const options = {
      bundle: true,
      splitting: true,
      format: 'esm',
      outdir: 'out',
      minify: true,
      write: false,
      metafile: true,
    };
    const { outputFiles, metafile } = await build({ entryPoints, ...options });
    const chunks = Object.entries(metafile.outputs);
    const entries = ['link/index.ts', 'link/session.ts', `link/${engine}/stage.ts`];
    const fetched = new Set(entries.map((entry) => chunks.find(([, { entryPoint }]) => entryPoint === entry)[0]));
    for (const name of fetched)
      for (const { path, kind } of metafile.outputs[name].imports) if (kind === 'import-statement') fetched.add(path);
    const sizes = [...fetched].map(
      (name) => gzipSync(outputFiles.find(({ path }) => path.endsWith(basename(name))).contents).length,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(30_000);
    expect(Object.keys(metafile.inputs).filter((path) => !path.startsWith('link/'))).toEqual([]);
  },
);

test('a page answers only the editor that it opened', async () => {
  const stored = new Map();
  const [page, listeners] = [{}, []];
  const editor = { opener: page, postMessage: vi.fn() };
  const globals = {
    ...{ window: page, location: new URL('http://localhost:5173/'), screen: { availWidth: 2000, availHeight: 1000 } },
    sessionStorage: { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => stored.set(key, value) },
    addEventListener: (_, listener) => listeners.push(listener),
    open: vi.fn(() => editor),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  startLink();
  const send = (token, event) =>
    listeners[0]({
      ...{ source: editor, origin: 'http://127.0.0.1:4870', ...event },
      data: { shadowscope: PROTOCOL_VERSION, token, serial: 1, body: { type: 'update', exact: true } },
    });

  await send(undefined);
  openEditor('http://127.0.0.1:4870/');
  const token = new URLSearchParams(globals.open.mock.calls[0][0].hash.slice(1)).get('token');
  await send('guess');
  await send(token, { origin: 'http://127.0.0.1:4871' });
  await send(token, { source: { ...editor, opener: {} } });
  expect(editor.postMessage).not.toHaveBeenCalled();
  await send(token);
  expect(editor.postMessage.mock.calls).toMatchObject([
    [{ serial: 1, body: { waiting: 'no-engine' } }, 'http://127.0.0.1:4870'],
  ]);
  vi.unstubAllGlobals();
  delete globalThis[Symbol.for('shadowscope.link')];
});

test('a scene past a scene file’s limits is refused in the page', async () => {
  expect([MAX_NODES, MAX_TRIANGLES]).toEqual([LIMITS.entities, LIMITS.triangles]);
  const [owner, matrices, state] = [{}, new Float32Array(16 * (MAX_NODES + 1)), { materials: [] }];
  const read = (out) => {
    for (let i = 0; i <= MAX_NODES; i++) out.instance(owner, i, 0, matrices, () => state);
  };
  await expect(new Recorder().record(read, true)).rejects.toThrow('past the limit of 250,000 objects');
});

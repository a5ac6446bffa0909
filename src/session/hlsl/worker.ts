import loadSlang, { WASM_BYTES, WASM_URL } from 'virtual:slang';
import type { SlangJob, SlangMessage } from '../../../engine/index.ts';
import { serveSlang } from '../../../engine/shaders/hlsl/serveSlang.js';

/** The site's offline copy leaves the compiler out, so it is kept here once it has been needed. Its address holds its hash. */
const CACHE = 'shadowscope-compiler';
const WASM_MAGIC = 0x0061736d;

const send = (message: SlangMessage): void => postMessage(message);

async function download(): Promise<ArrayBuffer> {
  const response = await fetch(WASM_URL).catch(() => {
    throw new Error('It is downloaded when it is first needed, and the site could not be reached.');
  });
  if (!response.ok || !response.body) throw new Error(`The site answered with status ${response.status}.`);
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      loaded += chunk.length;
      send({ type: 'progress', share: Math.min(loaded / WASM_BYTES, 1) });
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (bytes.byteLength !== WASM_BYTES || new DataView(bytes).getUint32(0) !== WASM_MAGIC)
    throw new Error('The site sent another file in its place.');
  return bytes;
}

/** Where the browser refuses storage, it is downloaded at each visit. */
async function keptOrDownloaded(): Promise<ArrayBuffer> {
  const cache = await self.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(WASM_URL);
  if (kept) return kept.arrayBuffer();
  const bytes = await download();
  await cache?.put(WASM_URL, new Response(bytes)).catch(() => {});
  return bytes;
}

try {
  const wasmBinary = await keptOrDownloaded();
  send({ type: 'progress', share: 1 });
  // What it prints as it crashes also arrives as an exception.
  const compile = serveSlang(await loadSlang({ wasmBinary, printErr() {} }), send);
  addEventListener('message', ({ data }: MessageEvent<SlangJob>) => compile(data));
} catch (error) {
  send({ type: 'failed', message: (error as Error).message });
}

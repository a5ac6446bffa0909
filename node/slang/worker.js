import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { serveSlang } from '../../engine/shaders/hlsl/serveSlang.js';

if (!isMainThread) {
  const { default: loadSlang } = await import(workerData);
  // What it prints as it crashes also arrives as an exception.
  const slang = await loadSlang({ printErr() {} });
  parentPort?.on(
    'message',
    serveSlang(slang, (message) => parentPort?.postMessage(message)),
  );
}

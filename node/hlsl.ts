// What `shadowscope/hlsl` publishes.
import { Worker } from 'node:worker_threads';
import { HlslCompiler, type HlslCompilerOptions } from '../engine/shaders/hlsl/compiler.ts';
import { SLANG_FOLDER } from './slang/folder.ts';

/** A compiler for a renderer's `hlsl` option. Its thread starts with the first HLSL shader, and never keeps the process alive. */
export function createHlslCompiler(options?: HlslCompilerOptions): HlslCompiler {
  return new HlslCompiler((onMessage) => {
    const worker = new Worker(new URL('./slang/worker.js', import.meta.url), {
      workerData: new URL('slang-wasm.js', SLANG_FOLDER).href,
      execArgv: [],
    });
    worker.on('message', onMessage).on('error', ({ message }) => onMessage({ type: 'failed', message }));
    worker.unref();
    return worker;
  }, options);
}

import { type Remote, wrap } from 'comlink';
import type { FileJobs } from './worker.ts';

/** Runs a job in a worker of its own, which ends with it. That frees its memory, and lets `signal` stop it anywhere. */
export async function inWorker<Result>(
  job: (jobs: Remote<FileJobs>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener('abort', () => reject(signal.reason));
      worker.onerror = ({ message }) =>
        reject(new Error(message || 'Part of Shadowscope did not load. Reload the page.'));
      job(wrap<FileJobs>(worker)).then(resolve, reject);
    });
  } finally {
    worker.terminate();
  }
}

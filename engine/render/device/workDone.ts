const ASK_EVERY_MS = 8;

/**
 * Resolves when the queue has done all that was submitted. Firefox looks only every 100 ms and at each submission,
 * which would hold a drag to ten frames a second, so empty ones are sent meanwhile. Software frames are slower than that.
 */
export function workDone(queue: GPUQueue, software: boolean): Promise<unknown> {
  const asking = software ? undefined : setInterval(() => queue.submit([]), ASK_EVERY_MS);
  return queue.onSubmittedWorkDone().finally(() => clearInterval(asking));
}

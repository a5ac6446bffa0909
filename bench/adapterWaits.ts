/** In milliseconds, and as a count. Waits that overlap count once. */
export interface AdapterClock {
  elapsed: number;
  waited: number;
  waits: number;
}

/**
 * Times the waits for the adapter. What is left of the elapsed time is the main thread's, which no GPU can shorten.
 * The event loop's own idle time will not do, because Dawn polls all the while. Call it after `loadDawn`.
 */
export function watchAdapterWaits(): () => AdapterClock {
  let [pending, since, waited, waits] = [0, 0, 0, 0];
  const watch = <Owner extends object>(owner: Owner, method: keyof Owner): void => {
    const original = owner[method] as (...args: unknown[]) => Promise<unknown>;
    Reflect.set(owner, method, function (this: Owner, ...args: unknown[]) {
      const result = original.apply(this, args);
      if (pending++ === 0) [since, waits] = [performance.now(), waits + 1];
      return result.finally(() => {
        if (--pending === 0) waited += performance.now() - since;
      });
    });
  };
  watch(GPUBuffer.prototype, 'mapAsync');
  watch(GPUQueue.prototype, 'onSubmittedWorkDone');
  watch(GPUDevice.prototype, 'createComputePipelineAsync');
  watch(GPUDevice.prototype, 'createRenderPipelineAsync');
  return () => {
    const elapsed = performance.now();
    return { elapsed, waited: waited + (pending > 0 ? elapsed - since : 0), waits };
  };
}

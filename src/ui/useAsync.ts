import { useEffect, useState } from 'react';

export interface Async<Value> {
  /** While `pending`, the previous job's value, so that the display does not flicker. */
  value?: Value;
  error?: string;
  pending: boolean;
}

/** Runs `job` whenever it is a new function, so pass one from `useCallback`. A superseded job is aborted. */
export function useAsync<Value>(job: (signal: AbortSignal) => Promise<Value>): Async<Value> {
  const [done, setDone] = useState<{ job?: typeof job; value?: Value; error?: string }>({});
  useEffect(() => {
    const running = new AbortController();
    job(running.signal).then(
      (value) => running.signal.aborted || setDone({ job, value }),
      (error: Error) => running.signal.aborted || setDone({ job, error: error.message }),
    );
    return () => running.abort();
  }, [job]);
  const pending = done.job !== job;
  return { value: done.value, error: pending ? undefined : done.error, pending };
}

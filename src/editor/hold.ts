// Rendering, laying out and painting the panels takes several times as long as a frame of the picture, and would come
// first. So for a moment their work can be held back. session/pictureFirst.ts decides when.

type Job = () => void;

let held: Set<Job> | undefined;

export function beginHold(): void {
  held ??= new Set();
}

export function endHold(): void {
  const jobs = held ?? [];
  held = undefined;
  for (const job of jobs) job();
}

/** Runs a job now, or during a hold once at its end, however often it is given. */
export function afterHold(job: Job): void {
  if (held) held.add(job);
  else job();
}

/** Subscribes to a store. Of the changes made during a hold, the listener is told once, at its end. */
export function subscribeAfterHold(store: { subscribe(listener: Job): () => void }, listener: Job): () => void {
  let subscribed = true;
  const tell = (): void => void (subscribed && listener());
  const stop = store.subscribe(() => afterHold(tell));
  return () => {
    subscribed = false;
    stop();
  };
}

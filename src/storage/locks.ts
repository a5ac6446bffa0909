const PREFIX = 'shadowscope.document.';
/** After a reload, the old page holds its Web Locks for a moment longer. */
const HANDOVER_MS = 400;
const LEASE_RENEWAL_MS = 10_000;
/** Browsers slow a background tab's timers to one a minute, so a lease must last longer than that. */
const LEASE_MS = 90_000;

/** The right to write one stored document. At most one tab has it. */
export interface EntryLock {
  granted: Promise<boolean>;
  /** False once it has been released or lost. */
  isHeld(): boolean;
  release(): void;
}

/** Web Locks exist only in secure contexts, so a page served over plain HTTP uses leases in localStorage. */
export const lockEntry = (id: string): EntryLock => (navigator.locks ? webLock(PREFIX + id) : lease(PREFIX + id));

/** The ids of the documents that are locked by any tab, including this one. */
export async function lockedEntries(): Promise<Set<string>> {
  const names = navigator.locks
    ? ((await navigator.locks.query()).held ?? []).map(({ name = '' }) => name)
    : Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && isLeased(key));
  return new Set(names.map((name) => name.slice(PREFIX.length)));
}

function webLock(name: string): EntryLock {
  const released = new AbortController();
  const untilReleased = new Promise((resolve) => released.signal.addEventListener('abort', resolve));
  const request = (): Promise<boolean> =>
    new Promise((resolve) => {
      const hold = (lock: Lock | null): Promise<unknown> | null => {
        resolve(lock !== null);
        return lock && untilReleased;
      };
      navigator.locks.request(name, { ifAvailable: true }, hold).catch(() => resolve(false));
    });
  const retry = (): Promise<boolean> => new Promise((resolve) => setTimeout(resolve, HANDOVER_MS)).then(request);
  return {
    granted: request().then((granted) => granted || retry()),
    isHeld: () => !released.signal.aborted,
    release: () => released.abort(),
  };
}

/** A lease's value is the time of its last renewal. That of a tab which crashed expires. */
const isLeased = (key: string): boolean => Date.now() - Number(localStorage.getItem(key)) < LEASE_MS;

function lease(key: string): EntryLock {
  let value: string | undefined;
  const renew = (): void => {
    const now = String(Date.now());
    localStorage.setItem(key, now);
    value = now;
  };
  try {
    if (!isLeased(key)) renew();
  } catch {
    // Without localStorage no tab gets a lease, so each writes only the entries that it created.
    return { granted: Promise.resolve(false), isHeld: () => true, release: () => {} };
  }
  const isHeld = (): boolean => localStorage.getItem(key) === value;
  const timer = setInterval(() => isHeld() && renew(), LEASE_RENEWAL_MS);
  const release = (): void => {
    clearInterval(timer);
    if (isHeld()) localStorage.removeItem(key);
  };
  return { granted: Promise.resolve(isHeld()), isHeld, release };
}

const PREFIX = 'shadowscope.document.';
/** After a reload, the page that is going away holds its locks for a moment longer. */
const HANDOVER_MS = 400;

const owned = new Set<string>();

/**
 * Tries to become the one tab that writes to a stored document, for as long as this page lives.
 * Without Web Locks nobody can be sure of that, so the answer is no.
 */
export function claimDocument(id: string): Promise<boolean> {
  if (owned.has(id)) return Promise.resolve(true);
  return new Promise<boolean>((resolve, reject) => {
    const hold = (): Promise<never> => {
      owned.add(id);
      resolve(true);
      return new Promise(() => {});
    };
    navigator.locks.request(PREFIX + id, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold).catch(reject);
  }).catch(() => false);
}

/** The documents that are open in any other tab. */
export async function ownedElsewhere(): Promise<Set<string>> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return new Set(held.map(({ name = '' }) => name.slice(PREFIX.length)).filter((id) => !owned.has(id)));
}

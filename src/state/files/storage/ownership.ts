const PREFIX = 'shadowscope.document.';
/** After a reload, the page that is going away holds its locks for a moment longer. */
const HANDOVER_MS = 400;

const owned = new Set<string>();

/**
 * Tries to become the one tab that writes to a stored document, for as long as this page lives.
 * Without Web Locks nobody can be sure of that, so the answer is no.
 */
export async function claimDocument(id: string): Promise<boolean> {
  if (owned.has(id) || (await lock(id))) return true;
  await new Promise((resolve) => setTimeout(resolve, HANDOVER_MS));
  return owned.has(id) || lock(id);
}

function lock(id: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const hold = (granted: Lock | null): Promise<never> | undefined => {
      resolve(granted !== null);
      if (!granted) return;
      owned.add(id);
      return new Promise(() => {});
    };
    navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => false);
}

/** The documents that are open in any other tab. */
export async function ownedElsewhere(): Promise<Set<string>> {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return new Set(held.map(({ name = '' }) => name.slice(PREFIX.length)).filter((id) => !owned.has(id)));
}

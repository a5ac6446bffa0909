let requested = false;

/**
 * Asks the browser not to evict this site's storage, as Safari otherwise does after seven days without a visit.
 * Firefox shows a prompt, so call this only when there is work to keep. It asks once a page.
 */
export function requestPersistence(): void {
  if (requested) return;
  requested = true;
  navigator.storage?.persist().catch(() => {});
}

export const isPersistent = async (): Promise<boolean> => (await navigator.storage?.persisted()) ?? false;

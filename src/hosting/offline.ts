/** Has the built site keep a copy of itself. Where the browser refuses, the site still works online. */
export function keepOfflineCopy(): void {
  if (import.meta.env.PROD) navigator.serviceWorker?.register('./service-worker.js').catch(() => {});
}

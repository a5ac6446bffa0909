// Keeps a copy of the whole site, so that it works offline after the first visit. It is built on its own, by plugins.ts.

declare const SITE: { version: string; files: string[] };

/** The little that is used of a service worker's scope, whose own types cannot be loaded beside the DOM's. */
interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: 'install' | 'activate' | 'fetch', listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as Scope;
const { scope } = worker.registration;
// Copies of the site under other paths of the same host have caches of their own.
const cachePrefix = `shadowscope ${scope} `;
const cacheName = cachePrefix + SITE.version;

worker.addEventListener('install', (event) => {
  // Names under assets/ hold a hash of the content, so only the rest could be stale in the browser's own cache.
  const requests = SITE.files.map(
    (file) => new Request(file, { cache: file.startsWith('assets/') ? 'default' : 'reload' }),
  );
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

// This waits until no tab runs the release before, which may still ask for its own lazy chunks.
worker.addEventListener('activate', (event) => {
  const clear = async (): Promise<void> => {
    for (const name of await caches.keys())
      if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
    await worker.clients.claim();
  };
  event.waitUntil(clear());
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return;
  const [path] = request.url.slice(scope.length).split(/[?#]/);
  if (request.mode === 'navigate' && (path === '' || path === 'index.html')) {
    // The network comes first, so that a new release shows at the next visit.
    const orKept = async (response: Response): Promise<Response> => {
      const hostIsDown = response.type === 'error' || response.status >= 500;
      return (hostIsDown && (await caches.match('./', { cacheName, ignoreVary: true }))) || response;
    };
    event.respondWith(fetch(request).then(orKept, () => orKept(Response.error())));
  } else if (path.startsWith('assets/') || SITE.files.includes(path)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

import { watchEngines } from './engines.ts';
import { type Envelope, PROTOCOL_VERSION, type Reply, type Request } from './protocol.ts';
import type { Session } from './session.ts';

/** The editor's origin and the secret that it was opened with. */
interface Pairing {
  origin: string;
  token: string;
}

/** The tab keeps the pairing, so that the editor is still heard after the page loads again. */
const STORAGE_KEY = 'shadowscope-link';
/** One session serves every copy of the link in a page, such as the command line's and the page's own. */
const SESSION = Symbol.for('shadowscope.link');

const storedPairing = (): Pairing | null => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null');

/** Starts taking note of the engines that the page starts. Nothing is read or sent until the page has opened an editor. */
export function startLink(): Pick<Session, 'answer'> {
  const globals = globalThis as { [SESSION]?: Pick<Session, 'answer'> };
  if (globals[SESSION]) return globals[SESSION];
  const engines = watchEngines();
  let loaded: Promise<Session> | undefined;
  const load = async (): Promise<Session> => new (await import('./session.ts')).Session(engines);
  const session = {
    answer(request: Request): Promise<Reply> {
      loaded ??= load();
      return loaded.then(
        (ready) => ready.answer(request),
        () => ({
          error:
            'The link’s code could not be fetched. If the page’s server has stopped, start it and reload the page.',
        }),
      );
    },
  };
  globals[SESSION] = session;
  addEventListener('message', async ({ data, origin, source }: MessageEvent<Partial<Envelope<Request>> | null>) => {
    if (!data?.shadowscope || !data.body) return;
    const [pairing, editor] = [storedPairing(), source as Window | null];
    if (!pairing || origin !== pairing.origin || data.token !== pairing.token || editor?.opener !== window) return;
    const body =
      data.shadowscope === PROTOCOL_VERSION && data.body.type !== 'ping' ? await session.answer(data.body) : {};
    const reply: Envelope<Reply> = {
      shadowscope: PROTOCOL_VERSION,
      token: pairing.token,
      serial: data.serial ?? 0,
      load: performance.timeOrigin,
      body,
    };
    editor.postMessage(reply, origin);
  });
  return session;
}

/** Opens the editor at this address in a window beside the page, and pairs with it. Call it from a click or a key. */
export function openEditor(address: string): Window | null {
  const url = new URL(address, location.href);
  const token = crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ origin: url.origin, token } satisfies Pairing));
  url.hash = `${new URLSearchParams({ page: location.origin, token })}`;
  // In a tab of the same window, the editor would hide the page, which would then stop drawing.
  const width = Math.max(Math.round(screen.availWidth * 0.6), 1100);
  return open(
    url,
    '_blank',
    `popup,left=${screen.availWidth - width},top=0,width=${width},height=${screen.availHeight}`,
  );
}

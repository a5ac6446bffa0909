import { InputError, readReply } from '../../../engine/index.ts';
import { type Envelope, PROTOCOL_VERSION, type Reply, type Request } from '../../../link/protocol.ts';
import type { Pairing } from './pairing.ts';

export type Presence = 'answering' | 'silent' | 'closed';

/** What the follower needs of the way to a page. */
export interface Port {
  /** Tells one loading of the page from the next. */
  readonly load: number | undefined;
  /** Null if the page loaded again before it answered, or the port was closed. */
  ask(request: Request): Promise<Reply | null>;
  close(): void;
}

const PING_MS = 300;
const MAX_UNANSWERED_PINGS = 10;
const PING_SERIAL = 0;

/** Asks one window, one request at a time, and hears no other. */
export class WindowPort implements Port {
  load: number | undefined;
  private readonly page: Window;
  private readonly pairing: Pairing;
  private readonly onPresence: (presence: Presence) => void;
  private readonly closing = new AbortController();
  private serial = PING_SERIAL;
  private unanswered = 0;
  private waiting: { request: Request; settle(reply: Promise<Reply | null>): void } | undefined;

  constructor(page: Window, pairing: Pairing, onPresence: (presence: Presence) => void) {
    this.page = page;
    this.pairing = pairing;
    this.onPresence = onPresence;
    addEventListener('message', (event) => this.hear(event), this.closing);
    this.ping();
  }

  ask(request: Request): Promise<Reply | null> {
    if (this.closing.signal.aborted) return Promise.resolve(null);
    return new Promise((settle) => {
      this.waiting = { request, settle };
      this.serial++;
      if (this.load !== undefined) this.post(this.serial, request);
    });
  }

  close(): void {
    this.closing.abort();
    this.finish(() => null);
  }

  private finish(result: () => Reply | null): void {
    this.waiting?.settle(Promise.resolve().then(result));
    this.waiting = undefined;
  }

  private post(serial: number, body: Request): void {
    const { token, origin } = this.pairing;
    this.page.postMessage({ shadowscope: PROTOCOL_VERSION, token, serial, body } satisfies Envelope<Request>, origin);
  }

  /** Pings are counted, not timed, so that a busy editor does not take the page for gone. */
  private ping(): void {
    if (this.closing.signal.aborted) return;
    if (this.page.closed) {
      this.onPresence('closed');
      this.close();
      return;
    }
    if (++this.unanswered === MAX_UNANSWERED_PINGS) this.onPresence('silent');
    this.post(PING_SERIAL, { type: 'ping' });
    setTimeout(() => this.ping(), PING_MS);
  }

  private hear({ source, origin, data }: MessageEvent<Partial<Envelope<unknown>> | null>): void {
    if (source !== this.page || origin !== this.pairing.origin || data?.token !== this.pairing.token) return;
    this.unanswered = 0;
    this.onPresence('answering');
    const [known, load] = [this.load, Number(data.load) || 0];
    this.load = load;
    if (data.shadowscope !== PROTOCOL_VERSION) {
      this.finish(() => {
        throw new InputError(
          'The page’s link is from another release of Shadowscope. Use the editor of the same release.',
        );
      });
    } else if (known === undefined) {
      if (this.waiting) this.post(this.serial, this.waiting.request);
    } else if (known !== load) this.finish(() => null);
    else if (data.serial === this.serial) this.finish(() => readReply(data.body));
  }
}

import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { BrowserContext, Frame, Page, Request as PageRequest } from 'playwright-core';
import { readReply, WAITING_MESSAGES } from '../../engine/io/capture/replies.ts';
import { InputError } from '../../engine/scene/inputError.ts';
import type { Reply, Request } from '../../link/protocol.ts';
import { firstLine } from './browser.ts';
import type { PageFlags } from './options.ts';

export const POLL_MS = 250;
/** A page that has loaded, has fetched nothing for this long and has started no engine, has none. */
const NO_ENGINE_MS = 5000;

const NETWORK_ERRORS: Record<string, string> = {
  ERR_CONNECTION_REFUSED: 'Nothing answers there. Is its server running?',
  ERR_NAME_NOT_RESOLVED: 'There is no such host.',
  ERR_FILE_NOT_FOUND: 'There is no such file.',
};

/** A page in the command line's browser, with the link in it. */
export class OpenPage {
  readonly page: Page;
  private readonly flags: PageFlags;
  private readonly fetching = new Set<unknown>();
  private fetchedAt = Date.now();
  /** The first thing that went wrong in the page, as a sentence. */
  private trouble: string | undefined;

  private constructor(page: Page, flags: PageFlags) {
    this.page = page;
    this.flags = flags;
    // A stream never finishes.
    page.on(
      'request',
      (request) => ['media', 'eventsource'].includes(request.resourceType()) || this.fetching.add(request),
    );
    const finish = (request: unknown): void => {
      if (this.fetching.delete(request)) this.fetchedAt = Date.now();
    };
    page.on('requestfinished', finish).on('requestfailed', finish);
    page.on('pageerror', ({ message }) => (this.trouble ??= `It threw: ${message}`));
    const noteLost = (request: PageRequest): void => {
      if (request.resourceType() === 'script')
        this.trouble ??= `Its script ${request.url().split('?')[0]} did not load.`;
    };
    page
      .on('requestfailed', noteLost)
      .on('response', (response) => response.status() >= 400 && noteLost(response.request()));
  }

  /** Loads the page, and runs the user's script on it. */
  static async open(context: BrowserContext, url: string, flags: PageFlags): Promise<OpenPage> {
    const script = flags.script === undefined ? undefined : await loadScript(flags.script);
    const opened = new OpenPage(await context.newPage(), flags);
    await opened.load(url, !!script);
    await Promise.resolve()
      .then(() => script?.(opened.page))
      .catch((error: Error) => Promise.reject(new InputError(`${flags.script} failed: ${error?.message ?? error}`)));
    opened.fetchedAt = Date.now();
    return opened;
  }

  /** With a script, an error page may be the place to log in. */
  private async load(url: string, hasScript: boolean): Promise<void> {
    const { page, flags } = this;
    let refusal = '';
    // An error with no body fails the navigation, which then gives no response.
    page.on('response', (response) => {
      if (!response.request().isNavigationRequest() || response.frame() !== page.mainFrame()) return;
      refusal = response.status() >= 400 ? `Its server answered ${response.status()} ${response.statusText()}.` : '';
    });
    const failure = await page.goto(url, { waitUntil: 'domcontentloaded', timeout: flags.timeout * 1000 }).then(
      () => !hasScript && refusal,
      (error: Error) => {
        const known = Object.keys(NETWORK_ERRORS).find((code) => error.message.includes(code));
        const late = error.name === 'TimeoutError' && `It did not load within ${flags.timeout} s.`;
        return known ? NETWORK_ERRORS[known] : refusal || late || firstLine(error);
      },
    );
    if (failure) throw new InputError(`${url} could not be opened. ${failure}`);
  }

  /** How long it is since the page last fetched anything. */
  get quietMs(): number {
    return this.fetching.size > 0 ? 0 : Date.now() - this.fetchedAt;
  }

  /** Null if the frame was loading another document. */
  async ask(frame: Frame, request: Request): Promise<Reply | null> {
    const timer = new AbortController();
    // Reading a large scene may take longer than a short time-out allows for loading.
    const seconds = Math.max(this.flags.timeout, request.type === 'update' && !request.exact ? 10 : 120);
    const late = delay(seconds * 1000, null, timer).then(() => {
      throw new InputError(
        `The page has not answered for ${seconds} s. It may be stuck in a loop; if it is only slow, raise --timeout.`,
      );
    });
    const answered = frame
      .evaluate(`globalThis.shadowscopeLink?.session.answer(${JSON.stringify(request)})`)
      .catch((error: Error) => {
        if (this.page.isClosed() || /crash/i.test(error.message))
          throw new InputError('The page was closed, or has crashed.');
      });
    const body = await Promise.race([answered, late]).finally(() => timer.abort());
    return body === undefined ? null : readReply(body);
  }

  /** Waits until the page, or one of its frames, has drawn a scene with lights. */
  async findScene(seconds = this.flags.timeout): Promise<Frame> {
    const deadline = Date.now() + seconds * 1000;
    for (;;) {
      let reason: NonNullable<Reply['waiting']> = 'no-engine';
      for (const frame of this.page.frames()) {
        const reply = await this.ask(frame, { type: 'ping' });
        if (reply && !reply.waiting) return frame;
        if (reply?.waiting && reply.waiting !== 'no-engine') reason = reply.waiting;
      }
      const isPatient = this.flags.timeout > 30;
      if (Date.now() > deadline || (reason === 'no-engine' && !isPatient && this.quietMs > NO_ENGINE_MS)) {
        const advice = `If it needs longer, give a --timeout above ${Math.max(this.flags.timeout, 30)}; if it needs a click, a --script.`;
        throw new InputError(`${WAITING_MESSAGES[reason]} ${this.trouble ?? advice}`);
      }
      await delay(POLL_MS);
    }
  }
}

async function loadScript(path: string): Promise<(page: Page) => unknown> {
  const module = await import(pathToFileURL(resolve(path)).href).catch((error: Error & { code?: string }) => {
    throw new InputError(`${path} cannot be loaded: ${firstLine(error)}`);
  });
  if (typeof module.default === 'function') return module.default;
  throw new InputError(
    `${path} must have a function as its default export, such as: export default async (page) => { … }`,
  );
}

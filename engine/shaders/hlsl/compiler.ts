import type { SlangJob, SlangMessage, SlangResult, SlangWorker, StartSlangWorker } from './protocol.ts';

export interface HlslStatus {
  phase: 'idle' | 'loading' | 'compiling';
  /** How much of the compiler has arrived, from 0 to 1. */
  share: number;
  retries: number;
}

export interface HlslCompilerOptions {
  /** How long one shader may take. */
  timeLimitMs?: number;
  onStatus?: (status: HlslStatus) => void;
}

/** A `failure` is a sentence that says why the compiler gave no answer. */
export type Compiled = SlangResult | { failure: string };

/** An ordinary shader takes about a second. */
const TIME_LIMIT_MS = 30_000;
/** Loading fails after this long with no progress. */
const STALL_MS = 120_000;
/** A job that nobody waits for any more gets about as long as a restart would cost. */
const ABANDONED_MS = 3000;
const MAX_CACHED = 64;

/** Runs Slang in a worker, one job at a time. The worker starts with the first job, and again after it had to be ended. */
export class HlslCompiler {
  /** Counts the calls of `retry`. */
  retries = 0;
  private readonly start: StartSlangWorker;
  private readonly options: HlslCompilerOptions;
  private readonly results = new Map<string, Compiled>();
  private readonly waiting = new Set<string>();
  private queue: Promise<unknown> = Promise.resolve();
  private worker: SlangWorker | null = null;
  private running: { receive(message: SlangMessage): void; fail(sentence: string): void } | null = null;

  constructor(start: StartSlangWorker, options: HlslCompilerOptions = {}) {
    this.start = start;
    this.options = options;
  }

  /** @internal Never rejects. Results are remembered, failures too, until `retry`. */
  compile(job: SlangJob, signal?: AbortSignal): Promise<Compiled> {
    const key = JSON.stringify(job);
    const known = this.results.get(key);
    if (known) return Promise.resolve(known);
    this.waiting.add(key);
    const result = this.queue.then(async () => {
      const compiled = this.results.get(key) ?? (signal?.aborted ? STOPPED : await this.run(job, signal));
      if (!(signal?.aborted && 'failure' in compiled)) this.remember(key, compiled);
      this.waiting.delete(key);
      this.report('idle');
      return compiled;
    });
    this.queue = result;
    return result;
  }

  /** Ends the worker and frees its memory. Each shader that was waiting gets an error that says so. */
  stop(): void {
    this.failWaiting(STOPPED);
    this.running?.fail(STOPPED.failure);
    this.endWorker();
  }

  /** Lets the next frame try again the shaders that got no answer. */
  retry(): void {
    for (const [key, result] of this.results) if ('failure' in result) this.results.delete(key);
    this.retries++;
    if (!this.running) this.report('idle');
  }

  private run(job: SlangJob, signal?: AbortSignal): Promise<Compiled> {
    const { timeLimitMs = TIME_LIMIT_MS } = this.options;
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      let loaded = false;
      const finish = (result: Compiled): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abandon);
        this.running = null;
        resolve(result);
      };
      const fail = (failure: string): void => {
        this.endWorker();
        if (!loaded) this.failWaiting({ failure });
        finish({ failure });
      };
      const allow = (ms: number, failure: string): void => {
        clearTimeout(timer);
        timer = setTimeout(() => fail(failure), ms);
      };
      const abandon = (): void => void (loaded && allow(Math.min(ABANDONED_MS, timeLimitMs), STOPPED.failure));
      const receive = (message: SlangMessage): void => {
        if (message.type === 'result') finish(message.result);
        else if (message.type === 'failed') fail(loaded ? crashed(message.message) : notLoaded(message.message));
        else if (message.type === 'progress') {
          allow(STALL_MS, notLoaded('Nothing more arrived.'));
          this.report('loading', message.share);
        } else if (signal?.aborted) finish(STOPPED);
        else {
          loaded = true;
          allow(timeLimitMs, endless(timeLimitMs));
          this.report('compiling');
          this.worker?.postMessage(job);
        }
      };
      this.running = { receive, fail };
      signal?.addEventListener('abort', abandon);
      if (this.worker) return receive({ type: 'ready' });
      receive({ type: 'progress', share: 0 });
      const worker = this.start((message) => this.worker === worker && this.running?.receive(message));
      this.worker = worker;
    });
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = null;
  }

  private failWaiting(failure: Compiled): void {
    for (const key of this.waiting) this.remember(key, failure);
  }

  private remember(key: string, result: Compiled): void {
    this.results.set(key, result);
    if (this.results.size > MAX_CACHED) this.results.delete([...this.results.keys()][0]);
  }

  private report(phase: HlslStatus['phase'], share = 1): void {
    this.options.onStatus?.({ phase, share, retries: this.retries });
  }
}

const STOPPED = { failure: 'Compiling was stopped.' };
const notLoaded = (reason: string): string => `The HLSL compiler did not load. ${reason}`;
const crashed = (reason: string): string =>
  `The HLSL compiler crashed on this shader (${reason}). Look for a type that WebGPU lacks, such as double, or for very deep nesting.`;
const endless = (ms: number): string =>
  `This shader did not finish compiling in ${ms / 1000} s, so the compiler was stopped. Look for a macro or an unrolled loop that grows without bound.`;

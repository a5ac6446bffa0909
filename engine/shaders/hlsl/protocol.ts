/** Modules in the order that they import each other. The last holds the entry point, a fragment shader. */
export interface SlangJob {
  target: 'WGSL' | 'METAL';
  modules: { name: string; text: string }[];
  entryPoint: string;
}

/** Slang's output, or its messages as it prints them. */
export type SlangResult = { code: string } | { diagnostics: string };

/** What a worker sends. After `failed` it is of no more use. */
export type SlangMessage =
  | { type: 'progress'; share: number }
  | { type: 'ready' }
  | { type: 'result'; result: SlangResult }
  | { type: 'failed'; message: string };

/** A thread that loads Slang as it starts, and compiles each job that it is sent once it is ready. */
export interface SlangWorker {
  postMessage(job: SlangJob): void;
  terminate(): void;
}

export type StartSlangWorker = (onMessage: (message: SlangMessage) => void) => SlangWorker;

interface Handle {
  delete(): void;
}

interface Component extends Handle {
  link(): Component | null;
  getEntryPointCode(entryPoint: number, target: number): string;
  findAndCheckEntryPoint(name: string, stage: number): Component | null;
}

interface Session extends Handle {
  loadModuleFromSource(text: string, name: string, path: string): Component | null;
  createCompositeComponentType(parts: Component[]): Component | null;
}

/** The little that is used of Slang's WebAssembly bindings. */
export interface Slang {
  createGlobalSession(): { createSession(target: number): Session };
  getCompileTargets(): { name: string; value: number }[];
  getLastError(): { message: string };
}

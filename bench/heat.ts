import { fork } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { MIN_FRAMES_DRAWN } from './harness/measure.ts';
import type { Heat, Result, WorkReport } from './protocol.ts';
import { TARGET_COUNT } from './results/targets.ts';
import { SHIPPED } from './roster.ts';

export interface Outcome {
  reports: WorkReport[];
  /** Why it stopped early, if it did. */
  failure: string | null;
}

/** Runs a heat in a process of its own, so that a crash or a hang costs only that heat. */
export async function runHeat(entry: string, heat: Heat, timeoutSeconds: number): Promise<Outcome> {
  const child = fork(new URL(entry, import.meta.url), [JSON.stringify(heat)], {
    execArgv: [...process.execArgv, '--expose-gc'],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    timeout: timeoutSeconds * 1000,
    killSignal: 'SIGKILL',
  });
  const reports: WorkReport[] = [];
  child.on('message', (report: WorkReport) => reports.push(report));
  const [errors, [status, signal]] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'close')]);
  if (reports.length === heat.work.length) return { reports, failure: null };
  if (child.killed) return { reports, failure: `timed out after ${timeoutSeconds} s` };
  process.stderr.write(errors);
  return {
    reports,
    failure: /^(\w*Error|FATAL ERROR)\b.*$/m.exec(errors)?.[0] ?? `ended with ${signal ?? `status ${status}`}`,
  };
}

/**
 * Why a heat is not worth starting, if it is not: the contestant's CPU time on the largest smaller scene, scaled by
 * the number of casters, would use a quarter of the time-out even at the fewest frames. The rest is for building the
 * scene and for the GPU. What a target needs is always tried.
 */
export function hopeless(heat: Heat, earlier: Result[], timeoutSeconds: number): string | null {
  const { scene } = heat;
  if (typeof scene !== 'number' || scene <= TARGET_COUNT || heat.contestant === SHIPPED) return null;
  const own = earlier.filter((result) => result.contestant === heat.contestant);
  const count = Math.max(...own.map((result) => Number(result.scene)).filter((casters) => casters < scene));
  if (count === -Infinity) return null;
  const cpuMs = own.reduce((sum, result) => (result.scene === count ? sum + result.cpu.median : sum), 0);
  const seconds = (cpuMs * (scene / count) * MIN_FRAMES_DRAWN) / 1000;
  if (seconds <= timeoutSeconds / 4) return null;
  const basis = `its CPU time at ${count.toLocaleString('en')} casters`;
  return `not started: by ${basis} it needs ${seconds.toFixed(0)} s, over a quarter of the time-out`;
}

import { execFile } from 'node:child_process';
import { PACKAGE_ROOT } from '../packageInfo.ts';
import { bundleCli } from './bundledCli.ts';

export { scratchFolder } from '../../node/testing/scratchFolder.ts';

/** Runs a program to its end, and gives `{ status, stdout, stderr }`. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd: PACKAGE_ROOT, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export const CLI = [await bundleCli()];

/** Runs the command line from its sources, as a process. */
export const runCli = (...args) => run(process.execPath, [...CLI, ...args]);

export const sceneFile = (fields = {}) => ({ format: 'shadowscope-scene', version: 1, ...fields });

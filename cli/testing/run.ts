import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { toBytes } from '../../engine/io/import/testing/files.ts';
import { PACKAGE_ROOT } from '../packageInfo.ts';

/** Runs a program to its end, and gives `{ status, stdout, stderr }`. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd: PACKAGE_ROOT, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

export const CLI = ['--import', 'tsx', 'cli/main.ts'];

/** Runs the command line from its sources, as a process. */
export const runCli = (...args) => run(process.execPath, [...CLI, ...args]);

/** A folder that lasts for one test, holding files given as text, bytes or JSON values. Returns a path maker. */
export function scratchFolder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'shadowscope-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), toBytes(content));
  }
  return (path = '') => join(root, path);
}

export const sceneFile = (fields = {}) => ({ format: 'shadowscope-scene', version: 1, ...fields });

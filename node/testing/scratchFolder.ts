import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { toBytes } from '../../engine/io/import/testing/files.ts';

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

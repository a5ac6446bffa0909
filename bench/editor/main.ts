import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { serveSite } from '../../cli/commands/serve.ts';
import { findVenue } from './browser.ts';
import { WORKS } from './works.ts';

const { values } = parseArgs({
  options: {
    work: { type: 'string', default: Object.keys(WORKS).join() },
    draw: { type: 'boolean', default: false },
    site: { type: 'string' },
    'browser-flags': { type: 'string' },
  },
});
const names = values.work.split(',');
const unknown = names.find((name) => !Object.hasOwn(WORKS, name));
if (unknown !== undefined) throw new Error(`--work takes ${Object.keys(WORKS).join(', ')}, not "${unknown}".`);

const outDir = values.site ?? mkdtempSync(join(tmpdir(), 'shadowscope-bench-'));
if (!values.site) await (await import('vite')).build({ logLevel: 'error', build: { outDir } });
const server = await serveSite(outDir, 0);
try {
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const venue = await findVenue(url, values['browser-flags']?.split(/\s+/), values.draw);
  console.log(`${venue.description}; ${cpus()[0].model}`);
  for (const name of names) {
    const browser = await venue.launch();
    const lines = await WORKS[name](browser, venue).finally(() => browser.close());
    console.log(`\n${lines.join('\n')}`);
  }
} finally {
  server.close();
  if (!values.site) rmSync(outDir, { recursive: true });
}

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Command } from 'commander';
import sirv from 'sirv';
import { InputError } from '../../engine/scene/inputError.ts';
import { systemError } from '../../node/diskFolder.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { PACKAGE_ROOT } from '../packageInfo.ts';

const LOOPBACK = '127.0.0.1';
/** Browsers keep autosaves by address, so the port stays the same from run to run where it can. */
const DEFAULT_PORT = 4870;
const MAX_PORT_ATTEMPTS = 20;

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the editor to this machine only, and print its address')
    .option(
      '--port <n>',
      `the port; 0 takes any free one (default: the first free from ${DEFAULT_PORT})`,
      wholeNumber(0, 65_535),
    )
    .action(async ({ port }: { port?: number }) => {
      print(`Shadowscope is at ${(await serveEditor(port)).address}`);
    });
}

/** Serves the package's built editor. */
export async function serveEditor(port?: number): Promise<{ server: Server; address: string }> {
  const server = await serveSite(join(PACKAGE_ROOT, 'dist'), port);
  return { server, address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}

export async function serveSite(site: string, port?: number): Promise<Server> {
  if (!existsSync(join(site, 'index.html')))
    throw new InputError('The editor is not built. Run "npm run build" first.');
  // In its dev mode, sirv looks at the disk for each request, and so follows a rebuild.
  const server = createServer(sirv(site, { dev: true, etag: true }));
  for (let tried = 0; ; tried++) {
    const candidate = port ?? DEFAULT_PORT + tried;
    const failure = await once(server.listen(candidate, LOOPBACK), 'listening').then(
      () => null,
      (error: NodeJS.ErrnoException) => error,
    );
    if (!failure) return server;
    if (port !== undefined || tried + 1 === MAX_PORT_ATTEMPTS)
      throw systemError(`Port ${candidate} cannot be used`, failure);
  }
}

import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Argument, Command, InvalidArgumentError } from 'commander';

export interface PageFlags {
  script?: string;
  timeout: number;
  browserFlag?: string[];
}

/** An address is often typed without its scheme, as in localhost:5173. */
function parseAddress(text: string): string {
  if (existsSync(text)) return pathToFileURL(text).href;
  const url = URL.parse(/^[a-z][\w+.-]*:(?!\d)/i.test(text.trim()) ? text.trim() : `http://${text.trim()}`);
  if (url && ['http:', 'https:', 'file:'].includes(url.protocol)) return url.href;
  throw new InvalidArgumentError('It must be the address of a page, such as http://localhost:5173/.');
}

export function parseSeconds(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 3600) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds from 0 to 3600.');
}

/** A command that opens a page in the user's Chromium. */
export function pageCommand(name: string): Command {
  return new Command(name)
    .addArgument(new Argument('<url>', 'the page’s address').argParser(parseAddress))
    .option(
      '--script <file>',
      'a module whose default export is given the loaded Playwright page, to log in or walk to the spot',
    )
    .option('--timeout <seconds>', 'how long the page may take to load, and then to draw a scene', parseSeconds, 30)
    .option('--browser-flag <flag>', 'a flag for Chromium; repeat it for more', (flag, flags: string[] = []) => [
      ...flags,
      flag,
    ]);
}

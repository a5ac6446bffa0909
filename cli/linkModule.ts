import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The path of one of the link's entry points, which is TypeScript in a checkout and JavaScript once installed. */
export const linkModule = (name: string): string =>
  fileURLToPath(new URL(`../link/${name}${extname(import.meta.url)}`, import.meta.url));

import { createRequire } from 'node:module';
import { dirname } from 'node:path';

// The package finds itself by name, which works from the sources and from the built files alike.
const require = createRequire(import.meta.url);

export const PACKAGE_ROOT = dirname(require.resolve('shadowscope/package.json'));
export const { version, description }: { version: string; description: string } = require('shadowscope/package.json');

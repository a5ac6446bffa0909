import { readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { PACKAGE_ROOT } from '../packageInfo.ts';

/** Each module still finds the files that lie beside its source. */
const keepModuleUrls: Plugin = {
  name: 'keep module URLs',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
      loader: 'ts',
    })),
};

/** Bundles the command line's sources, and gives the program's path. It starts in a third of the time that tsx takes. */
export async function bundleCli() {
  // One folder for each worker. Checkouts may share their packages.
  const name = `${basename(PACKAGE_ROOT)}-${process.env.VITEST_POOL_ID}`;
  const folder = join(PACKAGE_ROOT, 'node_modules/.cache/shadowscope-cli', name);
  await rm(folder, { recursive: true, force: true });
  await build({
    entryPoints: [join(PACKAGE_ROOT, 'cli/main.ts')],
    ...{ bundle: true, splitting: true, packages: 'external', platform: 'node', format: 'esm' },
    ...{ outdir: folder, outExtension: { '.js': '.mjs' }, plugins: [keepModuleUrls] },
  });
  return join(folder, 'main.mjs');
}

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { SITE } from './site.ts';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** Serves one of `e2e/apps` on loopback, bundled and minified. With `linked`, it imports the link as a user's would. */
export async function serveApp(name: string, { linked = false, alias = {} } = {}) {
  const html = await readFile(pathOf(`../apps/${name}/index.html`), 'utf8');
  const [, entry] = /src="\.\/(.+?)"/.exec(html);
  const link = `import { configureLink } from 'shadowscope/link'; configureLink({ editor: '${SITE.url}' });`;
  const { outputFiles } = await build({
    stdin: { contents: `${linked ? link : ''} import './${entry}';`, resolveDir: pathOf(`../apps/${name}`) },
    alias: { 'shadowscope/link': pathOf('../../link/index.ts'), ...alias },
    external: ['node:*'],
    ...{ bundle: true, minify: true, write: false, format: 'esm', jsx: 'automatic', logLevel: 'error' },
  });
  const app = { url: '', script: outputFiles[0].text, close: () => server.close().closeAllConnections() };
  const server = createServer(({ url }, response) => {
    const isScript = url === `/${entry}`;
    response
      .writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' })
      .end(isScript ? app.script : html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  app.url = `http://127.0.0.1:${server.address().port}/`;
  return app;
}

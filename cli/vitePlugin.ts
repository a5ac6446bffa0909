import { dirname } from 'node:path';
import type { Plugin } from 'vite';
import type { LinkOptions } from '../link/index.ts';
import { serveEditor } from './commands/serve.ts';
import { linkModule } from './linkModule.ts';

const MODULE = '/@shadowscope/link';

/** Adds the link to every page, under `vite dev` only. Unless `editor` is given, it also serves the editor on loopback. */
export default function shadowscope(options: LinkOptions = {}): Plugin {
  const link = linkModule('index');
  let { editor } = options;
  let base = '/';
  return {
    name: 'shadowscope',
    apply: (_, { command, mode }) => command === 'serve' && mode !== 'test',
    configResolved(config) {
      base = config.base;
      // The package may be linked from outside the project.
      config.server.fs.allow.push(dirname(link));
    },
    async configureServer({ httpServer }) {
      if (options.editor) return;
      const { server, address } = await serveEditor();
      editor = address;
      server.unref();
      httpServer?.once('close', () => server.close());
    },
    resolveId: (id) => (id === MODULE ? id : undefined),
    load: (id) =>
      id === MODULE
        ? `import { configureLink } from ${JSON.stringify(link)};\nconfigureLink(${JSON.stringify({ ...options, editor })});`
        : undefined,
    transformIndexHtml: () => [
      { tag: 'script', attrs: { type: 'module', src: base + MODULE.slice(1) }, injectTo: 'head-prepend' },
    ],
  };
}

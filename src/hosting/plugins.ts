import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { normalizePath, type Plugin, type Rolldown, transformWithOxc } from 'vite';

const FIRST_PICTURE_BYTES = 600_000;

/** Nothing may be loaded from, or sent to, another host. */
const POLICY = [
  "default-src 'none'",
  // The model decoders and the HLSL compiler are WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  // The inspector, the menus and the code editor add style elements of their own.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** What makes the build a site that can be hosted anywhere. The development server has none of it. */
export function hosting(): Plugin[] {
  return [contentSecurityPolicy(), zodWithoutEval(), offlineCopy(), firstPictureBudget()].map((plugin) => ({
    ...plugin,
    apply: 'build',
  }));
}

function contentSecurityPolicy(): Plugin {
  const tag = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
  // The charset must stay within the first bytes, and the policy must come before anything that it covers.
  return {
    name: 'content-security-policy',
    transformIndexHtml: (html) => html.replace(/<meta charset.*>/, `$&\n    ${tag}`),
  };
}

/** Stands in for Zod itself, because shared chunks make their schemas before any line of the entry runs. */
function zodWithoutEval(): Plugin {
  const standIn = normalizePath(fileURLToPath(new URL('./zodWithoutEval.ts', import.meta.url)));
  return {
    name: 'zod-without-eval',
    enforce: 'pre',
    resolveId: { filter: { id: /^zod$/ }, handler: (_, importer) => (importer === standIn ? null : standIn) },
  };
}

function offlineCopy(): Plugin {
  return {
    name: 'offline-copy',
    enforce: 'post',
    async generateBundle(_, bundle) {
      // The HLSL compiler is most of the site's bytes. Its worker keeps it, once a scene has needed it.
      const built = Object.keys(bundle).filter((name) => name !== 'index.html' && !/slang-wasm.*\.wasm$/.test(name));
      const files = ['./', ...readdirSync(this.environment.config.publicDir), ...built];
      const version = createHash('sha256')
        .update(files.join())
        .update(contentOf(bundle['index.html']))
        .digest('hex')
        .slice(0, 12);
      const path = fileURLToPath(new URL('./serviceWorker.ts', import.meta.url));
      const { code } = await transformWithOxc(readFileSync(path, 'utf8'), path);
      const source = `const SITE = ${JSON.stringify({ version, files })};\n${code}`;
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
    },
  };
}

function firstPictureBudget(): Plugin {
  return {
    name: 'first-picture-budget',
    writeBundle(_, bundle) {
      const entries = Object.values(bundle).filter((file) => file.type === 'chunk' && file.isEntry);
      const needed = new Set(['index.html', ...entries.map(({ fileName }) => fileName)]);
      for (const name of needed) {
        const file = bundle[name];
        if (file.type === 'chunk')
          for (const more of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])]) needed.add(more);
      }
      const bytes = [...needed].reduce((sum, name) => sum + gzipSync(contentOf(bundle[name])).length, 0);
      const size = `The code for the first picture is ${Math.round(bytes / 1000)} kB gzipped`;
      if (bytes >= FIRST_PICTURE_BYTES)
        this.error(`${size}; it must stay under ${FIRST_PICTURE_BYTES / 1000} kB. Load more on demand.`);
      this.environment.logger.info(`${size}, of ${FIRST_PICTURE_BYTES / 1000} kB allowed.`);
    },
  };
}

const contentOf = (file: Rolldown.OutputBundle[string]): string | Uint8Array =>
  file.type === 'chunk' ? file.code : file.source;

const port = process.env.E2E_PORT ?? '4179';
const folder = process.env.E2E_DIST ?? 'dist';

const build = `npx vite build --logLevel error --emptyOutDir --outDir "${folder}"`;
const serve = 'npx tsx e2e/support/serve.ts';

/** The built site, on loopback. Two runs at once each need their own E2E_PORT, E2E_DIST and E2E_OUTPUT. */
export const SITE = {
  folder,
  url: `http://127.0.0.1:${port}/`,
  command: process.env.E2E_NO_BUILD ? serve : `${build} && ${serve}`,
};

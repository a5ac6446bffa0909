import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, normalizePath } from 'vite';
import { slangFile } from './scripts/slang.js';
import { BASIS_SCRIPT, basisTranscoder } from './src/hosting/basisTranscoder.ts';
import { earlyScript } from './src/hosting/earlyScript.ts';
import { hosting } from './src/hosting/plugins.ts';
import { slangPlugin } from './src/hosting/slangPlugin.ts';

const ENGINE = normalizePath(fileURLToPath(new URL('engine/', import.meta.url)));
const EARLY_GPU = fileURLToPath(new URL('src/session/earlyGpu.ts', import.meta.url));
// No engine module is imported for its effects, so those that only a lazy panel uses can load with it.
const treeshake = {
  moduleSideEffects: (id: string): boolean | undefined => (id.startsWith(ENGINE) ? false : undefined),
};

// three.js's build is one module, so all that any panel uses of it would load first. Its source splits file by file.
const THREE_SOURCE = { find: /^three$/, replacement: 'three/src/Three.js' };

export default defineConfig(({ command }) => ({
  resolve: { alias: command === 'build' ? [THREE_SOURCE] : [] },
  // Relative addresses let the built site work under any sub-path.
  base: './',
  plugins: [react(), earlyScript(EARLY_GPU), hosting(), slangPlugin(slangFile), basisTranscoder()],
  optimizeDeps: { exclude: [BASIS_SCRIPT] },
  worker: { format: 'es', plugins: () => [slangPlugin(slangFile), basisTranscoder()], rolldownOptions: { treeshake } },
  // three.js alone is past the default; what counts is the gzipped code of the first picture.
  build: { target: 'es2023', chunkSizeWarningLimit: 2000, rolldownOptions: { treeshake } },
}));

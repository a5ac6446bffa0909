import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { hosting } from './src/hosting/plugins.ts';

export default defineConfig({
  // Relative addresses let the built site work under any sub-path.
  base: './',
  plugins: [react(), hosting()],
  worker: { format: 'es' },
  // three.js alone is past the default; what counts is the gzipped code of the first picture.
  build: { target: 'es2023', chunkSizeWarningLimit: 2000 },
});

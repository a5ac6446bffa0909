import { defineConfig } from 'vitest/config';

const GPU_TESTS = '**/*.gpu.test.ts';

/** A worker keeps its modules, its devices and their pipelines from one file to the next. */
const SHARED_WORKERS = { isolate: false, setupFiles: ['node/testing/restoreGlobals.ts'] };

export default defineConfig({
  test: {
    // The software adapter is slow on a small machine, and no test asserts on time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{engine,cli,link,node,bench,parity}/**/*.test.ts'],
          exclude: [GPU_TESTS, '**/node_modules'],
          ...SHARED_WORKERS,
        },
      },
      // The editor's stores are module state, so each of these files starts afresh.
      { extends: true, test: { name: 'editor', include: ['src/**/*.test.{ts,tsx}'], exclude: [GPU_TESTS] } },
      { extends: true, test: { name: 'gpu', include: [GPU_TESTS], ...SHARED_WORKERS } },
    ],
  },
});

import { defineConfig } from 'vitest/config';

const GPU_TESTS = '**/*.gpu.test.ts';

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
          include: ['{engine,link,src,cli,node,bench,parity}/**/*.test.{ts,tsx}'],
          exclude: [GPU_TESTS, '**/node_modules'],
        },
      },
      { extends: true, test: { name: 'gpu', include: [GPU_TESTS] } },
    ],
  },
});

import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/browser.ts';
import { SITE } from './e2e/support/site.ts';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  outputDir: process.env.E2E_OUTPUT ?? 'test-results',
  // Only drawing uses every core: a page loads, and a shader compiles, on one. No test asserts on time.
  workers: 2,
  fullyParallel: true,
  timeout: 300_000,
  expect: { timeout: 90_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    baseURL: SITE.url,
    viewport: { width: 1280, height: 720 },
    actionTimeout: 90_000,
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: '48-textures', use: { launchOptions: launchOptions(48) }, testIgnore: 'firefox.spec.ts' },
    { name: '16-textures', use: { launchOptions: launchOptions(16) }, testMatch: 'mainJob.spec.ts' },
    { name: 'firefox', testMatch: 'firefox.spec.ts' },
  ],
  webServer: { command: SITE.command, url: SITE.url, timeout: 180_000 },
});

export { expect } from '@playwright/test';
export { launchOptions } from './browser.ts';
export * from './editor.ts';
export { test, watchContext } from './fixtures.ts';
export * from './panels.ts';
export * from './screen.ts';
export { SITE } from './site.ts';

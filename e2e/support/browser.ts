import type { LaunchOptions } from '@playwright/test';
import { findChromium, QUIET_FLAGS, SWIFTSHADER_FLAGS } from '../../node/chromium.ts';

/** Chromium with a software WebGPU adapter that reports this many sampled textures. */
export function launchOptions(textures: 16 | 48): LaunchOptions {
  const untiered = textures === 48 ? ['--disable-dawn-features=tiered_adapter_limits'] : [];
  const executablePath = findChromium();
  // The channel picks the whole of Playwright's own Chromium over its headless shell.
  return {
    ...(executablePath ? { executablePath } : { channel: 'chromium' }),
    args: [...QUIET_FLAGS, ...SWIFTSHADER_FLAGS, ...untiered],
  };
}

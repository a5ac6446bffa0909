import type { LaunchOptions } from '@playwright/test';
import { findChromium, QUIET_FLAGS, SWIFTSHADER_FLAGS } from '../../node/chromium.ts';

/** The browser's own toolbar and address box are web pages, which cost two seconds to load for each context. */
const BROWSER_PAGES = [
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
];

/** Chromium reads only the last `--disable-features`, so those that Playwright turns off are named again. */
const OFF_IN_PLAYWRIGHT = [
  ...['AimEnabled', 'AvoidCorsURLLoaderRestartOnRedirect', 'AvoidUnnecessaryBeforeUnloadCheckSync'],
  ...['DestroyProfileOnBrowserClose', 'HttpsFirstBalancedModeAutoEnable', 'HttpsUpgrades', 'LensOverlay'],
  ...['MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PaintHolding', 'PreconnectToSearch'],
  ...['SuppressFullscreenFromUnfocusedView', 'ThirdPartyStoragePartitioning'],
];

/** Chromium with a software WebGPU adapter that reports this many sampled textures. */
export function launchOptions(textures: 16 | 48): LaunchOptions {
  const untiered = textures === 48 ? ['--disable-dawn-features=tiered_adapter_limits'] : [];
  const executablePath = findChromium();
  // The channel picks the whole of Playwright's own Chromium over its headless shell.
  return {
    ...(executablePath ? { executablePath } : { channel: 'chromium' }),
    args: [
      ...QUIET_FLAGS,
      ...SWIFTSHADER_FLAGS,
      ...untiered,
      `--disable-features=${[...BROWSER_PAGES, ...OFF_IN_PLAYWRIGHT]}`,
    ],
  };
}

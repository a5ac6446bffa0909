// Playwright 1.65 and later open each context with `emulation.setMediaFeaturesOverride`, which Firefox 157 still lacks.
import { firefox } from 'playwright-bidi';
import { findSwiftShader } from '../../node/chromium.ts';
import { findFirefox, NO_FIREFOX } from '../../node/firefox.ts';
import { test as base } from './fixtures.ts';

/** Keeps Firefox from contacting other hosts by itself. The site is served at an address that needs no look-up. */
const QUIET_PREFS = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
};

/** On Linux WebGPU is off, and with no display or GPU both it and WebGL are blocked too. */
const SOFTWARE_PREFS = { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true, 'webgl.force-enabled': true };

/** WebGPU on Chromium's SwiftShader, and WebGL on Mesa. */
const softwareDrivers = () => ({
  VK_ICD_FILENAMES: findSwiftShader(),
  EGL_PLATFORM: 'surfaceless',
  MOZ_WEBGL_FORCE_EGL: '1',
});

/** As the other `test`, with its page in a stock Firefox of its own, driven by WebDriver BiDi. */
export const test = base.extend<{ prefs: Record<string, boolean>; downloads: string }>({
  prefs: [{}, { option: true }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  downloads: ({}, use, info) => use(info.outputPath('downloads')),
  context: async ({ prefs, downloads, baseURL, viewport, deviceScaleFactor, actionTimeout }, use, info) => {
    const executablePath = findFirefox();
    info.skip(!executablePath, NO_FIREFOX);
    const browser = await firefox.launch({
      channel: 'moz-firefox',
      executablePath,
      env: { ...process.env, ...softwareDrivers() },
      firefoxUserPrefs: { ...QUIET_PREFS, ...SOFTWARE_PREFS, ...prefs },
      downloadsPath: downloads,
    });
    const context = await browser.newContext({ baseURL, viewport, deviceScaleFactor });
    context.setDefaultTimeout(actionTimeout);
    await use(context);
    if (info.status !== info.expectedStatus)
      await context.pages()[0]?.screenshot({ path: info.outputPath('failed.png') });
    await browser.close();
  },
});

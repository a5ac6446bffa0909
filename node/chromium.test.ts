import { realpathSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { findChromium, findSwiftShader } from './chromium.ts';
import { scratchFolder } from './testing/scratchFolder.ts';

const MANIFEST = 'vk_swiftshader_icd.json';

afterEach(() => vi.unstubAllEnvs());

test('SwiftShader is found by the setting, then on PATH, then in Playwright’s download', () => {
  const at = scratchFolder({
    'own/chrome': '',
    [`own/${MANIFEST}`]: '',
    'usr/bin/chromium': '',
    [`usr/lib/chromium/${MANIFEST}`]: '',
    [`cache/chromium-1200/chrome-linux64/${MANIFEST}`]: '',
  });
  const found = () => [findChromium(), realpathSync(findSwiftShader())];
  const manifestIn = (folder) => realpathSync(at(`${folder}/${MANIFEST}`));
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', at('cache'))
    .stubEnv('PATH', at('usr/bin'))
    .stubEnv('CHROMIUM', at('own/chrome'));
  expect(found()).toEqual([at('own/chrome'), manifestIn('own')]);
  vi.stubEnv('CHROMIUM', undefined);
  expect(found()).toEqual([at('usr/bin/chromium'), manifestIn('usr/lib/chromium')]);
  vi.stubEnv('PATH', at('own/none'));
  expect(found()).toEqual([undefined, manifestIn('cache/chromium-1200/chrome-linux64')]);
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', at('none'));
  expect(findSwiftShader()).toBeUndefined();
});

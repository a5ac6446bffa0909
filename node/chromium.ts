import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { findProgram } from './findProgram.ts';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const SWIFTSHADER_MANIFEST = 'vk_swiftshader_icd.json';

/** Keeps Chromium from contacting other hosts by itself. */
export const QUIET_FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** WebGL and WebGPU in software. Without the two Vulkan flags there is an adapter, but its device is lost at the first canvas frame. */
export const SWIFTSHADER_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  // The page itself is painted far faster on the CPU than through SwiftShader.
  '--disable-gpu-rasterization',
];

/** The Chromium that the CHROMIUM setting names, or else the first on PATH. */
export function findChromium(): string | undefined {
  return findProgram(process.env.CHROMIUM, PROGRAMS);
}

/** The Vulkan manifest of the SwiftShader that comes with an installed Chromium, or with Playwright's download. */
export function findSwiftShader(): string | undefined {
  const chromium = findChromium();
  return [...(chromium ? installFolders(realpathSync(chromium)) : []), ...playwrightFolders()]
    .map((folder) => join(folder, SWIFTSHADER_MANIFEST))
    .find(existsSync);
}

/** Linux distributions put a launcher in bin, and the browser in a folder of the same name under lib. */
function installFolders(program: string): string[] {
  const folder = dirname(program);
  const names = [basename(program), 'chromium', 'chromium-browser'];
  return [folder, ...['lib', 'lib64'].flatMap((lib) => names.map((name) => join(folder, '..', lib, name)))];
}

function playwrightFolders(): string[] {
  const { PLAYWRIGHT_BROWSERS_PATH, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const cache = LOCALAPPDATA || XDG_CACHE_HOME || join(homedir(), '.cache');
  return subfolders(PLAYWRIGHT_BROWSERS_PATH || join(cache, 'ms-playwright'))
    .filter((folder) => basename(folder).startsWith('chromium'))
    .reverse()
    .flatMap(subfolders);
}

function subfolders(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(folder, entry.name));
}

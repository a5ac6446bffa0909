import type { LaunchOptions } from '@playwright/test';
import { findChromium } from '../../node/chromium.ts';

const QUIET = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

// Without the two Vulkan flags there is an adapter, but its device is lost at the first canvas frame.
const SWIFTSHADER = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  // The page itself is painted far faster on the CPU than through SwiftShader.
  '--disable-gpu-rasterization',
];

/** Chromium with a software WebGPU adapter that reports this many sampled textures. */
export function launchOptions(textures: 16 | 48): LaunchOptions {
  const untiered = textures === 48 ? ['--disable-dawn-features=tiered_adapter_limits'] : [];
  const executablePath = findChromium();
  // The channel picks the whole of Playwright's own Chromium over its headless shell.
  return {
    ...(executablePath ? { executablePath } : { channel: 'chromium' }),
    args: [...QUIET, ...SWIFTSHADER, ...untiered],
  };
}

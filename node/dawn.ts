import { tmpdir } from 'node:os';
import { GpuUnavailableError } from '../engine/render/device/device.ts';
import { findSwiftShader } from './chromium.ts';
import { paceDawnPolling } from './dawnPolling.ts';

const HOW_TO_GET_AN_ADAPTER =
  'Install a driver for your GPU (Vulkan, Metal or Direct3D 12), or install Chromium, whose SwiftShader draws on the ' +
  'CPU. On Debian: apt install chromium libvulkan1. Elsewhere: npx playwright install chromium. ' +
  'If Chromium is not on PATH, set CHROMIUM to its path.';

/** Dawn shuts down when the object from `create` is collected, so it is held for the life of the process. */
let dawn: Promise<GPU> | undefined;

/** WebGPU in Node, with its globals installed: on a real GPU if there is one, else on Chromium's SwiftShader. */
export function loadDawn(): Promise<GPU> {
  dawn ??= startDawn();
  return dawn;
}

async function startDawn(): Promise<GPU> {
  const { create, globals } = await import('webgpu').catch((error: Error) => {
    throw new GpuUnavailableError('no-webgpu', `The webgpu package does not load on this system: ${error.message}`);
  });
  Object.assign(globalThis, globals);
  const swiftShader = findSwiftShader();
  // Mesa's drivers print warnings without a runtime folder.
  process.env.XDG_RUNTIME_DIR ??= tmpdir();
  if (swiftShader) {
    // Dawn ranks it below any real GPU. It stands in for lavapipe, whose older versions Dawn rejects noisily.
    process.env.VK_ADD_DRIVER_FILES ??= swiftShader;
    process.env.VK_LOADER_DRIVERS_DISABLE ??= 'lvp_*';
  }
  const gpu = create([]);
  if (await findsAdapter(gpu)) return gpu;
  if (swiftShader) {
    // Vulkan loaders before 1.3.207 cannot add a driver to the system's, only replace them.
    process.env.VK_ICD_FILENAMES = swiftShader;
    const software = create([]);
    if (await findsAdapter(software)) return software;
  }
  throw new GpuUnavailableError('no-adapter', `No usable graphics adapter was found. ${HOW_TO_GET_AN_ADAPTER}`);
}

async function findsAdapter(gpu: GPU): Promise<boolean> {
  const adapter = await gpu.requestAdapter();
  if (adapter?.info.isFallbackAdapter) paceDawnPolling();
  return adapter !== null;
}

import { afterAll, afterEach, expect } from 'vitest';
import { loadDawn } from '../../node/dawn.ts';
import { decodeImage } from '../../node/images.ts';
import { type GpuContext, requestGpu } from '../render/device/device.ts';
import type { RendererOptions } from '../render/options.ts';
import { Renderer } from '../render/renderer.ts';
import { allRules } from '../shadows/rules/registry.ts';
import { hlsl } from './hlsl.ts';

interface WatchedDevice {
  context: GpuContext;
  errors: string[];
  /** Dawn reuses a compiled pipeline only while something holds it, as even a destroyed renderer does. */
  renderers: Renderer[];
}

/** By texture limit. They last as long as the worker, because compiling takes most of a software adapter's time. */
const sharedDevices = new Map<number | undefined, WatchedDevice>();

/**
 * A renderer for a test file, on a device that other files share. Any validation error fails the test that raised it.
 * Call it at the top of the file: `const gpu = await testGpu()`.
 */
export async function testGpu(textureLimit?: number) {
  const shared = sharedDevices.get(textureLimit) ?? (await openDevice(textureLimit));
  sharedDevices.set(textureLimit, shared);
  void shared.context.device.lost.then(() => sharedDevices.delete(textureLimit));
  return useDevice(shared);
}

/** As `testGpu`, on a device of its own: for tests that lose the device, or count all that it holds. */
export async function ownTestGpu(textureLimit?: number) {
  const own = await openDevice(textureLimit);
  afterAll(() => own.context.device.destroy());
  return useDevice(own);
}

async function openDevice(textureLimit?: number): Promise<WatchedDevice> {
  const limits = textureLimit ? { maxSampledTexturesPerShaderStage: textureLimit } : {};
  const context = await requestGpu(await loadDawn(), limits);
  const errors: string[] = [];
  context.device.addEventListener('uncapturederror', (event) => errors.push(event.error.message));
  return { context, errors, renderers: [] };
}

function useDevice({ context, errors, renderers }: WatchedDevice) {
  const firstOfFile = renderers.length;
  function newRenderer(options?: Partial<RendererOptions>) {
    const made = new Renderer(context, { decodeImage, hlsl, ...options });
    renderers.push(made);
    return made;
  }
  const renderer = newRenderer();
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  const rulesBefore = new Set(allRules().keys());
  afterAll(() => {
    // Rules that a test registered would take part in the next file's imports.
    for (const name of allRules().keys()) if (!rulesBefore.has(name)) (allRules() as Map<string, unknown>).delete(name);
    for (const made of renderers.slice(firstOfFile)) made.destroy();
  });

  /** The settled picture and its report. */
  async function draw(scene, options = {}, drawer = renderer) {
    const report = await drawer.settle(scene, { width: 96, height: 96, ...options });
    return { report, ...(await drawer.readPicture()) };
  }
  return { context, renderer, draw, newRenderer };
}

/** The same device, described as a GPU, so that a renderer takes the paths that it spares a software adapter. */
export const asHardware = (context: GpuContext, vendor = 'nvidia'): GpuContext => ({
  ...context,
  adapter: { ...context.adapter, vendor, software: false },
});

/** And the other way, for a test that compares the two on whatever adapter it has. */
export const asSoftware = (context: GpuContext): GpuContext => ({
  ...context,
  adapter: { ...context.adapter, software: true },
});

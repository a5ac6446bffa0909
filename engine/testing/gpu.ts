import { afterAll, afterEach, expect } from 'vitest';
import { loadDawn } from '../../node/dawn.ts';
import { decodeImage } from '../../node/images.ts';
import { requestGpu } from '../render/device/device.ts';
import type { RendererOptions } from '../render/options.ts';
import { Renderer } from '../render/renderer.ts';

/**
 * One renderer for a test file, so that its pipelines compile once. Any validation error fails the test that raised it.
 * Call it at the top of the file: `const gpu = await testGpu()`.
 */
export async function testGpu(textureLimit?: number) {
  const context = await requestGpu(
    await loadDawn(),
    textureLimit ? { maxSampledTexturesPerShaderStage: textureLimit } : {},
  );
  const errors: string[] = [];
  context.device.addEventListener('uncapturederror', (event) => errors.push(event.error.message));
  const renderer = new Renderer(context, { decodeImage });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => context.device.destroy());

  /** The settled picture and its report. */
  async function draw(scene, options = {}, drawer = renderer) {
    const report = await drawer.settle(scene, { width: 96, height: 96, ...options });
    return { report, ...(await drawer.readPicture()) };
  }
  return {
    context,
    renderer,
    draw,
    newRenderer: (options?: Partial<RendererOptions>) => new Renderer(context, { decodeImage, ...options }),
  };
}

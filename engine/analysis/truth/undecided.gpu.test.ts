import { expect, test, vi } from 'vitest';
import { createScene } from '../../scene/schema.ts';
import { testGpu } from '../../testing/gpu.ts';
import { Inspection } from '../inspection.ts';
import { UNDECIDED } from './marks.ts';
import { undecidedLister } from './undecided.ts';

const { context, renderer } = await testGpu();

test('lists every undecided pixel of a picture that needs more workgroups than one dispatch may have', async () => {
  const [width, height, maxGroups] = [101, 53, 2];
  const pixels = width * height;
  const words = Uint32Array.from({ length: pixels }, (_, pixel) => (pixel % 7 === 4 ? UNDECIDED : 1));
  const wanted = [...words.keys()].filter((pixel) => words[pixel] === UNDECIDED);
  await renderer.settle(createScene(), { width, height, mapsOnly: true });

  await Inspection.of(renderer, {}, async (inspection) => {
    const picture = inspection.wordBuffer(pixels * 2);
    context.device.queue.writeBuffer(picture, 0, words);
    // At the real limit of 65,535, the picture would be 8192 pixels a side.
    const limits = vi.spyOn(context.device, 'limits', 'get');
    limits.mockReturnValue({ maxComputeWorkgroupsPerDimension: maxGroups });
    const dispatch = vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups');
    const lengths = await undecidedLister(inspection, 1)([picture]);
    const largest = Math.max(...dispatch.mock.calls.flat());
    for (const spy of [limits, dispatch]) spy.mockRestore();

    expect(largest).toBeLessThanOrEqual(maxGroups);
    expect(lengths).toEqual([wanted.length]);
    const listed = (await inspection.read(picture, pixels + wanted.length)).slice(pixels);
    expect([...listed.sort()]).toEqual(wanted);
  });
});

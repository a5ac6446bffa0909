import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { testGpu } from '../engine/testing/gpu.ts';

const { context } = await testGpu();

test('on a software adapter, Dawn’s polls wait for a timer, and nothing else does', async ({ skip }) => {
  if (!context.adapter.software) skip('the adapter is a real GPU');
  const polls = vi.spyOn(globalThis, 'setImmediate');
  await context.device.queue.onSubmittedWorkDone();
  const kinds = new Set(polls.mock.results.map(({ value }) => value.constructor.name));
  polls.mockRestore();
  expect([...kinds]).toEqual(['Timeout']);

  expect(setImmediate(() => {}).constructor.name).toBe('Immediate');
  await new Promise((resolve) => expect(setImmediate(resolve).constructor.name).toBe('Immediate'));
  expect(await promisify(setImmediate)('value')).toBe('value');
});

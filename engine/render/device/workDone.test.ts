import { expect, test, vi } from 'vitest';
import { workDone } from './workDone.ts';

test('a queue that notices finished work only at a submission is heard within a frame, then left alone', async () => {
  vi.useFakeTimers();
  let notice = () => {};
  const queue = { onSubmittedWorkDone: () => new Promise((resolve) => (notice = resolve)), submit: () => notice() };
  const heard = vi.fn();
  void workDone(queue, false).then(heard);
  await vi.advanceTimersByTimeAsync(16);
  expect(heard).toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});

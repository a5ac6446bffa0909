import { afterEach, expect, test, vi } from 'vitest';
import { createStore } from 'zustand';
import { PACE_MS, subscribePaced } from './paced.ts';
import { setView } from './view.ts';

afterEach(() => vi.useRealTimers());

test('changes in motion arrive together and late, and any other at once', () => {
  vi.useFakeTimers();
  const store = createStore(() => ({ value: 0 }));
  const seen = [];
  const stop = subscribePaced(store, () => seen.push(store.getState().value));
  store.setState({ value: 1 });
  setView({ navigating: true });
  store.setState({ value: 2 });
  store.setState({ value: 3 });
  expect(seen).toEqual([1]);
  vi.advanceTimersByTime(PACE_MS);
  expect(seen).toEqual([1, 3]);

  store.setState({ value: 4 });
  stop();
  vi.advanceTimersByTime(PACE_MS);
  expect(seen).toEqual([1, 3]);
});

test('slow listeners take turns, and each is told', () => {
  vi.useFakeTimers();
  let spent = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => spent);
  const store = createStore(() => ({}));
  const told = [];
  const stops = ['first', 'second'].map((name) =>
    subscribePaced(store, () => {
      told.push(name);
      spent += 10;
    }),
  );
  setView({ navigating: true });
  store.setState({});
  vi.advanceTimersByTime(PACE_MS);
  expect(told).toEqual(['first']);
  vi.runAllTimers();
  expect(told).toEqual(['first', 'second']);
  for (const stop of stops) stop();
  clock.mockRestore();
});

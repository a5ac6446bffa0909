import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createScene } from '../../engine/index.ts';
import { openScene } from '../editor/document.ts';
import { subscribeAfterHold } from '../editor/hold.ts';
import { create } from '../editor/store.ts';
import { MAX_HOLD_MS, pictureFirst } from './pictureFirst.ts';
import { useReport } from './report.ts';

const store = create(() => ({ edits: 0 }));
const count = () => store.setState(({ edits }) => ({ edits: edits + 1 }));
const panel = vi.fn();
subscribeAfterHold(store, panel);

let page: EventTarget;
let paint: () => void;
const finishFrame = () => useReport.setState({ settled: true });

/** Edits twice, and puts the picture out of date as the frame loop would. */
function command() {
  count();
  count();
  useReport.setState({ settled: false });
}

beforeEach(() => {
  vi.useFakeTimers();
  page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  vi.stubGlobal('requestAnimationFrame', (callback) => (paint = callback));
  finishFrame();
  panel.mockClear();
});

afterEach(async () => {
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test.each([
  ['the GPU', finishFrame, () => paint()],
  ['the browser', () => paint(), finishFrame],
])('panels are told once, when the frame is both drawn and painted, with %s first', (_, first, second) => {
  pictureFirst(command)();
  first();
  vi.advanceTimersByTime(1);
  expect(panel).not.toHaveBeenCalled();
  second();
  vi.advanceTimersByTime(1);
  expect(panel).toHaveBeenCalledOnce();
});

test.each([
  ['a slow frame', () => vi.advanceTimersByTime(MAX_HOLD_MS)],
  ['a key', () => page.dispatchEvent(new Event('keydown'))],
  ['a press of the pointer', () => page.dispatchEvent(new Event('pointerdown'))],
])('%s ends the wait', async (_, happen) => {
  pictureFirst(command)();
  await Promise.resolve();
  happen();
  expect(panel).toHaveBeenCalledOnce();
});

test('nothing waits for a command that draws nothing, opens another scene, or finds the picture behind', () => {
  pictureFirst(count)();
  expect(panel).toHaveBeenCalledTimes(1);
  pictureFirst(() => {
    openScene(createScene(), 'Open');
    command();
  })();
  expect(panel).toHaveBeenCalledTimes(2);
  pictureFirst(count)();
  expect(panel).toHaveBeenCalledTimes(3);
});

test('a panel that has gone during the wait is not told', () => {
  const gone = vi.fn();
  const stop = subscribeAfterHold(store, gone);
  pictureFirst(command)();
  stop();
  page.dispatchEvent(new Event('keydown'));
  expect(gone).not.toHaveBeenCalled();
});

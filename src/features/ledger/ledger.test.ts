import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../../engine/index.ts';
import { startDocument } from '../../editor/document.ts';
import { useReport } from '../../session/report.ts';
import { MAX_LEDGER_RECORDS, useLedger } from './ledger.ts';

function draw(frame, state, budgetBytes = 100) {
  const ledger = { budgetBytes, otherBytes: 0, waiting: [], maps: [{ lightId: 'sun', state, bytes: 10 }] };
  useReport.setState({ report: { frame, ledger } });
}

const runs = () => useLedger.getState().history.map(({ frame, frames, maps }) => [frame, frames, maps[0].state]);

beforeEach(() => {
  useReport.setState({ report: null });
  startDocument(createScene());
});

test('frames with the same ledger make one record, and wake no panel', () => {
  draw(1, 'queued');
  draw(2, 'live');
  const before = useLedger.getState();
  draw(3, 'live');
  draw(4, 'live');
  expect(useLedger.getState()).toBe(before);
  draw(5, 'retiring');
  expect(runs()).toEqual([
    [1, 1, 'queued'],
    [2, 3, 'live'],
    [5, null, 'retiring'],
  ]);
});

test('the history outlives a lost device', () => {
  draw(7, 'live');
  draw(8, 'live');
  useReport.setState({ report: null });
  expect(useLedger.getState().current).toBeNull();
  draw(1, 'queued');
  expect(runs()).toEqual([
    [7, 2, 'live'],
    [1, null, 'queued'],
  ]);
});

test('another scene starts a history of its own, even with the same maps', () => {
  draw(1, 'queued');
  draw(2, 'live');
  startDocument(createScene());
  draw(3, 'live');
  expect(runs()).toEqual([[3, null, 'live']]);
});

test('only the latest changes are kept', () => {
  for (let frame = 1; frame <= MAX_LEDGER_RECORDS + 5; frame++) draw(frame, 'live', frame);
  expect(runs()).toHaveLength(MAX_LEDGER_RECORDS);
  expect(runs()[0][0]).toBe(6);
});

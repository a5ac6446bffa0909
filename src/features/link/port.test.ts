import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PROTOCOL_VERSION } from '../../../link/protocol.ts';
import { WindowPort } from './port.ts';

const PAIRING = { origin: 'http://localhost:5173', token: 'secret' };
let [page, port, hear, presence] = [];

const answer = (serial, body, event = {}, envelope = {}) =>
  hear({
    source: page,
    origin: PAIRING.origin,
    ...event,
    data: { shadowscope: PROTOCOL_VERSION, token: 'secret', load: 1, serial, body, ...envelope },
  });

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('addEventListener', (_, listener) => (hear = listener));
  page = { closed: false, postMessage: vi.fn() };
  port = new WindowPort(page, PAIRING, (now) => (presence = now));
  answer(0, {});
});
afterEach(() => {
  port.close();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('only the paired window is heard, at its own origin and with its token', async () => {
  const reply = port.ask({ type: 'update' });
  answer(1, { waiting: 'no-engine' }, { source: {} });
  answer(1, { waiting: 'no-engine' }, { origin: 'http://localhost:5174' });
  answer(1, { waiting: 'no-engine' }, {}, { token: 'guess' });
  answer(1, { waiting: 'no-frame' });
  expect(await reply).toEqual({ waiting: 'no-frame' });
  expect(new Set(page.postMessage.mock.calls.map(([, origin]) => origin))).toEqual(new Set([PAIRING.origin]));
});

test('a malformed reply, and one of another release, are errors', async () => {
  const first = port.ask({ type: 'update' });
  answer(1, { update: 5 });
  await expect(first).rejects.toThrow('not valid');
  const second = port.ask({ type: 'update' });
  answer(2, {}, {}, { shadowscope: PROTOCOL_VERSION + 1 });
  await expect(second).rejects.toThrow('another release');
});

test('a page that stops answering, loads again or is closed is noticed', async () => {
  const reply = port.ask({ type: 'update' });
  vi.advanceTimersByTime(3000);
  expect(presence).toBe('silent');
  answer(0, {}, {}, { load: 2 });
  expect([await reply, presence]).toEqual([null, 'answering']);
  page.closed = true;
  vi.advanceTimersByTime(300);
  expect(presence).toBe('closed');
});

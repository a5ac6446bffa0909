import { expect, test } from 'vitest';
import { costsOf, SUBMITTED } from './trace.ts';

const event = (name, ts, dur, tdur, tid = 1) => ({ name, pid: 1, tid, ts, dur, tdur });
const move = (ts) => ({ ...event('EventDispatch', ts, 4000, 0), args: { data: { type: 'pointermove' } } });

test('a step has the CPU time of its own thread up to the next step, with nested script counted once', () => {
  const trace = [
    event('RunTask', 0, 900, 900),
    event('RunTask', 1000, 9000, 5000),
    move(2000),
    event('RunMicrotasks', 2000, 3000, 2000),
    event('FunctionCall', 2500, 1000, 1000),
    event('FunctionCall', 7000, 1000, 1000, 2),
    event('RunTask', 11_000, 1000, 1000),
    event('FunctionCall', 11_000, 600, 500),
    { ...event('TimeStamp', 11_300), args: { data: { message: SUBMITTED } } },
    event('RunTask', 20_000, 5000, 3000),
    move(20_500),
    event('FunctionCall', 21_000, 2000, 1500),
  ];
  expect(costsOf('pointermove', trace)).toEqual([
    { editor: 2, engine: 0.5, thread: 6 },
    { editor: 1.5, engine: 0, thread: 3 },
  ]);
});

import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HlslCompiler } from './compiler.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const job = (entryPoint) => ({ target: 'WGSL', modules: [], entryPoint });

/** Its workers load in 100 ms, and answer in 100 ms unless the job is `endless` or `crash`. */
function setUp({ loads = () => true } = {}) {
  const [workers, statuses] = [[], []];
  const start = (send) => {
    setTimeout(send, 50, { type: 'progress', share: 0.5 });
    setTimeout(send, 100, loads() ? { type: 'ready' } : { type: 'failed', message: 'No network.' });
    const answer = ({ entryPoint }) => {
      if (entryPoint === 'crash') setTimeout(send, 100, { type: 'failed', message: 'trap' });
      else if (entryPoint !== 'endless') setTimeout(send, 100, { type: 'result', result: { code: entryPoint } });
    };
    workers.push({ terminate: vi.fn(), postMessage: vi.fn(answer) });
    return workers.at(-1);
  };
  const compiler = new HlslCompiler(start, { onStatus: ({ phase, share }) => statuses.push(`${phase} ${share}`) });
  const after = async (ms, ...results) => {
    await vi.advanceTimersByTimeAsync(ms);
    return Promise.all(results.map((result) => Promise.race([result, 'pending'])));
  };
  return { compiler, workers, statuses, after };
}
const failure = (text) => ({ failure: expect.stringContaining(text) });

test('it starts with the first job, reports its progress, and compiles a text once', async () => {
  const { compiler, workers, statuses, after } = setUp();
  expect(workers).toEqual([]);
  expect(await after(200, compiler.compile(job('a')), compiler.compile(job('a')))).toEqual([
    { code: 'a' },
    { code: 'a' },
  ]);
  expect(statuses.slice(0, 4)).toEqual(['loading 0', 'loading 0.5', 'compiling 1', 'idle 1']);
  expect(workers[0].postMessage).toHaveBeenCalledOnce();
});

test.each([
  ['endless', 'did not finish compiling in 30 s'],
  ['crash', 'crashed'],
])('after a job that is %s, the next gets a new worker', async (name, message) => {
  const { compiler, workers, after } = setUp();
  expect(await after(31_000, compiler.compile(job(name)), compiler.compile(job('a')))).toEqual([
    failure(message),
    { code: 'a' },
  ]);
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0]);
});

test('an edit does not wait out the endless text that it replaces', async () => {
  const { compiler, after } = setUp();
  const edit = new AbortController();
  void compiler.compile(job('endless'), edit.signal);
  await after(200);
  edit.abort();
  expect(await after(4000, compiler.compile(job('a')))).toEqual([{ code: 'a' }]);
});

test('stopping answers every waiting job, until a retry', async () => {
  const { compiler, workers, after } = setUp();
  const waiting = [compiler.compile(job('a')), compiler.compile(job('b'))];
  await after(60);
  compiler.stop();
  expect(await after(1, ...waiting, compiler.compile(job('a')))).toEqual(Array(3).fill(failure('stopped')));
  expect(workers).toHaveLength(1);
  expect(workers[0].terminate).toHaveBeenCalled();
  compiler.retry();
  expect(await after(200, compiler.compile(job('a')))).toEqual([{ code: 'a' }]);
});

test('a compiler that does not load is tried once for all the waiting jobs', async () => {
  const { compiler, workers, after } = setUp({ loads: () => false });
  expect(await after(1000, compiler.compile(job('a')), compiler.compile(job('b')))).toEqual(
    Array(2).fill(failure('did not load. No network.')),
  );
  expect(workers).toHaveLength(1);
});

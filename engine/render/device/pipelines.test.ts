import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { KEPT_PIPELINES, PipelineStore, Pipelines } from './pipelines.ts';
import { Tasks } from './tasks.ts';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** A weak reference holds its value until the task that made it has ended. */
async function collect() {
  await new Promise((resolve) => setTimeout(resolve));
  gc();
}

/** It notes only labels, since a spy's record of results would hold every pipeline. */
function countingDevice(fails = () => false) {
  const built = [];
  const createRenderPipelineAsync = async ({ label }) => {
    built.push(label);
    if (fails()) throw new Error('Out of memory');
    return { label };
  };
  return { createRenderPipelineAsync, builds: (key) => built.filter((label) => label === key).length };
}

const request = (pipelines, key) => pipelines.render(key, () => ({}));

test('pipelines that nothing draws with are dropped, the least recently used first', async () => {
  const device = countingDevice();
  const pipelines = new Pipelines(device, new Tasks(() => {}));
  const drawnWith = request(pipelines, 'drawn with');
  request(pipelines, 'old');
  for (let i = 0; i < KEPT_PIPELINES; i++) {
    request(pipelines, `bias ${i}`);
    request(pipelines, 'asked for in every frame');
  }
  await collect();
  expect(request(pipelines, 'drawn with')).toBe(drawnWith);
  const keys = ['drawn with', 'asked for in every frame', `bias ${KEPT_PIPELINES - 1}`, 'old'];
  for (const key of keys) request(pipelines, key);
  expect(keys.map(device.builds)).toEqual([1, 1, 1, 2]);
});

test('two renderers share a pipeline, and each is told when it is ready', async () => {
  const device = countingDevice();
  const store = new PipelineStore();
  const told = [vi.fn(), vi.fn()];
  const tasks = told.map((onDone) => request(new Pipelines(device, new Tasks(onDone), store), 'shared'));
  await Promise.all(tasks.map(({ done }) => done));
  expect(device.builds('shared')).toBe(1);
  expect(tasks.map(({ value }) => value)).toEqual([{ label: 'shared' }, { label: 'shared' }]);
  for (const onDone of told) expect(onDone).toHaveBeenCalledOnce();
});

test('a failure stands for its own renderer, and the next one tries again', async () => {
  let failing = true;
  const device = countingDevice(() => failing);
  const store = new PipelineStore();
  const [first, second] = [0, 1].map(() => new Pipelines(device, new Tasks(() => {}), store));
  await request(first, 'large').done;
  failing = false;
  expect(request(first, 'large').error).toBe('Out of memory');
  await request(second, 'large').done;
  expect(request(second, 'large').value).toEqual({ label: 'large' });
});

import { afterEach, expect, test, vi } from 'vitest';
import { createScene, sceneAtTime, serializeScene } from '../engine/index.ts';
import { withPost } from '../engine/testing/rigs.ts';
import { infoCommand } from './commands/info.ts';
import { atMoment } from './moment.ts';
import { scratchFolder } from './testing/run.ts';

afterEach(() => vi.restoreAllMocks());

const lift = (height) => [{ target: 'post', property: 'position', times: [0, 1], values: [0, 0, 0, 0, height, 0] }];
const clips = [
  { id: 'rise', name: 'Rise', model: 'lift', tracks: lift(4) },
  { id: 'sink', name: 'Sink', model: 'lift', tracks: lift(-4) },
];
const SAVED = sceneAtTime(withPost(createScene({ animation: { clips } }), 'post'), 0.5, ['sink']);
const file = () => scratchFolder({ 'post.json': serializeScene(SAVED) })('post.json');

const info = (...flags) =>
  infoCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} })
    .parseAsync([file(), '--json', ...flags], { from: 'user' });

test.each([
  ['its saved time and clip', [], [-0.2, 0]],
  ['every model’s first clip', ['--time', '0'], [-0.2, 2]],
  ['the clips’ ends', ['--time', '60'], [-1, 5.4]],
  ['a clip by name', ['--time', '1', '--clip', 'sink'], [-1, -2.6]],
])('info gives the bounds of the posed vertices at %s', async (_, flags, expected) => {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  await info(...flags);
  const { min, max } = JSON.parse(stdout.mock.lastCall[0]).bounds;
  expect([min[0], max[1]]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
});

test('a wrong time, clip or hour is refused, with the cause', async () => {
  for (const time of ['-1', 'soon', '', '1e9']) await expect(info('--time', time)).rejects.toThrow(/number of seconds/);
  await expect(info('--clip', 'Run')).rejects.toThrow(/no clip called "Run". The clips are Rise, Sink and post bends/);
  expect(() => atMoment(SAVED, { hour: 9 })).toThrow(/needs a directional light/);
});

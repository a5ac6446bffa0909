import { Command } from 'commander';
import { wholeNumber } from '../cli/options.ts';
import { print, table } from '../cli/output.ts';
import { requestGpu } from '../engine/render/device/device.ts';
import { Renderer } from '../engine/render/renderer.ts';
import type { Scene } from '../engine/scene/schema.ts';
import { loadDawn } from '../node/dawn.ts';
import { REMEDY_TRIALS, type RemedyTrial } from './remedyScenes.ts';
import { spread } from './results/statistics.ts';

// Times each remedy on against off, in a scene that makes it work. The two take turns, so a drifting clock favours neither.

const { height, frames, rounds, casters } = new Command('npm run bench:remedies --')
  .description('times each remedy on against off')
  .option('--height <n>', 'of the picture, in pixels', wholeNumber(1), 1080)
  .option('--frames <n>', 'in each turn', wholeNumber(1), 60)
  .option('--rounds <n>', 'turns that each case takes', wholeNumber(1), 5)
  .option('--casters <n>', 'how many each scene has', wholeNumber(1), 1000)
  .parse()
  .opts<Record<'height' | 'frames' | 'rounds' | 'casters', number>>();
const size = { width: Math.round((height * 16) / 9), height };

const context = await requestGpu(await loadDawn());
const decodeImage = (): Promise<never> => Promise.reject(new Error('These scenes use only built-in images.'));

/** Each changes the scene a little for one frame. An orbit redraws the picture; a moving light redraws its maps too. */
const WORKS: Record<string, (scene: Scene, swing: number) => Scene> = {
  orbit: (scene, swing) => {
    const [x, y, z] = scene.camera.position;
    const [sin, cos] = [Math.sin(swing * 0.2), Math.cos(swing * 0.2)];
    return { ...scene, camera: { ...scene.camera, position: [x * cos + z * sin, y, z * cos - x * sin] } };
  },
  'moving light': (scene, swing) => ({
    ...scene,
    lights: scene.lights.map(({ position: [x, y, z], direction: [dx, dy, dz], ...light }) => ({
      ...light,
      position: [x, y, z + swing * 0.2],
      direction: [dx, dy, dz + swing * 0.02],
    })),
  }),
};

/** Milliseconds from each edit until the GPU has finished its frame. */
async function timeFrames(renderer: Renderer, scene: Scene, work: (typeof WORKS)[string]): Promise<number[]> {
  const times: number[] = [];
  for (let step = 1; step <= frames; step++) {
    const edited = work(scene, Math.sin(step / 10));
    const start = performance.now();
    renderer.render(edited, size);
    await context.device.queue.onSubmittedWorkDone();
    times.push(performance.now() - start);
  }
  return times;
}

async function compare({ setting, title, create }: RemedyTrial): Promise<string[][]> {
  const scene = create(casters);
  const sides = [false, true].map((on) => ({
    scene: { ...scene, settings: { ...scene.settings, [setting]: on } },
    renderer: new Renderer(context, { decodeImage }),
  }));
  for (const side of sides) await side.renderer.settle(side.scene, size);
  const rows: string[][] = [];
  for (const [name, work] of Object.entries(WORKS)) {
    const times = sides.map((): number[] => []);
    // The first round warms up, and is not counted.
    for (let round = 0; round <= rounds; round++) {
      for (const [index, side] of sides.entries()) {
        const measured = await timeFrames(side.renderer, side.scene, work);
        if (round > 0) times[index].push(...measured);
      }
    }
    const [off, on] = times.map((some) => spread(some).median);
    const change = `${on < off ? '' : '+'}${(100 * (on / off - 1)).toFixed(1)}%`;
    rows.push([setting, title, name, `${off.toFixed(2)} ms`, `${on.toFixed(2)} ms`, change]);
  }
  for (const { renderer } of sides) renderer.destroy();
  return rows;
}

const { vendor, device, description } = context.adapter;
print(`${vendor} ${device} (${description}), ${size.width} × ${size.height}, ${casters} casters`);
print(`Median of ${rounds * frames} frames`);
const rows = [['remedy', 'scene', 'work', 'off', 'on', 'change']];
for (const trial of REMEDY_TRIALS) rows.push(...(await compare(trial)));
print(...table(rows, [3, 4, 5]));
context.device.destroy();

import { Command } from 'commander';
import { wholeNumber } from '../cli/options.ts';
import { print, table } from '../cli/output.ts';
import { requestGpu } from '../engine/render/device/device.ts';
import { Renderer } from '../engine/render/renderer.ts';
import { courtyard } from '../engine/samples/courtyard.ts';
import type { Entity, Scene } from '../engine/scene/schema.ts';
import { loadDawn } from '../node/dawn.ts';
import { decodeImage } from '../node/images.ts';
import { spread } from './results/statistics.ts';

// Times a drag in the opening sample with its fog and without. The cases take turns, so a drifting clock favours none.

const { height, frames, rounds } = new Command('npm run bench:fog --')
  .description('times a drag with fog and without')
  .option('--height <n>', 'of the picture, in pixels', wholeNumber(1), 1080)
  .option('--frames <n>', 'in each turn', wholeNumber(1), 60)
  .option('--rounds <n>', 'turns that each case takes', wholeNumber(1), 5)
  .parse()
  .opts<Record<'height' | 'frames' | 'rounds', number>>();
const size = { width: Math.round((height * 16) / 9), height };

const DRAGGED = ['Crate', 'Ball', 'Ring'];
const CASES = [
  { fog: false, partialRedraw: true },
  { fog: true, partialRedraw: true },
  { fog: true, partialRedraw: false },
];

/** The entity goes round a circle of half a metre, 5 cm a step. */
function dragged(scene: Scene, name: string, step: number): Scene {
  const move = (entity: Entity): Entity => {
    const [x, y, z] = entity.position;
    return { ...entity, position: [x + Math.sin(step / 10) / 2, y, z + Math.cos(step / 10) / 2] };
  };
  return { ...scene, entities: scene.entities.map((entity) => (entity.name === name ? move(entity) : entity)) };
}

const context = await requestGpu(await loadDawn());
const sample = courtyard();
const sides = CASES.map(({ fog, partialRedraw }) => ({
  scene: { ...sample, fog: { ...sample.fog, enabled: fog } },
  options: { ...size, partialRedraw },
  renderer: new Renderer(context, { decodeImage }),
}));

async function compare(name: string): Promise<string[]> {
  const measured = sides.map(() => ({ times: [] as number[], shares: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, { scene, options, renderer }] of sides.entries()) {
      await renderer.settle(dragged(scene, name, round * frames), options);
      for (let step = 1; step <= frames; step++) {
        const edited = dragged(scene, name, round * frames + step);
        const start = performance.now();
        const { stats } = renderer.render(edited, options);
        await renderer.finished();
        measured[index].times.push(performance.now() - start);
        measured[index].shares.push(stats.pictureShare);
      }
    }
  }
  const medians = measured.map(({ times }) => spread(times).median);
  const cells = measured.map(
    ({ shares }, index) => `${medians[index].toFixed(1)} ms, ${(100 * spread(shares).median).toFixed(0)}%`,
  );
  return [name, ...cells, `${(medians[1] / medians[0]).toFixed(2)}×`];
}

const { vendor, device, description } = context.adapter;
print(`${vendor} ${device} (${description}), ${size.width} × ${size.height}`);
print(`Medians of ${rounds * frames} frames: the time, and the share of the picture that was drawn again`);
const rows = [['dragged', 'no fog', 'fog', 'fog, whole picture', 'fog over none']];
for (const name of DRAGGED) rows.push(await compare(name));
print(...table(rows, [1, 2, 3, 4]));
context.device.destroy();

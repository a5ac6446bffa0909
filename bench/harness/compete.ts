import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadDawn } from '../../node/dawn.ts';
import { encodePng } from '../../node/images.ts';
import type { Heat, WorkReport } from '../protocol.ts';
import { thumbnail } from '../results/pictures.ts';
import { createStage } from '../stage.ts';
import type { Entrant, Venue } from './entrant.ts';
import { measure } from './measure.ts';
import { Meter } from './meter.ts';
import { Screen } from './screen.ts';

function heapBytes(): number {
  // Array buffers are swept in the background, and the next collection waits for that.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

async function runHeat(heat: Heat, enter: (venue: Venue) => Promise<Entrant>): Promise<void> {
  const gpu = await loadDawn();
  Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: 'node' }, configurable: true });
  const meter = new Meter();
  // An engine whose commands are rejected draws nothing, and would win.
  void meter.device.then((device) => {
    device.addEventListener('uncapturederror', ({ error }) => fail(`Error: WebGPU: ${error.message}`));
    void device.lost.then(({ message }) => fail(`Error: the device was lost: ${message}`));
  });

  const screen = new Screen(heat.width, heat.height);
  const stage = createStage(heat.scene, heat.lights);
  const heapBefore = heapBytes();
  const entrant = await enter({ gpu, canvas: screen.canvas, stage, setUp: heat.setUp });
  const track = { heat, stage, entrant, meter, device: await meter.device };

  const takePicture = async (name: string): Promise<WorkReport['thumbnail']> => {
    const picture = await screen.read();
    if (heat.pictureFolder) await writeFile(join(heat.pictureFolder, `${name}.png`), await encodePng(picture));
    return thumbnail(picture);
  };
  for (const work of heat.work) {
    const times = await measure(track, work);
    const report: WorkReport = {
      measurement: { ...times, heapBytes: heapBytes() - heapBefore, gpuBytes: meter.bytes },
      thumbnail: await takePicture(`${heat.scene}-${work}-${heat.contestant}`),
    };
    await new Promise((resolve) => process.send?.(report, resolve));
  }
}

/** An engine's benchmark process: runs the heat (one engine on one scene) in its argument, reports each workload, and exits. */
export function compete(enter: (venue: Venue) => Promise<Entrant>): void {
  runHeat(JSON.parse(process.argv[2]), enter).then(
    () => process.exit(0),
    (error: Error) => fail(error.stack ?? `Error: ${error}`),
  );
}

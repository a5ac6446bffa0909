import { setTimeout as sleep } from 'node:timers/promises';
import type { Heat, Measurement, Work } from '../protocol.ts';
import { spread } from '../results/statistics.ts';
import { boxAt, cameraAt, castersAt, type Stage } from '../stage.ts';
import type { Entrant } from './entrant.ts';
import type { Meter } from './meter.ts';

/** The minimum number of frames for a workload, unless fewer were asked for. */
const MIN_FRAMES = 5;
/** Those frames, plus one to check that nothing is compiling, and one for the picture. */
export const MIN_FRAMES_DRAWN = MIN_FRAMES + 2;
/** The pose in which each workload ends, so that all contestants' pictures can be compared. */
const PICTURE_STEP = -12;

export interface Track {
  heat: Heat;
  stage: Stage;
  entrant: Entrant;
  device: GPUDevice;
  meter: Meter;
}

/** Works out a step's poses, which is not the engine's cost, and returns the edit, which is. */
function prepareEdit({ entrant, stage }: Track, work: Work, step: number): () => void {
  const casters = work === 'all' ? castersAt(stage, step) : stage.positions;
  const [box, camera] = [boxAt(step), cameraAt(step)];
  const edits: Record<Work, () => void> = {
    drag: () => entrant.moveBox(box),
    orbit: () => entrant.moveCamera(camera),
    all: () => entrant.moveCasters(casters),
    'main-pass': () => entrant.discardPicture?.(),
    idle: () => {},
  };
  return edits[work];
}

async function timeFrame(track: Track, work: Work, step: number): Promise<{ cpu: number; total: number }> {
  const edit = prepareEdit(track, work, step);
  const start = performance.now();
  edit();
  track.entrant.draw();
  const cpu = performance.now() - start;
  await track.device.queue.onSubmittedWorkDone();
  return { cpu, total: performance.now() - start };
}

/** Draws until the engine is ready and a frame has made no pipeline. Returns that frame's step and milliseconds. */
async function compile(track: Track, work: Work): Promise<{ step: number; total: number }> {
  const { meter, entrant } = track;
  for (let step = 0; ; step++) {
    const before = meter.pipelines;
    const { total } = await timeFrame(track, work, step);
    do await sleep(1);
    while (meter.compiling > 0);
    if (meter.pipelines === before && (entrant.ready?.() ?? true)) return { step, total };
  }
}

export async function measure(track: Track, work: Work): Promise<Omit<Measurement, 'heapBytes' | 'gpuBytes'>> {
  const { heat, entrant, meter } = track;
  // A map is kept only once it has been drawn with every pipeline ready.
  entrant.keepMaps?.(() => false);
  const clean = await compile(track, work);
  let step = clean.step + 1;
  entrant.keepMaps?.(({ type }) => work === 'main-pass' || (work === 'orbit' && type !== 'directional'));
  const run = async (least: number, seconds: number): Promise<{ cpu: number; total: number }[]> => {
    const times = [];
    const end = performance.now() + seconds * 1000;
    while (times.length < heat.frames && (times.length < least || performance.now() < end))
      times.push(await timeFrame(track, work, step++));
    return times;
  };

  // Unrecorded frames first, for the JavaScript compiler and the GPU's clocks. One very long frame is enough.
  if (clean.total < heat.seconds * 1000) await run(1, heat.seconds / 2);
  entrant.takePassTimes?.();
  const submittedBefore = meter.submissions;
  const times = await run(MIN_FRAMES, heat.seconds);
  const submissions = meter.submissions - submittedBefore;
  const passTimes = entrant.takePassTimes?.() ?? [];
  const passNames = [...new Set(passTimes.flatMap(Object.keys))];
  await timeFrame(track, work, PICTURE_STEP);

  return {
    work,
    frames: times.length,
    cpu: spread(times.map((time) => time.cpu)),
    total: spread(times.map((time) => time.total)),
    submissions,
    passes: Object.fromEntries(passNames.map((name) => [name, spread(passTimes.map((ms) => ms[name] ?? 0)).median])),
  };
}

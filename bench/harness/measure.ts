import { setTimeout as sleep } from 'node:timers/promises';
import type { Heat, Measurement, Work } from '../protocol.ts';
import { spread } from '../results/statistics.ts';
import { timeAt } from '../stage/crowd/clip.ts';
import { boxAt } from '../stage/setting.ts';
import { castersAt } from '../stage/spheres.ts';
import type { Stage } from '../stage.ts';
import type { Entrant } from './entrant.ts';
import type { Meter } from './meter.ts';

/** The minimum number of frames for a workload, unless fewer were asked for. */
const MIN_FRAMES = 5;
/** Those frames, plus one to check that nothing is compiling, and one for the picture. */
export const MIN_FRAMES_DRAWN = MIN_FRAMES + 2;
/** The pose in which each workload ends, so that all contestants' pictures can be compared. */
const PICTURE_STEP = -12;
/** A walk's is round the corner, where a set-up that culled only for its first view would show gaps. */
const WALK_PICTURE_STEP = 80;
/** A walk is rehearsed at every so many steps. */
const REHEARSAL_STRIDE = 8;

export interface Track {
  heat: Heat;
  stage: Stage;
  entrant: Entrant;
  device: GPUDevice;
  meter: Meter;
}

/** Works out a step's poses, which is not the engine's cost, and returns the edit, which is. */
function prepareEdit({ entrant, stage }: Track, work: Work, step: number): () => void {
  const casters = work === 'all' && stage.kind === 'spheres' ? castersAt(stage, step) : new Float32Array();
  const [box, view, time] = [boxAt(step), stage.viewAt(step), timeAt(step)];
  const edits: Record<Work, () => void> = {
    drag: () => entrant.moveBox(box),
    orbit: () => entrant.moveCamera(view),
    all: () => entrant.moveCasters?.(casters),
    walk: () => entrant.moveCamera(view),
    animate: () => entrant.animate?.(time),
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
async function compile(track: Track, work: Work, from = 0): Promise<{ step: number; total: number }> {
  const { meter, entrant } = track;
  for (let step = from; ; step++) {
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
  const walks = work === 'walk';
  entrant.keepMaps?.(({ type }) => work === 'main-pass' || ((walks || work === 'orbit') && type !== 'directional'));
  // Engines upload and compile what they need when it first comes into view.
  if (walks)
    for (let ahead = REHEARSAL_STRIDE; ahead < heat.frames; ahead += REHEARSAL_STRIDE)
      await compile(track, work, ahead);
  const run = async (least: number, seconds: number): Promise<{ cpu: number; total: number }[]> => {
    const times = [];
    const end = performance.now() + seconds * 1000;
    while (times.length < heat.frames && (times.length < least || performance.now() < end))
      times.push(await timeFrame(track, work, step++));
    return times;
  };

  // Unrecorded frames first, for the JavaScript compiler and the GPU's clocks. One very long frame is enough.
  if (clean.total < heat.seconds * 1000) await run(1, heat.seconds / 2);
  if (walks) {
    // A frame's cost depends on the view, so every contestant is timed on the same steps, however long they take.
    await timeFrame(track, work, -1);
    step = 0;
  }
  entrant.takePassTimes?.();
  const submittedBefore = meter.submissions;
  const times = await run(walks ? heat.frames : MIN_FRAMES, heat.seconds);
  const submissions = meter.submissions - submittedBefore;
  const passTimes = entrant.takePassTimes?.() ?? [];
  const passNames = [...new Set(passTimes.flatMap(Object.keys))];
  await timeFrame(track, work, walks ? WALK_PICTURE_STEP : PICTURE_STEP);

  return {
    work,
    frames: times.length,
    cpu: spread(times.map((time) => time.cpu)),
    total: spread(times.map((time) => time.total)),
    submissions,
    passes: Object.fromEntries(passNames.map((name) => [name, spread(passTimes.map((ms) => ms[name] ?? 0)).median])),
  };
}

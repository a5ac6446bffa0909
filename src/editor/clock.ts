import { activeDuration, daylightHours, type Scene, sceneAtHour, sceneAtTime, sunOf } from '../../engine/index.ts';
import { getScene, isGestureOpen, moveInTime } from './document.ts';
import { createSceneStore } from './sceneStore.ts';
import { setView, useView } from './view.ts';

/** What can play: the active clips, and the sun's day. */
export type Lane = 'clips' | 'day';

/** How playback runs. The time and the hour themselves are in the scene. */
export interface ClockState extends Record<Lane, boolean> {
  loop: boolean;
  speed: number;
}

export const useClock = createSceneStore<ClockState>(
  { clips: true, day: false, loop: true, speed: 1 },
  { keep: ['loop', 'speed'] },
);

/** A day plays at an hour a second. */
const HOURS_PER_SECOND = 1;

/** Null is the rest pose. `clips` are the ids of the clips to play. Like orbiting, it is saved but is no undo step. */
export function setTime(seconds: number | null, clips?: readonly string[]): void {
  moveInTime((scene) => sceneAtTime(scene, seconds, clips));
}

/** Null gives the sun back its own aim. */
export function setHour(hour: number | null): void {
  moveInTime((scene) => sceneAtHour(scene, hour));
}

/** The lanes that move while the view is playing. With no clips, a day that is on plays unasked. */
export function runningLanes(scene: Scene, { clips, day }: ClockState): Record<Lane, boolean> {
  const hasClips = scene.animation.clips.length > 0;
  return { clips: clips && hasClips, day: (day || !hasClips) && scene.animation.day.hour !== null && !!sunOf(scene) };
}

export function toggleLane(lane: Lane): void {
  const running = useView.getState().playing
    ? runningLanes(getScene(), useClock.getState())
    : { clips: false, day: false };
  const lanes = { ...running, [lane]: !running[lane] };
  const playing = lanes.clips || lanes.day;
  if (playing) useClock.setState(lanes);
  setView({ playing });
}

/** The next place from `start` to `end`. What stands at the end starts again, and what passes it stops there or loops. */
function advanced(now: number, by: number, [start, end]: [number, number], loop: boolean): number {
  if (now >= end || now < start) return start;
  if (now + by < end) return now + by;
  return loop ? start + ((now + by - start) % (end - start)) : end;
}

/** Plays on by this many seconds of real time. It waits during a drag, so that what is held does not move away. */
export function advanceClock(seconds: number): void {
  if (isGestureOpen()) return;
  const clock = useClock.getState();
  const scene = getScene();
  const { time, day } = scene.animation;
  const running = runningLanes(scene, clock);
  const [duration, daylight] = [activeDuration(scene), daylightHours(day)];
  const step = seconds * clock.speed;
  const nextTime = running.clips ? advanced(time ?? 0, step, [0, duration], clock.loop) : time;
  const nextHour = running.day ? advanced(day.hour ?? 0, step * HOURS_PER_SECOND, daylight, clock.loop) : day.hour;
  if (!running.clips && !running.day) return;
  moveInTime((now) => sceneAtHour(sceneAtTime(now, nextTime), nextHour));
  const ended = (running.clips && nextTime === duration) || (running.day && nextHour === daylight[1]);
  if (ended && !clock.loop) setView({ playing: false });
}

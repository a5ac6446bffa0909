import { daylightHours, sunOf } from '../../scene/animation/day.ts';
import { activeDuration, firstClips, sceneAtHour, sceneAtTime } from '../../scene/animation/evaluate.ts';
import { curveOf } from '../../scene/animation/keyframes.ts';
import { InputError } from '../../scene/inputError.ts';
import { type Posed, poseScene } from '../../scene/pose.ts';
import type { Camera, Scene } from '../../scene/schema.ts';
import { type Level, surveyLevel } from './level.ts';
import { findSpots, type Spot } from './spots.ts';
import { standingViews } from './standingViews.ts';

/** Where a clip or the day stands. What it leaves out is as the scene has it. */
export interface Moment {
  time?: number;
  hour?: number;
}

export interface AuditView {
  camera: Posed<Camera>;
  /** The views of one moment share this object. */
  moment: Moment;
  /** It is one of the scene's cameras. */
  own: boolean;
}

export interface ViewOptions {
  /** The size of the picture that is judged. */
  width: number;
  height: number;
  /** At each moment, the scene's cameras included. Those are all used, however many they are. */
  maxViews?: number;
  /** Steps through the active clips, or through the hours of daylight. */
  over?: 'clip' | 'day';
  steps?: number;
  signal?: AbortSignal;
}

export interface ChosenViews {
  level: Level;
  spots: Spot[];
  /** A moment at a time. */
  views: AuditView[];
  warnings: string[];
}

export const DEFAULT_VIEWS = 200;
export const DEFAULT_STEPS = 12;

/** The scene's cameras and views from eye height, at each moment. It needs no GPU, and the same scene gives the same views. */
export async function chooseViews(scene: Scene, options: ViewOptions): Promise<ChosenViews> {
  const { width, height, maxViews = DEFAULT_VIEWS, over, steps = DEFAULT_STEPS, signal } = options;
  const moments = over === 'clip' ? clipMoments(scene, steps) : over === 'day' ? dayMoments(scene, steps) : [{}];
  const level = await surveyLevel(scene, signal);
  const spots = await findSpots(level, signal);
  const most = Math.max(maxViews - 1 - scene.cameras.length, 0);
  const { cameras, unseen } = await standingViews(level, spots, { most, aspect: width / height, signal });
  const views = moments.flatMap((moment) => {
    const posed = poseScene(sceneAtMoment(scene, moment));
    return [
      ...[posed.camera, ...posed.cameras].map((camera) => ({ camera, moment, own: true })),
      ...cameras.map((camera) => ({ camera, moment, own: false })),
    ];
  });
  const warnings: string[] = [];
  if (spots.length === 0)
    warnings.push(
      `A player could stand nowhere, so only the scene’s cameras were used. Check its unit, which is ${scene.settings.metresPerUnit} m.`,
    );
  if (unseen > 0)
    warnings.push(
      `${Math.ceil(unseen * 100)}% of the places to stand are not seen from nearby. Allow more views than ${maxViews}.`,
    );
  return { level, spots, views, warnings };
}

/** With no clip active, each model plays its first. */
function playedClips(scene: Scene): string[] {
  const active = scene.animation.clips.filter((clip) => clip.active);
  return (active.length > 0 ? active : firstClips(scene)).map(({ id }) => id);
}

export function sceneAtMoment(scene: Scene, { time, hour }: Moment): Scene {
  const lit = hour === undefined ? scene : sceneAtHour(scene, hour);
  return time === undefined ? lit : sceneAtTime(lit, time, playedClips(scene));
}

export function sceneInView(scene: Scene, { camera, moment }: AuditView): Scene {
  return { ...sceneAtMoment(scene, moment), camera };
}

const tidy = (value: number): number => Number(value.toFixed(3));

/** Even steps from the start to the end. A clip with few keys has its extremes at them, so those are visited too. */
function clipMoments(scene: Scene, steps: number): Moment[] {
  const playing = sceneAtMoment(scene, { time: 0 });
  const duration = activeDuration(playing);
  if (duration <= 0) throw new InputError('The scene has no clip to step through.');
  const keys = new Set<number>();
  for (const clip of playing.animation.clips.filter(({ active }) => active))
    for (const track of clip.tracks)
      for (const time of Array.from(curveOf(clip, track, scene.assets).times)) keys.add(Math.max(time, 0));
  const even = Array.from({ length: steps }, (_, i) => tidy((duration * i) / Math.max(steps - 1, 1)));
  // Rounded up, so that a step which begins at the key has been taken.
  const atKeys = keys.size <= DEFAULT_STEPS ? [...keys].map((time) => Math.ceil(time * 1e4) / 1e4) : [];
  const times = [...atKeys, ...even.filter((time) => !atKeys.some((key) => Math.abs(key - time) < 1e-3))];
  return times.sort((a, b) => a - b).map((time) => ({ time }));
}

/** The middles of equal parts of the daylight. At sunrise itself, shadows have no end. */
function dayMoments(scene: Scene, steps: number): Moment[] {
  if (!sunOf(scene)) throw new InputError('A day needs a directional light, and there is none.');
  const [sunrise, sunset] = daylightHours(scene.animation.day);
  if (sunrise >= sunset) throw new InputError('The sun does not rise at this latitude on this date.');
  return Array.from({ length: steps }, (_, i) => ({
    hour: Number((sunrise + ((sunset - sunrise) * (i + 0.5)) / steps).toFixed(2)),
  }));
}

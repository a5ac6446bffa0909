import { InvalidArgumentError, Option } from 'commander';
import { sunOf } from '../engine/scene/animation/day.ts';
import { firstClips, sceneAtHour, sceneAtTime } from '../engine/scene/animation/evaluate.ts';
import { MAX_TIME } from '../engine/scene/animation/schema.ts';
import { displayName } from '../engine/scene/fields.ts';
import { InputError } from '../engine/scene/inputError.ts';
import type { Scene } from '../engine/scene/schema.ts';
import { listNames } from '../engine/text/format.ts';

/** The flags that choose the moment that a file is opened at. */
export interface MomentFlags {
  time?: number;
  clip?: string;
  hour?: number;
}

function decimal(max: number, what: string): (text: string) => number {
  return (text) => {
    const value = /^\s*(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
    if (value <= max) return value;
    throw new InvalidArgumentError(`It must be ${what} from 0 to ${max}, such as 9.5.`);
  };
}

export function timeOption(): Option {
  return new Option(
    '--time <seconds>',
    'pose every model this far into its first clip (default: the rest pose, or a scene’s saved time)',
  ).argParser(decimal(MAX_TIME, 'a number of seconds'));
}

export const clipOption = (): Option => new Option('--clip <name>', 'play this clip in place of its model’s first');

export function hourOption(): Option {
  return new Option('--hour <hour>', 'put the sun where it stands at this hour of the day').argParser(
    decimal(24, 'an hour'),
  );
}

/** The scene at the moment that the flags name. With `--clip` alone, that is the saved time, or else the clip's start. */
export function atMoment(scene: Scene, { time, clip, hour }: MomentFlags): Scene {
  if (hour !== undefined && !sunOf(scene)) throw new InputError('--hour needs a directional light, and there is none.');
  const lit = hour === undefined ? scene : sceneAtHour(scene, hour);
  if (time === undefined && clip === undefined) return lit;

  const { clips } = scene.animation;
  const wanted = clip?.toLowerCase();
  const byName = clips.filter(({ name }) => name.toLowerCase() === wanted);
  const named = byName.length > 0 ? byName : clips.filter(({ id }) => id.toLowerCase() === wanted);
  if (clip !== undefined && named.length === 0) {
    const known = clips.length > 0 ? `The clips are ${listNames(clips.map(displayName), 20)}.` : 'It has none.';
    throw new InputError(`There is no clip called "${clip}". ${known}`);
  }
  const played = firstClips(scene).map((first) => (named.find(({ model }) => model === first.model) ?? first).id);
  return sceneAtTime(lit, time ?? scene.animation.time ?? 0, played);
}

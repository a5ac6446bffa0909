import { sameItems } from '../../cache/equality.ts';
import { InputError } from '../inputError.ts';
import type { Scene } from '../schema.ts';
import { bindClips, playChannels } from './channels.ts';
import { findOrbit, sunFields, sunOf } from './day.ts';
import { clipDuration } from './keyframes.ts';
import { allowed } from './properties.ts';
import { RestValues } from './restValues.ts';
import { SceneFields } from './sceneFields.ts';
import { type Animation, type Clip, MAX_TIME } from './schema.ts';

// A scene at a moment is an ordinary scene: the clips' values are written into its entities, lights and cameras, and
// what they replace is kept in `animation.rest`. So nothing that reads a scene has to know of time.

/**
 * The scene `time` seconds into its active clips, each held at its end; or in its rest pose, for null. `clips` are the
 * ids of the clips to make active first. The result does not depend on the moment that `scene` was at, and shares
 * everything that has not moved.
 */
export function sceneAtTime(scene: Scene, time: number | null, clips?: readonly string[]): Scene {
  if (time !== null && !(time >= 0 && time <= MAX_TIME))
    throw new InputError(`The time is ${time}, but must be from 0 to ${MAX_TIME} seconds.`);
  const { animation } = scene;
  if (animation.clips.length === 0) return scene;
  const picked = animation.clips.map((clip) =>
    !clips || clip.active === clips.includes(clip.id) ? clip : { ...clip, active: !clip.active },
  );
  const same = sameItems(picked, animation.clips);
  return showAnimation(
    scene,
    same && time === animation.time ? animation : { ...animation, time, clips: same ? animation.clips : picked },
  );
}

/** The scene with its sun where it stands at a solar hour from 0 to 24; or as it was aimed, for null. */
export function sceneAtHour(scene: Scene, hour: number | null): Scene {
  if (hour !== null && !(hour >= 0 && hour <= 24))
    throw new InputError(`The hour is ${hour}, but must be from 0 to 24.`);
  const { animation } = scene;
  if (hour === animation.day.hour || (hour !== null && !sunOf(scene))) return scene;
  const orbit = hour === null ? null : animation.day.orbit;
  return showAnimation(scene, { ...animation, day: { ...animation.day, hour, orbit } });
}

/** Each model's first clip. */
export function firstClips({ animation: { clips } }: Scene): Clip[] {
  return clips.filter((clip, index) => clips.findIndex(({ model }) => model === clip.model) === index);
}

/** The length of the longest active clip, in seconds. */
export function activeDuration({ animation, assets }: Pick<Scene, 'animation' | 'assets'>): number {
  return animation.clips.reduce((longest, clip) => Math.max(longest, clip.active ? clipDuration(clip, assets) : 0), 0);
}

const unposed = new WeakMap<Scene, Scene>();

/** The scene as a file holds it: every field at its rest value, with the time and the hour still recorded. */
export function withoutPose(scene: Scene): Scene {
  const { rest, ...animation } = scene.animation;
  if (!rest) return scene;
  if (!unposed.has(scene)) {
    const fields = new SceneFields(scene);
    for (const field of rest) fields.write(field, field.value);
    unposed.set(scene, { ...fields.result(), animation });
  }
  return unposed.get(scene) as Scene;
}

/** The inverse of `withoutPose`. It also brings a pose up to date with an edit to the clips or the day. */
export const withPose = (scene: Scene): Scene => showAnimation(scene, scene.animation);

function showAnimation(scene: Scene, wanted: Animation): Scene {
  const { time, clips } = wanted;
  let { day } = wanted;
  if (time === null && day.hour === null && !wanted.rest)
    return wanted === scene.animation ? scene : { ...scene, animation: wanted };
  if (day.hour !== null && !day.orbit) {
    const still = withoutPose(scene);
    const sun = sunOf(still);
    if (sun) day = { ...day, orbit: findOrbit(still, sun) };
  }

  const bound = bindClips(scene, time === null ? [] : clips);
  const held = new RestValues(bound.held);
  let fields = new SceneFields(scene);
  if (time !== null) playChannels(bound.channels, time, fields);
  // The sun's parent has to be in place before the sun can be aimed.
  for (const field of held.released()) if (field.kind !== 'light') fields.write(field, field.value);
  const moved = fields.result();
  fields = new SceneFields(moved);
  for (const field of sunFields({ ...moved, animation: { ...wanted, rest: held.all } }, day)) {
    const present = fields.read(field);
    if (!present) continue;
    held.drive(field, present);
    fields.write(field, allowed(field.property, field.value));
  }
  for (const field of held.released()) if (field.kind === 'light') fields.write(field, field.value);
  const posed = fields.result();

  const { rest: before, ...saved } = wanted;
  const rest = held.driven;
  const unchanged = day === wanted.day && sameItems(rest, before ?? []);
  const animation = unchanged ? wanted : { ...saved, day, ...(rest.length > 0 && { rest }) };
  return animation === posed.animation ? posed : { ...posed, animation };
}

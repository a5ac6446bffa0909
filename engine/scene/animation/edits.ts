import { sameItems } from '../../cache/equality.ts';
import type { Entity, Scene } from '../schema.ts';
import { sunOf } from './day.ts';
import { withoutPose, withPose } from './evaluate.ts';
import { allowed, carried } from './properties.ts';
import { fieldKey, SceneFields } from './sceneFields.ts';
import type { Clip, Field, Track } from './schema.ts';

/** Gives the new id of an entity or a light. */
export type Rename = (id: string, kind: 'entity' | 'light') => string;

/** Makes a change to the rest pose, and returns to the moment that the scene was at. */
export function editAtRest(scene: Scene, change: (rest: Scene) => Scene): Scene {
  return withPose(change(withoutPose(scene)));
}

const withClips = (scene: Scene, clips: Clip[]): Scene =>
  sameItems(clips, scene.animation.clips) ? scene : { ...scene, animation: { ...scene.animation, clips } };

/** A clip that is left with no tracks goes. */
function withTracks(scene: Scene, change: (track: Track) => Track[]): Scene {
  const clips = scene.animation.clips.flatMap((clip) => {
    const tracks = clip.tracks.flatMap(change);
    return tracks.length === 0 ? [] : sameItems(tracks, clip.tracks) ? [clip] : [{ ...clip, tracks }];
  });
  return withClips(scene, clips);
}

/** Drops the tracks of things that a scene at rest lacks, and gives each track without an origin its rest value. */
export function bindTracks(scene: Scene): Scene {
  const fields = new SceneFields(scene);
  return withTracks(scene, (track) => {
    const origin = fields.read(track);
    if (!origin) return [];
    return track.origin.length > 0 || origin.length === 0 ? [track] : [{ ...track, origin }];
  });
}

/** The scene with these fields no longer animated. They go back to their rest values. */
export function withoutTracks(scene: Scene, drops: (field: Field) => boolean): Scene {
  return editAtRest(scene, (rest) => withTracks(rest, (track) => (drops(track) ? [] : [track])));
}

/**
 * Completes an edit that knew nothing of time. A change to a field that a clip drives becomes the same change to its rest
 * value, so the whole motion goes with it. Placing a swept sun ends the sweep. A deleted thing takes its tracks with it.
 */
export function adoptEdit(before: Scene, after: Scene): Scene {
  const { animation } = after;
  if (animation.clips.length === 0 && !animation.rest) return after;
  if (!animation.rest || animation.rest !== before.animation.rest) return editAtRest(after, bindTracks);

  const [was, now] = [new SceneFields(before), new SceneFields(after)];
  const isEdited = (field: Field): boolean => !sameItems(was.read(field) ?? [], now.read(field));
  const sun = animation.day.hour === null ? undefined : sunOf(before);
  const swept = animation.rest.filter(
    ({ kind, target, property }) =>
      kind === 'light' && target === sun?.id && ['position', 'direction', 'enabled'].includes(property),
  );
  const placed = new Set(swept.some(isEdited) ? swept.map(fieldKey) : []);
  const rest = animation.rest.flatMap((field) => {
    const [from, to] = [was.read(field), now.read(field)];
    if (!from || !to || placed.has(fieldKey(field))) return [];
    if (sameItems(from, to)) return [field];
    return [{ ...field, value: allowed(field.property, carried(field.property, field.value, from, to)) }];
  });
  const day = placed.size > 0 ? { ...animation.day, hour: null, orbit: null } : animation.day;
  const adopted = { ...after, animation: { ...animation, day, rest } };
  const unchanged = sameItems(rest, animation.rest) && animation === before.animation;
  if (unchanged && bindTracks(after) === after && !sun) return after;
  return editAtRest(adopted, bindTracks);
}

/** The entity with its skin following joints of other ids. */
export function withRenamedJoints(entity: Entity, rename: Rename): Entity {
  if (!entity.skin) return entity;
  const { joints, space } = entity.skin;
  const skin = { joints: joints.map((id) => rename(id, 'entity')), space: space && rename(space, 'entity') };
  return { ...entity, skin };
}

const renamedTarget = ({ kind, target }: Field, rename: Rename): string =>
  rename(target, kind === 'light' ? kind : 'entity');

/** Makes copies move as their originals do. `rename` gives each copy's id, and leaves other ids alone. For a scene at rest. */
export function withCopiedTracks(scene: Scene, rename: Rename): Scene {
  return withTracks(scene, (track) => {
    const target = renamedTarget(track, rename);
    return target === track.target ? [track] : [track, { ...track, target }];
  });
}

/** Adds the clips of `model`, whose entities, lights and assets `scene` already holds under the ids that `rename` gives. */
export function withClipsOf(scene: Scene, model: Scene, rename: Rename): Scene {
  const { clips } = scene.animation;
  const unused = (wanted: string, taken: Set<string>, separator: string): string => {
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = `${wanted}${separator}${n}`;
    taken.add(name);
    return name;
  };
  const [ids, models] = [new Set(clips.map(({ id }) => id)), new Set(clips.map(({ model }) => model))];
  const modelNames = new Map<string, string>();
  const added = model.animation.clips.map((clip): Clip => {
    const name = modelNames.get(clip.model) ?? unused(clip.model, models, ' ');
    modelNames.set(clip.model, name);
    const tracks = clip.tracks.map((track) => ({ ...track, target: renamedTarget(track, rename) }));
    return { ...clip, id: unused(clip.id, ids, '-'), model: name, tracks };
  });
  return withPose(withClips(scene, [...clips, ...added]));
}

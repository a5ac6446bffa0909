import type { Assets } from '../assets.ts';
import type { Entity, Scene } from '../schema.ts';
import { type Keys, keysOf } from './keyframes.ts';
import { allowed, carried, carries, eulerOf } from './properties.ts';
import { RestValues } from './restValues.ts';
import { sampleKeys } from './sampling.ts';
import { SceneFields } from './sceneFields.ts';
import type { Clip, Field, RestValue } from './schema.ts';

/** A track, bound to the field that it drives in one scene. It holds all that playing reads. */
interface Channel extends Field, Keys {
  /** The index of its entity, or -1 for a light or camera. */
  entity: number;
  /** Set if the rest value has been edited since the keys were made. */
  edit: { origin: number[]; rest: number[] } | null;
}

export interface BoundClips {
  clips: readonly Clip[];
  assets: Assets;
  channels: Channel[];
  /** The scene's rest values, with the channels' fields driven. Copy it to drive more. */
  held: RestValues;
}

/** By the scene's list of rest values, which keeps its identity while the same clips play on. */
const bindings = new WeakMap<readonly RestValue[], BoundClips>();

/** The tracks of the active clips that have keys and a field to drive. */
export function bindClips(scene: Scene, clips: readonly Clip[]): BoundClips {
  const { assets, animation } = scene;
  const fields = new SceneFields(scene);
  const known = animation.rest && bindings.get(animation.rest);
  if (known?.clips === clips && known.assets === assets && allInPlace(known.channels, scene.entities, fields))
    return known;

  const held = new RestValues(animation.rest);
  const channels: Channel[] = [];
  let complete = true;
  for (const clip of clips) {
    if (!clip.active) continue;
    keysOf(clip, assets).forEach(({ numbers, timesAt, valuesAt, count, width, interpolation }, i) => {
      if (count === 0) return;
      const track = clip.tracks[i];
      const present = fields.read(track);
      complete &&= !!present;
      if (!present) return;
      const { kind, target, property, origin } = track;
      const rest = held.drive(track, present);
      const edit = carries(origin, rest) ? { origin, rest } : null;
      const entity = fields.entityIndex(track);
      channels.push({ kind, target, property, entity, edit, numbers, timesAt, valuesAt, count, width, interpolation });
    });
  }
  const bound = { clips, assets, channels, held };
  // Another scene with this list may have a field that this one lacks, or another value for a field that the list lacks.
  if (complete && held.all.length === animation.rest?.length) bindings.set(animation.rest, bound);
  return bound;
}

function allInPlace(channels: readonly Channel[], entities: readonly Entity[], fields: SceneFields): boolean {
  for (let i = 0; i < channels.length; i++) {
    const { entity, target } = channels[i];
    if (entity < 0 ? !fields.read(channels[i]) : !Object.is(entities[entity]?.id, target)) return false;
  }
  return true;
}

export function playChannels(channels: readonly Channel[], time: number, fields: SceneFields): void {
  for (let i = 0; i < channels.length; i++) {
    const channel = channels[i];
    const value = shownValue(channel, time);
    if (channel.entity < 0) fields.write(channel, value);
    else fields.writeEntity(channel.entity, channel.property, value);
  }
}

/** Scratch for a rotation's quaternion. */
const turn = [0.5, 0.5, 0.5, 0.5];

function shownValue(channel: Channel, time: number): number[] {
  const { property, edit } = channel;
  const turns = property === 'rotation';
  const sample = turns ? turn : [];
  sampleKeys(channel, turns, time, sample);
  const value = turns ? eulerOf(sample) : sample;
  if (edit) return allowed(property, carried(property, value, edit.origin, edit.rest));
  if (!turns) return allowed(property, value);
  // Euler angles are always in range. Adding zero turns -0 into 0.
  for (let i = 0; i < 3; i++) value[i] += 0;
  return value;
}

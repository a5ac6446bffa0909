import { withoutPose } from '../../scene/animation/evaluate.ts';
import type { Clip } from '../../scene/animation/schema.ts';
import type { Assets } from '../../scene/assets.ts';
import { createScene, type Entity, type Scene } from '../../scene/schema.ts';
import { type ParsedScene, readScene } from './parse.ts';
import { tidyScene } from './serialize.ts';

const ENTITIES_PER_PIECE = 256;
const BLANK = createScene();

/** By a run's first entity. */
const written = new WeakMap<Entity, { run: Entity[]; text: string }>();

/** A character can have thousands of tracks, and few edits touch them. */
const tidiedClips = new WeakMap<Clip, unknown>();

function tidyClip(clip: Clip): unknown {
  if (!tidiedClips.has(clip)) {
    const { animation } = tidyScene({ ...BLANK, animation: { ...BLANK.animation, clips: [clip] } });
    tidiedClips.set(clip, (animation as { clips: unknown[] }).clips[0]);
  }
  return tidiedClips.get(clip);
}

/**
 * A scene file without its assets, as pieces of JSON: first all but the entities, then the entities in runs.
 * An edit changes only the pieces that it touches and only those are serialised again, so this is cheap to call often.
 */
export function splitScene(shown: Scene): string[] {
  const scene = withoutPose(shown);
  const { animation } = scene;
  const head = tidyScene({ ...scene, entities: [], animation: { ...animation, clips: [] } });
  if (animation.clips.length > 0) head.animation = { ...(head.animation ?? {}), clips: animation.clips.map(tidyClip) };
  const pieces = [JSON.stringify(head)];
  for (let start = 0; start < scene.entities.length; start += ENTITIES_PER_PIECE) {
    const run = scene.entities.slice(start, start + ENTITIES_PER_PIECE);
    let piece = written.get(run[0]);
    if (piece?.run.length !== run.length || piece.run.some((entity, index) => entity !== run[index])) {
      piece = { run, text: JSON.stringify(tidyScene({ ...BLANK, entities: run }).entities) };
      written.set(run[0], piece);
    }
    pieces.push(piece.text);
  }
  return pieces;
}

/** Reads what `splitScene` wrote, in this or any earlier version. */
export function joinScene([head, ...runs]: string[], assets: Assets): ParsedScene {
  return readScene({ ...JSON.parse(head), entities: runs.flatMap((run) => JSON.parse(run)) }, assets, []);
}

import { type Camera, displayName, type Entity, type Light, type Scene, sunOf } from '../../engine/index.ts';

const WORDS: Record<string, string> = {
  morphWeights: 'shape',
  visible: 'visibility',
  enabled: 'switch',
  color: 'colour',
  innerAngle: 'cone',
  outerAngle: 'cone',
  fov: 'field of view',
  near: 'planes',
  far: 'planes',
};

/** Says what time does to an entity, a light or a camera, and so what an edit to it will do. Null if it does nothing. */
export function describeAnimated(scene: Scene, kind: string, item: Entity | Light | Camera): string | null {
  const id = 'id' in item ? item.id : item.parent;
  const { clips, day } = scene.animation;
  if (kind === 'light' && day.hour !== null && sunOf(scene)?.id === id)
    return 'The Timeline’s hour aims this sun. Moving or aiming it yourself ends the sweep.';
  const tracks = clips.flatMap((clip) => clip.tracks.filter((track) => track.kind === kind && track.target === id));
  if (tracks.length === 0) return null;
  const fields = new Intl.ListFormat('en-GB').format(
    new Set(tracks.map(({ property }) => WORDS[property] ?? property)),
  );
  return `Clips animate its ${fields}. An edit to ${tracks.every(({ property }) => property === tracks[0].property) ? 'that' : 'those'} shifts the whole motion.`;
}

/** Names a joint among the `doomed` entities that a mesh outside them still needs, if there is one. */
export function describeNeededJoint({ entities }: Scene, doomed: ReadonlySet<number>): string | null {
  const going = new Map([...doomed].map((index) => [entities[index].id, entities[index]]));
  for (const entity of entities) {
    if (!entity.skin || going.has(entity.id)) continue;
    const needed = [...entity.skin.joints, entity.skin.space].find((id) => id !== null && going.has(id));
    const joint = needed && going.get(needed);
    if (joint) return `${displayName(joint)} is part of the skeleton of ${displayName(entity)}`;
  }
  return null;
}

import { type Assets, createEntity, type Entity } from '../../../engine/index.ts';
import { createClip } from '../../stage/crowd/clip.ts';
import type { Crowd } from '../../stage/crowd/crowd.ts';
import { inverseBinds } from '../../stage/crowd/skeleton.ts';
import { addMesh, type Content, plainEntity } from './content.ts';

/** A scene has one time, so each character has a clip of its own that starts at its phase. */
export function crowdContent({ floor, body, skeleton, characters }: Crowd): Content {
  const assets: Assets = {};
  const skin = { joints: Uint32Array.from(body.joints), weights: body.weights, inverseBinds: inverseBinds(skeleton) };
  const mesh = addMesh(assets, body, skin);
  const entities: Entity[] = [plainEntity('floor', addMesh(assets, floor), [0, 0, 0])];
  const clips = characters.map(({ position, yaw, phase }, i) => {
    const id = `character-${i}`;
    const joints = skeleton.map(({ name }) => `${id} ${name}`);
    entities.push(
      createEntity({ ...plainEntity(id, mesh, position), rotation: [0, yaw, 0], skin: { joints } }),
      ...skeleton.map(({ parent, offset }, joint) =>
        createEntity({ id: joints[joint], parent: joints[parent] ?? id, position: offset }),
      ),
    );
    const { times, rotations } = createClip(skeleton, phase);
    const tracks = rotations.map((values, joint) => ({
      target: joints[joint],
      property: 'rotation' as const,
      times,
      values,
    }));
    return { id: `${id} stride`, model: id, tracks };
  });
  return { entities, assets, animation: { clips } };
}

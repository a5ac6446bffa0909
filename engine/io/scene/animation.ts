import { bindTracks } from '../../scene/animation/edits.ts';
import { withPose } from '../../scene/animation/evaluate.ts';
import { curveOf } from '../../scene/animation/keyframes.ts';
import { trackFault } from '../../scene/animation/properties.ts';
import { SceneFields } from '../../scene/animation/sceneFields.ts';
import type { Track } from '../../scene/animation/schema.ts';
import type { Scene } from '../../scene/schema.ts';
import { checkPosedVertices } from '../content.ts';
import { quote } from '../json/wording.ts';
import { checkLimit } from '../limits.ts';

const OWNERS: Record<Track['kind'], string> = {
  entity: 'no entity’s id',
  light: 'no light’s id',
  camera: 'the id of no camera’s parent',
};

/** Leaves out the tracks that cannot be played from a scene that is still being read. Returns it at its saved moment. */
export function repairAnimation(scene: Scene, warnings: string[]): Scene {
  const { clips } = scene.animation;
  checkLimit('clips', clips.length, 'The scene');
  checkPosedVertices(scene, 'The scene');
  const fields = new SceneFields(scene);
  let [tracks, numbers] = [0, 0];
  for (const [place, clip] of clips.entries()) {
    tracks += clip.tracks.length;
    checkLimit('tracks', tracks, 'The scene');
    clip.tracks = clip.tracks.filter((track, index) => {
      const curve = curveOf(clip, track, scene.assets);
      numbers += curve.times.length + curve.values.length;
      checkLimit('keyNumbers', numbers, 'The scene');
      const fault =
        trackFault(track, curve) ??
        (fields.read(track) ? null : `drives ${quote(track.target)}, which is ${OWNERS[track.kind]}`);
      if (fault) warnings.push(`animation.clips[${place}].tracks[${index}] ${fault}, so it was left out.`);
      return !fault;
    });
  }

  const skinned = [...scene.entities.entries()].filter(([, { skin }]) => skin);
  const ids = new Set(skinned.length > 0 ? scene.entities.map(({ id }) => id) : []);
  for (const [index, { skin }] of skinned) {
    const lost = skin?.joints.find((id) => !ids.has(id));
    if (lost)
      warnings.push(`entities[${index}].skin has the joint ${quote(lost)}, which is no entity’s id and pulls nothing.`);
  }
  return withPose(bindTracks(scene));
}

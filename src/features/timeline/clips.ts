import { type Clip, displayName, editAtRest, type Field, type Scene, withoutTracks } from '../../../engine/index.ts';
import { allCameras } from '../../editor/cameras.ts';
import { setTime } from '../../editor/clock.ts';
import { edit, getScene } from '../../editor/document.ts';
import { sceneGraph } from '../../editor/graph.ts';
import { getSelection, idsOf, type Selected } from '../../editor/selection.ts';
import { carriedBy, selectedRoots } from '../../editor/transform.ts';
import { setView } from '../../editor/view.ts';

/** Makes these the active clips of one model, from their start. With none left active, the scene goes to its rest pose. */
export function chooseClips(model: string, chosen: readonly Clip[]): void {
  const { clips, time } = getScene().animation;
  const others = clips.filter((clip) => clip.active && clip.model !== model);
  const ids = [...others, ...chosen].map(({ id }) => id);
  if (ids.length === 0 || (chosen.length === 0 && time === null)) {
    setView({ playing: false });
    setTime(null);
  } else setTime(chosen.length > 0 ? 0 : time, ids);
}

/** Another clip of its model takes its place. */
export function deleteClip(clip: Clip): void {
  edit(`Delete the clip ${displayName(clip)}`, (scene) =>
    editAtRest(scene, (rest) => {
      const kept = rest.animation.clips.filter(({ id }) => id !== clip.id);
      const siblings = kept.filter(({ model }) => model === clip.model);
      const heir = siblings.some(({ active }) => active) ? undefined : siblings.at(0);
      const clips = kept.map((each) => (each === heir ? { ...each, active: true } : each));
      return { ...rest, animation: { ...rest.animation, clips } };
    }),
  );
}

/** Tests whether a field belongs to the selection, or to something below it. */
export function ownedBy(scene: Scene, items: readonly Selected[]): (field: Field) => boolean {
  const roots = selectedRoots(scene, items);
  const family = sceneGraph(scene).withDescendants(roots);
  const entities = family.map((index) => scene.entities[index].id);
  const owners = {
    entity: new Set<string | null>(entities),
    light: new Set<string | null>([
      ...idsOf(items, 'light'),
      ...scene.lights.filter(carriedBy(scene, roots)).map(({ id }) => id),
    ]),
    camera: new Set([...entities, ...idsOf(items, 'camera').map((place) => allCameras(scene)[Number(place)]?.parent)]),
  };
  return ({ kind, target }) => owners[kind].has(target);
}

export function stopAnimatingSelection(): void {
  edit('Stop animating', (scene) => withoutTracks(scene, ownedBy(scene, getSelection())));
}

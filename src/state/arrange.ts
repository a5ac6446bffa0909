import { displayName, type Entity, type Light, type Scene } from '../../engine/index.ts';
import { allCameras, cameraName, withCameras } from './cameras.ts';
import { edit, getScene } from './document.ts';
import { changeById, claimId } from './edits.ts';
import { sceneGraph } from './graph.ts';
import { notify } from './notices.ts';
import { getSelection, idsOf, type Selected, select, selectAll } from './selection.ts';
import { localTransform, selectedLights, selectedRoots, worldMatrix } from './transform.ts';

/** Deletes the selection and everything below it. The active camera stays, because a scene always has one. */
export function deleteSelection(): void {
  const scene = getScene();
  const items = getSelection();
  const entities = new Set(sceneGraph(scene).withDescendants(selectedRoots(scene, items)));
  const lights = new Set(selectedLights(scene, items));
  const cameras = new Set(idsOf(items, 'camera').map(Number));
  if (cameras.delete(0))
    notify({ tone: 'info', title: 'The active camera stays', detail: 'Make another one active first.' });
  if (entities.size + lights.size + cameras.size === 0) return;
  select();
  edit('Delete', () => ({
    ...scene,
    entities: scene.entities.filter((_, index) => !entities.has(index)),
    lights: scene.lights.filter((light) => !lights.has(light)),
    cameras: scene.cameras.filter((_, index) => !cameras.has(index + 1)),
  }));
}

/** Copies the selection in place, with everything below it, and selects the copies. */
export function duplicateSelection(): void {
  const scene = getScene();
  const items = getSelection();
  if (items.length === 0) return;
  const roots = selectedRoots(scene, items);
  const entities = copyEntities(scene, roots);
  const lightIds = new Set(scene.lights.map(({ id }) => id));
  const lights = selectedLights(scene, items).map(
    (light): Light => ({ ...light, id: claimId(light.id, lightIds), name: copyName(displayName(light)) }),
  );
  const cameras = idsOf(items, 'camera')
    .map((id) => allCameras(scene)[Number(id)])
    .map((camera) => ({ ...camera, name: copyName(cameraName(camera)) }));

  edit('Duplicate', () => ({
    ...scene,
    entities: [...scene.entities, ...entities],
    lights: [...scene.lights, ...lights],
    cameras: [...scene.cameras, ...cameras],
  }));
  selectAll([
    ...cameras.map((_, index): Selected => ({ kind: 'camera', id: String(scene.cameras.length + 1 + index) })),
    ...lights.map(({ id }): Selected => ({ kind: 'light', id })),
    ...entities.slice(0, roots.length).map(({ id }): Selected => ({ kind: 'entity', id })),
  ]);
}

const copyName = (name: string): string => (name.endsWith(' copy') ? name : `${name} copy`);

/** The roots' copies come first. */
function copyEntities(scene: Scene, roots: readonly number[]): Entity[] {
  const taken = new Set(scene.entities.map(({ id }) => id));
  const newIds = new Map<string | null, string>();
  return sceneGraph(scene)
    .withDescendants(roots)
    .map((index, place) => {
      const entity = scene.entities[index];
      const id = claimId(entity.id, taken);
      newIds.set(entity.id, id);
      const name = place < roots.length ? copyName(displayName(entity)) : displayName(entity);
      return { ...entity, id, name, parent: newIds.get(entity.parent) ?? entity.parent };
    });
}

export function rename({ kind, id }: Selected, name: string): void {
  const named = <Item extends object>(item: Item): Item => ({ ...item, name });
  edit('Rename', (scene) => {
    if (kind === 'light') return { ...scene, lights: changeById(scene.lights, id, named) };
    if (kind === 'entity') return { ...scene, entities: changeById(scene.entities, id, named) };
    const cameras = allCameras(scene);
    return withCameras(scene, cameras.with(Number(id), named(cameras[Number(id)])));
  });
}

/** Moves lights to just before the one now at `place`. Scene order breaks ties in rank, and picks the first eight. */
export function reorderLights(ids: readonly string[], place: number): void {
  edit('Reorder lights', (scene) => {
    const stays = ({ id }: Light): boolean => !ids.includes(id);
    const lights = [
      ...scene.lights.slice(0, place).filter(stays),
      ...scene.lights.filter((light) => !stays(light)),
      ...scene.lights.slice(place).filter(stays),
    ];
    return lights.every((light, index) => light === scene.lights[index]) ? scene : { ...scene, lights };
  });
}

/** Moves the selected lights one place up or down the list. */
export function nudgeLights(by: -1 | 1): void {
  const ids = idsOf(getSelection(), 'light');
  const places = getScene().lights.flatMap(({ id }, index) => (ids.includes(id) ? [index] : []));
  if (places.length > 0) reorderLights(ids, by < 0 ? Math.max(places[0] - 1, 0) : places[places.length - 1] + 2);
}

/** The ids that cannot become the selection's parent: its own, and those below it. */
export function ownFamily(scene: Scene, items: readonly Selected[]): Set<string> {
  const family = sceneGraph(scene).withDescendants(selectedRoots(scene, items));
  return new Set(family.map((index) => scene.entities[index].id));
}

/** Gives entities another parent, or none, and keeps them where they are in the world. */
export function reparent(items: readonly Selected[], parent: string | null): void {
  edit('Change parent', (scene) => {
    const moved = selectedRoots(scene, items).filter((index) => scene.entities[index].parent !== parent);
    if (moved.length === 0 || (parent !== null && ownFamily(scene, items).has(parent))) return scene;
    const parentFromWorld = worldMatrix(scene, parent === null ? -1 : sceneGraph(scene).indexOf(parent)).invert();
    const entities = scene.entities.slice();
    for (const index of moved) {
      const local = localTransform(worldMatrix(scene, index).premultiply(parentFromWorld));
      entities[index] = { ...entities[index], ...local, parent };
    }
    return { ...scene, entities };
  });
}

export function selectEverything(): void {
  const { lights, entities } = getScene();
  selectAll([
    ...lights.map(({ id }): Selected => ({ kind: 'light', id })),
    ...entities.filter(({ parent }) => parent === null).map(({ id }): Selected => ({ kind: 'entity', id })),
  ]);
}

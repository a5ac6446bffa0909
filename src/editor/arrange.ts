import {
  attachCamera,
  attachLight,
  type Camera,
  displayName,
  type Entity,
  type Light,
  poseCamera,
  poseScene,
  type Rename,
  type Scene,
  withCopiedTracks,
  withoutPose,
  withPose,
  withRenamedJoints,
} from '../../engine/index.ts';
import { describeNeededJoint } from './animated.ts';
import { allCameras, cameraName, withCameras } from './cameras.ts';
import { edit, editByTyping, getScene } from './document.ts';
import { changeById, claimId, nameClaimer } from './edits.ts';
import { indicesWhere, sceneGraph } from './graph.ts';
import { notify } from './notices.ts';
import { getSelection, idsOf, type Selected, select, selectAll } from './selection.ts';
import { carriedBy, localTransform, selectedLights, selectedRoots, worldMatrix } from './transform.ts';

/** Deletes the selection and everything below it. The active camera stays, because a scene always has one. */
export function deleteSelection(): void {
  const scene = getScene();
  const items = getSelection();
  const roots = selectedRoots(scene, items);
  const entities = new Set(sceneGraph(scene).withDescendants(roots));
  const lights = new Set(selectedLights(scene, items));
  const cameras = new Set(idsOf(items, 'camera').map(Number));
  if (cameras.delete(0))
    notify({ tone: 'info', title: 'The active camera stays', detail: 'Make another one active first.' });
  if (entities.size + lights.size + cameras.size === 0) return;
  const needed = describeNeededJoint(scene, entities);
  if (needed) {
    notify({
      id: 'refused-edit',
      tone: 'info',
      title: needed,
      detail: 'Delete the two together. Nothing was changed.',
    });
    return;
  }
  const isCarried = carriedBy(scene, roots);
  const remaining = {
    ...scene,
    entities: scene.entities.filter((_, index) => !entities.has(index)),
    lights: scene.lights.filter((light) => !lights.has(light) && !isCarried(light)),
    camera: isCarried(scene.camera) ? poseScene(scene).camera : scene.camera,
    cameras: scene.cameras.filter((camera, index) => !cameras.has(index + 1) && !isCarried(camera)),
  };
  select();
  edit('Delete', () => remaining);
}

/** Copies the selection in place, with everything below it and with its motion, and selects the copies. */
export function duplicateSelection(): void {
  const scene = withoutPose(getScene());
  const items = getSelection();
  if (items.length === 0) return;
  const roots = selectedRoots(scene, items);
  const { entities, newIds } = copyEntities(scene, roots);
  const lightIds = new Set(scene.lights.map(({ id }) => id));
  const lightCopyName = copyNamer(scene.lights.map(displayName));
  const cameraCopyName = copyNamer(allCameras(scene).map(cameraName));
  const [chosenLights, chosenCameras] = [new Set(idsOf(items, 'light')), new Set(idsOf(items, 'camera'))];
  const originals = scene.lights.filter(({ id, parent }) => chosenLights.has(id) || newIds.has(parent));
  const lights = originals.map(
    (light): Light => ({ ...light, id: claimId(light.id, lightIds), name: lightCopyName(displayName(light)) }),
  );
  const cameras = allCameras(scene)
    .filter(({ parent }, place) => chosenCameras.has(String(place)) || newIds.has(parent))
    .map((camera) => ({ ...camera, name: cameraCopyName(cameraName(camera)) }));
  const underCopy = <Item extends Light | Camera>(item: Item): Item => ({
    ...item,
    parent: newIds.get(item.parent) ?? item.parent,
  });

  const newLightIds = new Map(originals.map(({ id }, index) => [id, lights[index].id]));
  const copyOf: Rename = (id, kind) => (kind === 'light' ? newLightIds : newIds).get(id) ?? id;

  const copied = {
    ...scene,
    entities: scene.entities.concat(entities.map((entity) => withRenamedJoints(entity, copyOf))),
    lights: [...scene.lights, ...lights.map(underCopy)],
    cameras: [...scene.cameras, ...cameras.map(underCopy)],
  };
  edit('Duplicate', () => withPose(withCopiedTracks(copied, copyOf)));
  const firstPlace = scene.cameras.length + 1;
  selectAll([
    ...cameras.flatMap(({ parent }, i): Selected[] =>
      newIds.has(parent) ? [] : [{ kind: 'camera', id: String(firstPlace + i) }],
    ),
    ...lights.filter(({ parent }) => !newIds.has(parent)).map(({ id }): Selected => ({ kind: 'light', id })),
    ...entities.slice(0, roots.length).map(({ id }): Selected => ({ kind: 'entity', id })),
  ]);
}

/** "Lamp" gives "Lamp copy", and then either of them gives "Lamp copy 2". */
function copyNamer(names: string[]): (name: string) => string {
  const claim = nameClaimer(names);
  return (name) => claim(`${name.replace(/ copy( \d+)?$/, '')} copy`);
}

/** Only a name with this word can be in a copy's way, and a level has few of them. */
const namedAsCopies = indicesWhere((entity) => displayName(entity).includes(' copy'));

/** The roots' copies come first. */
function copyEntities(
  scene: Scene,
  roots: readonly number[],
): { entities: Entity[]; newIds: Map<string | null, string> } {
  const graph = sceneGraph(scene);
  const claimed = new Set<string>();
  const taken = {
    has: (id: string) => claimed.has(id) || graph.indexOf(id) >= 0,
    add: (id: string) => claimed.add(id),
  };
  const copyName = copyNamer(namedAsCopies(scene).map((index) => displayName(scene.entities[index])));
  const newIds = new Map<string | null, string>();
  const entities = graph.withDescendants(roots).map((index, place) => {
    const entity = scene.entities[index];
    const id = claimId(entity.id, taken);
    newIds.set(entity.id, id);
    const name = place < roots.length ? copyName(displayName(entity)) : displayName(entity);
    return { ...entity, id, name, parent: newIds.get(entity.parent) ?? entity.parent };
  });
  return { entities, newIds };
}

/** Takes the name as it is typed, so it needs `endTyping` or `cancelTyping` after it. */
export function rename({ kind, id }: Selected, name: string): void {
  const named = <Item extends object>(item: Item): Item => ({ ...item, name });
  editByTyping('Rename', (scene) => {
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

/**
 * Gives the items another parent, or none, and keeps their place and shape in the world. If an entity cannot keep its
 * shape, it says why, changes nothing and returns false.
 */
export function reparent(items: readonly Selected[], parent: string | null): boolean {
  const scene = getScene();
  if (parent !== null && ownFamily(scene, items).has(parent)) return false;
  const parentIndex = parent === null ? -1 : sceneGraph(scene).indexOf(parent);
  const worldFromParent = worldMatrix(scene, parentIndex);
  const entities = scene.entities.slice();
  for (const id of idsOf(items, 'entity')) {
    const index = sceneGraph(scene).indexOf(id);
    const entity = entities[index];
    if (!entity || entity.parent === parent) continue;
    const world = worldMatrix(scene, index);
    const local = localTransform(world, worldFromParent);
    if (!local) {
      const isSheared = !localTransform(world, worldMatrix(scene, -1));
      explainShear(entity, isSheared ? undefined : entities[parentIndex]);
      return false;
    }
    entities[index] = { ...entity, ...local, parent };
  }
  const posed = poseScene(scene);
  const [lightIds, cameraIds] = [new Set(idsOf(items, 'light')), new Set(idsOf(items, 'camera'))];
  const lights = scene.lights.map((light, i) =>
    lightIds.has(light.id) && light.parent !== parent ? attachLight(scene, posed.lights[i], parent) : light,
  );
  const cameras = allCameras(scene).map((camera, place) =>
    cameraIds.has(String(place)) && camera.parent !== parent
      ? attachCamera(scene, poseCamera(scene, camera), parent)
      : camera,
  );
  edit('Change parent', () => withCameras({ ...scene, entities, lights }, cameras));
  return true;
}

/** `newParent` is given if its scale is at fault. Otherwise the present parent's is. */
function explainShear(entity: Entity, newParent: Entity | undefined): void {
  const name = displayName(entity);
  const why = newParent
    ? `${displayName(newParent)} is scaled unevenly, and ${name} is turned against its axes, so it would be skewed. Put both in a group instead.`
    : `${name} is skewed by the uneven scale above it, and cannot keep that shape elsewhere. Even out that scale, or reset its rotation, first.`;
  notify({
    id: 'refused-edit',
    tone: 'warning',
    title: `${name} would lose its shape`,
    detail: `${why} Nothing was changed.`,
  });
}

export function selectEverything(): void {
  const { lights, entities } = getScene();
  selectAll([
    ...lights.map(({ id }): Selected => ({ kind: 'light', id })),
    ...entities.filter(({ parent }) => parent === null).map(({ id }): Selected => ({ kind: 'entity', id })),
  ]);
}

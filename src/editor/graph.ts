import { shallow } from 'zustand/shallow';
import { type Entity, type Scene, SceneGraph } from '../../engine/index.ts';
import { getScene } from './document.ts';

const graph = new SceneGraph();

/** The editor's one graph, brought up to date. It changes in place, so call this again after an edit. */
export function sceneGraph(scene: Scene = getScene()): SceneGraph {
  graph.update(scene);
  return graph;
}

/** Finds an entity without searching the list. */
export function findEntity(scene: Scene, id: string): Entity | undefined {
  return scene.entities[sceneGraph(scene).indexOf(id)];
}

let compared: { before: Entity[]; after: Entity[]; places: number[] } | undefined;

/** Where `after` holds another object than `before`. Every selector asks about the same two, so they share a scan. */
function replacedPlaces(before: Entity[], after: Entity[]): number[] {
  if (compared?.before !== before || compared.after !== after) {
    const places: number[] = [];
    const common = Math.min(before.length, after.length);
    // For `!==`, V8 would read each entity to check its type.
    for (let i = 0; i < common; i++) if (!Object.is(before[i], after[i])) places.push(i);
    for (let i = common; i < after.length; i++) places.push(i);
    compared = { before, after, places };
  }
  return compared.places;
}

/**
 * Makes a selector that returns the same list until an entity changes in one of `fields`.
 * What is derived from those fields alone then costs nothing while something is dragged.
 */
export function entitiesBy(...fields: (keyof Entity)[]): (scene: Scene) => Entity[] {
  let seen: Entity[] = [];
  let kept = seen;
  const differs = (a: Entity, b: Entity): boolean => fields.some((field) => a[field] !== b[field]);
  return ({ entities }) => {
    if (entities === seen) return kept;
    const resized = entities.length !== seen.length;
    if (resized || replacedPlaces(seen, entities).some((i) => differs(entities[i], seen[i]))) kept = entities;
    seen = entities;
    return kept;
  };
}

/**
 * Makes a selector for the indices of the entities that pass `test`. It tests only those that are new at their index,
 * and returns the same list while the answer is the same.
 */
export function indicesWhere(test: (entity: Entity) => boolean): (scene: Scene) => readonly number[] {
  let seen: Entity[] = [];
  let kept: number[] = [];
  return ({ entities }) => {
    if (entities === seen) return kept;
    const untouched = kept.filter((index) => entities[index] === seen[index]);
    const passed = replacedPlaces(seen, entities).filter((index) => test(entities[index]));
    const found = untouched.concat(passed).sort((a, b) => a - b);
    seen = entities;
    if (!shallow(found, kept)) kept = found;
    return kept;
  };
}

export const emitterIndices = indicesWhere(({ particles }) => particles !== null);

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

/** Where two lists of one length hold different objects. Every selector asks about the same two, so they share a scan. */
function replacedPlaces(before: Entity[], after: Entity[]): number[] {
  if (compared?.before !== before || compared.after !== after) {
    compared = { before, after, places: [] };
    for (let i = 0; i < after.length; i++) if (before[i] !== after[i]) compared.places.push(i);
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

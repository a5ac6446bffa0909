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
    let same = entities.length === seen.length;
    for (let i = 0; same && i < entities.length; i++) same = entities[i] === seen[i] || !differs(entities[i], seen[i]);
    if (!same) kept = entities;
    seen = entities;
    return kept;
  };
}

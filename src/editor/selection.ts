import type { Scene } from '../../engine/index.ts';
import { useDocument } from './document.ts';
import { findEntity } from './graph.ts';
import { createSceneStore } from './sceneStore.ts';

/** Cameras have no ids: theirs is the place in `allCameras`, as text. */
export interface Selected {
  kind: 'entity' | 'light' | 'camera';
  id: string;
}

/** The last item is the one that the inspector shows. With none, it shows the scene's settings. */
export const useSelection = createSceneStore<{ items: Selected[] }>({ items: [] });

export const getSelection = (): Selected[] => useSelection.getState().items;
export const select = (...items: Selected[]): void => selectAll(items);
export const selectAll = (items: Selected[]): void => useSelection.setState({ items });
export const isSame = (a: Selected, b: Selected): boolean => a.kind === b.kind && a.id === b.id;

export function toggleSelected(item: Selected): void {
  const items = getSelection();
  const others = items.filter((other) => !isSame(other, item));
  selectAll(others.length < items.length ? others : [...items, item]);
}

export function idsOf(items: readonly Selected[], kind: Selected['kind']): string[] {
  return items.filter((item) => item.kind === kind).map(({ id }) => id);
}

function exists(scene: Scene, { kind, id }: Selected): boolean {
  if (kind === 'camera') return Number(id) <= scene.cameras.length;
  return kind === 'light' ? scene.lights.some((light) => light.id === id) : !!findEntity(scene, id);
}

useDocument.subscribe(({ scene, gesture }) => {
  if (gesture) return;
  const kept = getSelection().filter((item) => exists(scene, item));
  if (kept.length < getSelection().length) selectAll(kept);
});

import type { StoreApi, UseBoundStore } from 'zustand';
import type { Scene } from '../../engine/index.ts';
import { useDocument } from './document.ts';
import { create } from './store.ts';

type Listener = (leftId: string, openedId: string) => void;

const listeners: Listener[] = [];

/**
 * Calls `listener` whenever another scene becomes the open one, by opening, undo or redo.
 * Use it to stop work in progress. State belongs in `createSceneStore`.
 */
export function onSceneSwitch(listener: Listener): void {
  listeners.push(listener);
}

useDocument.subscribe(({ documentId }, before) => {
  if (documentId === before.documentId) return;
  for (const listener of listeners) listener(before.documentId, documentId);
});

/** Calls `listener` whenever the open scene changes without another taking its place. */
export function onSceneEdit(listener: (scene: Scene, before: Scene) => void): void {
  useDocument.subscribe((now, before) => {
    if (now.documentId === before.documentId && now.scene !== before.scene) listener(now.scene, before.scene);
  });
}

export interface SceneStoreOptions<State> {
  /** Fields that belong to the editor, such as a tool's settings. A change of scene leaves them alone. */
  keep?: (keyof State)[];
  /** Fields that are saved for each scene, and come back when undo or redo returns to it. Keep them small. */
  remember?: (keyof State)[];
}

/**
 * Makes a zustand store that returns to `initial` when another scene becomes the open one.
 * The reset is done by the time `openScene` returns, so set the new scene's state after that call.
 */
export function createSceneStore<State extends object>(
  initial: State,
  { keep = [], remember = [] }: SceneStoreOptions<State> = {},
): UseBoundStore<StoreApi<State>> {
  const store = create<State>(() => initial);
  const remembered = new Map<string, Partial<State>>();
  const pick = (fields: (keyof State)[]): Partial<State> =>
    Object.fromEntries(fields.map((field) => [field, store.getState()[field]])) as Partial<State>;
  onSceneSwitch((leftId, openedId) => {
    remembered.set(leftId, pick(remember));
    store.setState({ ...initial, ...pick(keep), ...remembered.get(openedId) }, true);
  });
  return store;
}

/** A React `key` that drops a component's own state when another scene becomes the open one. */
export const useSceneKey = (): string => useDocument(({ documentId }) => documentId);

/** Binds a callback to the scene that is open now. Called while another is open, it does nothing. */
export function forOpenScene<Args extends unknown[]>(callback: (...args: Args) => void): (...args: Args) => void {
  const { documentId } = useDocument.getState();
  return (...args) => {
    if (useDocument.getState().documentId === documentId) callback(...args);
  };
}

import { shallow } from 'zustand/shallow';
import {
  adoptEdit,
  applyPatch,
  type Camera,
  countInconsistencies,
  createScene,
  diffScenes,
  type Scene,
} from '../../engine/index.ts';
import {
  type Direction,
  type History,
  type OpenDocument,
  rebased,
  recorded,
  stepBetween,
  travelled,
} from './history.ts';
import { notify } from './notices.ts';
import { create } from './store.ts';

/** What navigating changes: the roll only under a parent, and the height only if the camera is orthographic. */
export type Pose = Pick<Camera, 'position' | 'target'> & Partial<Pick<Camera, 'roll' | 'height'>>;

/** Returns a new scene that shares every untouched object. */
export type SceneChange = (scene: Scene) => Scene;

/** Who changed the scene: the user, a linked page, history (an undo, a redo or a cancelled edit), or the clock. */
export type Origin = 'user' | 'page' | 'undo' | 'clock';

interface Gesture {
  label: string;
  edited: boolean;
  /** The scene as it would be without the gesture. Its step is the difference, which is found once, at the end. */
  base: Scene;
}

export interface DocumentState extends OpenDocument, History {
  /** Of the latest change to `scene`. A subscriber gets its patch from `diffScenes`. */
  origin: Origin;
  /** While one is open, all the user's edits add up to one step. */
  gesture: Gesture | null;
  /** The last step is text that is still being typed, so the next keystroke joins it. */
  typing: boolean;
  /** A page has made a change during this history, so undoing a step might break what it built on. */
  editedByPage: boolean;
}

export const newDocumentId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

function freshState(scene: Scene, documentId: string): DocumentState {
  return { scene, documentId, origin: 'user', past: [], future: [], gesture: null, typing: false, editedByPage: false };
}

export const useDocument = create<DocumentState>(() => freshState(createScene(), newDocumentId()));

export const getScene = (): Scene => useDocument.getState().scene;

/** Renders again only when the selected part changes, so select as little as you need. */
export function useScene<Part>(select: (scene: Scene) => Part): Part {
  return useDocument(({ scene }) => select(scene));
}

/** The user's edit: one undo step, unless a gesture is open or no value changes. */
export function edit(label: string, change: SceneChange): void {
  const state = useDocument.getState();
  const { gesture } = state;
  const changed = change(state.scene);
  if (changed === state.scene) return;
  const scene = adoptEdit(state.scene, changed);
  if (gesture) {
    useDocument.setState({
      scene,
      origin: 'user',
      gesture: gesture.edited ? gesture : { ...gesture, label, edited: true },
    });
    return;
  }
  const step = stepBetween(label, state.scene, scene);
  if (step) useDocument.setState({ scene, origin: 'user', typing: false, ...recorded(state, step) });
}

/** A linked page's edit. It is no undo step, and the user's undo, redo and Escape all leave it in place. */
export function editFromPage(change: SceneChange): void {
  const state = useDocument.getState();
  const scene = change(state.scene);
  const patch = diffScenes(state.scene, scene);
  if (!patch) return;
  const history = rebased(state, patch);
  useDocument.setState({
    scene,
    origin: 'page',
    editedByPage: true,
    ...history,
    typing: state.typing && history.past.at(-1) === state.past.at(-1),
    gesture: state.gesture && { ...state.gesture, base: applyPatch(state.gesture.base, patch) },
  });
}

/** A keystroke. It reaches the scene at once, and adds up with the ones before it until `endTyping` or another step. */
export function editByTyping(label: string, change: SceneChange): void {
  const state = useDocument.getState();
  if (state.gesture) {
    edit(label, change);
    return;
  }
  const joins = state.typing && state.past.at(-1)?.label === label;
  const base = (joins && travelled(state, 'undo')) || state;
  const scene = change(state.scene);
  const step = stepBetween(label, base.scene, scene);
  const history = recorded({ past: base.past, future: state.future }, step);
  useDocument.setState({ scene, origin: 'user', typing: !!step, ...history });
}

export function endTyping(): void {
  if (useDocument.getState().typing) useDocument.setState({ typing: false });
}

/** Takes back the text typed since `endTyping`, and leaves nothing to redo. */
export function cancelTyping(): void {
  const state = useDocument.getState();
  const undone = state.typing && travelled(state, 'undo');
  if (undone) useDocument.setState({ scene: undone.scene, origin: 'undo', past: undone.past, typing: false });
}

/** Starts a drag or the like. Its step takes the label of its first edit. */
export function beginGesture(): void {
  endGesture();
  useDocument.setState({ gesture: { label: '', edited: false, base: getScene() }, typing: false });
}

/** False once Escape has cancelled a drag, though the button may still be down. */
export const isGestureOpen = (): boolean => useDocument.getState().gesture !== null;

export function endGesture(): void {
  const state = useDocument.getState();
  if (!state.gesture) return;
  const { label, edited, base } = state.gesture;
  useDocument.setState({ gesture: null, ...(edited && recorded(state, stepBetween(label, base, state.scene))) });
}

/** Ends the gesture and takes back its edits. */
export function cancelGesture(): void {
  const { gesture } = useDocument.getState();
  if (gesture) useDocument.setState({ gesture: null, ...(gesture.edited && { scene: gesture.base, origin: 'undo' }) });
}

/** Orbiting: saved with the scene, but no undo step. The pose is in the space of the camera's parent. */
export function moveCamera(pose: Pose): void {
  useDocument.setState(({ scene, gesture }) => ({
    scene: withPose(scene, pose),
    origin: 'user',
    gesture: gesture && { ...gesture, base: withPose(gesture.base, pose) },
  }));
}

/** Scrubbing or playing: saved with the scene, but no undo step. */
export function moveInTime(change: SceneChange): void {
  const { scene: before, gesture } = useDocument.getState();
  const scene = change(before);
  if (scene !== before)
    useDocument.setState({ scene, origin: 'clock', gesture: gesture && { ...gesture, base: change(gesture.base) } });
}

function withPose(scene: Scene, pose: Pose): Scene {
  const { position, target, roll = scene.camera.roll, height = scene.camera.height } = pose;
  const camera = { ...scene.camera, position, target, roll, height };
  return shallow(camera, scene.camera) ? scene : { ...scene, camera };
}

/** Opens another scene as an undo step, so the one that was open is never lost. */
export function openScene(scene: Scene, label: string, documentId = newDocumentId()): void {
  endGesture();
  const state = useDocument.getState();
  const step = { label, document: { scene: state.scene, documentId: state.documentId } };
  useDocument.setState({ scene, documentId, origin: 'user', typing: false, ...recorded(state, step) });
}

/** The first scene of a visit: there is nothing to go back to. */
export function startDocument(scene: Scene, documentId = newDocumentId()): void {
  useDocument.setState(freshState(scene, documentId));
}

export const undo = (): void => travel('undo');
export const redo = (): void => travel('redo');

function travel(direction: Direction): void {
  const state = useDocument.getState();
  const reached = !state.gesture && travelled(state, direction);
  if (!reached) return;
  const from = direction === 'undo' ? 'past' : 'future';
  const step = state[from][state[from].length - 1];
  const mayConflict = state.editedByPage && 'patch' in step;
  if (mayConflict && countInconsistencies(reached.scene) > countInconsistencies(state.scene)) {
    useDocument.setState({ [from]: reached[from], typing: false });
    notify({
      tone: 'info',
      title: `Could not ${direction} “${step.label}”`,
      detail: 'It conflicts with a change that the linked page has made since. The step was skipped.',
    });
  } else useDocument.setState({ ...reached, origin: 'undo', typing: false });
}

import { create } from 'zustand';
import { type Camera, createScene, type Scene } from '../../engine/index.ts';

export const HISTORY_STEPS = 200;

export type Pose = Pick<Camera, 'position' | 'target'>;

/** What undo or redo goes to. */
export interface Step {
  label: string;
  scene: Scene;
  documentId: string;
  /** The edit itself placed the camera, so undoing it does too. Any other undo leaves the camera where it is. */
  placesCamera: boolean;
}

export interface DocumentState {
  scene: Scene;
  /** Changes when another scene is opened, and changes back when that is undone. */
  documentId: string;
  past: Step[];
  future: Step[];
  /** While one is open, all edits add up to one step, which holds the scene from before them. */
  gesture: (Step & { edited: boolean }) | null;
}

const newDocumentId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export const useDocument = create<DocumentState>(() => ({
  scene: createScene(),
  documentId: newDocumentId(),
  past: [],
  future: [],
  gesture: null,
}));

export const getScene = (): Scene => useDocument.getState().scene;

/** Renders again only when the selected part changes, so select as little as you need. */
export function useScene<Part>(select: (scene: Scene) => Part): Part {
  return useDocument(({ scene }) => select(scene));
}

/** One undo step, unless a gesture is open. `change` returns a new scene that shares every untouched object. */
export function edit(label: string, change: (scene: Scene) => Scene): void {
  const { scene: before, documentId, gesture } = useDocument.getState();
  const scene = change(before);
  if (scene === before) return;
  const placesCamera = scene.camera.position !== before.camera.position || scene.camera.target !== before.camera.target;
  if (!gesture) useDocument.setState({ scene, ...recorded({ label, scene: before, documentId, placesCamera }) });
  else if (gesture.edited && !placesCamera) useDocument.setState({ scene });
  else useDocument.setState({ scene, gesture: { ...gesture, label, edited: true, placesCamera } });
}

/** Starts a drag or the like. Its step takes the label of its first edit. */
export function beginGesture(): void {
  endGesture();
  const { scene, documentId } = useDocument.getState();
  useDocument.setState({ gesture: { label: '', scene, documentId, placesCamera: false, edited: false } });
}

export function endGesture(): void {
  const { gesture } = useDocument.getState();
  if (gesture) useDocument.setState({ gesture: null, ...(gesture.edited ? recorded(gesture) : {}) });
}

/** Ends the gesture with the scene as it was before it. */
export function cancelGesture(): void {
  const { gesture } = useDocument.getState();
  if (gesture) useDocument.setState({ gesture: null, scene: restored(gesture) });
}

/** Orbiting: saved with the scene, but no undo step. */
export function moveCamera(pose: Pose): void {
  useDocument.setState(({ scene }) => ({ scene: withPose(scene, pose) }));
}

/** Opens another scene as an undo step, so the one that was open is never lost. */
export function openScene(scene: Scene, label: string, documentId = newDocumentId()): void {
  endGesture();
  const before = useDocument.getState();
  const step = { label, scene: before.scene, documentId: before.documentId, placesCamera: true };
  useDocument.setState({ scene, documentId, ...recorded(step) });
}

/** The first scene of a visit: there is nothing to go back to. */
export function startDocument(scene: Scene, documentId = newDocumentId()): void {
  useDocument.setState({ scene, documentId, past: [], future: [], gesture: null });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const state = useDocument.getState();
  const step = state[from].at(-1);
  if (!step || state.gesture) return;
  useDocument.setState({
    scene: restored(step),
    documentId: step.documentId,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { ...step, scene: state.scene, documentId: state.documentId }],
  });
}

function recorded(step: Step): Pick<DocumentState, 'past' | 'future'> {
  return { past: [...useDocument.getState().past, step].slice(-HISTORY_STEPS), future: [] };
}

function restored(step: Step): Scene {
  return step.placesCamera ? step.scene : withPose(step.scene, getScene().camera);
}

function withPose(scene: Scene, { position, target }: Pose): Scene {
  const { camera } = scene;
  if (camera.position === position && camera.target === target) return scene;
  return { ...scene, camera: { ...camera, position, target } };
}

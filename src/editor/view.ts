import { dequal } from 'dequal';
import {
  attachCamera,
  type Camera,
  type CutawayPlane,
  type DebugView,
  fromMetres,
  type PlanLimits,
  type Posed,
  poseCamera,
  type RenderOptions,
  type Vec3,
  type ViewAids,
} from '../../engine/index.ts';
import { getScene, moveCamera, type Pose, useDocument, useScene } from './document.ts';
import { createSceneStore } from './sceneStore.ts';

export type GizmoTool = 'move' | 'rotate' | 'scale';

/** What a drag and the letter keys do in the picture. */
export type Travel = 'orbit' | 'fly' | 'walk';

/** Hides what lies above `position` along an axis of the world, or below it if `reversed`. */
export interface Cutaway {
  axis: 0 | 1 | 2;
  position: number;
  reversed: boolean;
}

/** View settings. They are not saved in the scene file, and changing them is no undo step. */
export interface ViewState {
  /** A gizmo, or the id of a click tool. */
  tool: GizmoTool | (string & {});
  space: 'world' | 'local';
  snapping: boolean;
  /** `metres` is in the scene's unit. */
  snapSteps: { metres: number; degrees: number; scale: number };
  /** The limits to try in place of the adapter's own. */
  profile: Partial<PlanLimits>;
  /** Set while the scene's camera is frozen: the separate camera that the viewport looks from. */
  viewCamera: Camera | null;
  debugView: DebugView;
  viewLightId: string | undefined;
  lookThrough: RenderOptions['lookThrough'];
  /** Seconds of particle simulation, which advance while `playing`. */
  time: number;
  playing: boolean;
  /** While set, only `stepFrame` draws a frame. */
  paused: boolean;
  stepsAsked: number;
  holdRetirementFrames: number;
  /** The camera is being dragged or zoomed. */
  navigating: boolean;
  travel: Travel;
  /** Multiplies the speed that suits the scene. */
  pace: number;
  headlight: boolean;
  wireframe: boolean;
  cutaway: Cutaway | null;
  /** A linked page is moving things. */
  following: boolean;
  showHelpers: boolean;
  showStats: boolean;
}

const INITIAL: ViewState = {
  tool: 'move',
  space: 'world',
  snapping: false,
  snapSteps: { metres: 0.25, degrees: 15, scale: 0.25 },
  profile: {},
  viewCamera: null,
  debugView: 'lit',
  viewLightId: undefined,
  lookThrough: undefined,
  time: 0,
  playing: false,
  paused: false,
  stepsAsked: 0,
  holdRetirementFrames: 0,
  navigating: false,
  following: false,
  travel: 'orbit',
  pace: 1,
  headlight: false,
  wireframe: false,
  cutaway: null,
  showHelpers: true,
  showStats: true,
};

export const useView = createSceneStore(INITIAL, {
  keep: [
    'tool',
    'space',
    'snapping',
    'snapSteps',
    'playing',
    'stepsAsked',
    'holdRetirementFrames',
    'navigating',
    'showHelpers',
    'showStats',
  ],
  remember: ['profile', 'debugView'],
});

export const setView = (changes: Partial<ViewState>): void => useView.setState(changes);

/** Whether frames are drawn continuously: during a drag, or while particles play. */
export function isMoving(): boolean {
  const { navigating, following, playing, paused } = useView.getState();
  return !paused && (navigating || following || playing || !!useDocument.getState().gesture?.edited);
}

/** Stops playback, and holds a linked page's frame, for work that needs a frame to last. */
export const stopMotion = (): void => setView({ playing: false, following: false });

export function stepFrame(): void {
  useView.setState(({ stepsAsked }) => ({ paused: true, stepsAsked: stepsAsked + 1 }));
}

/** While frozen, the scene's camera still drives the ranking and the cascades, and the viewport moves a copy of it. */
export function freezeCamera(frozen: boolean): void {
  const camera = poseCamera(getScene(), getScene().camera);
  // The copy sees further, so that the whole of the frozen frustum can be looked at from outside.
  setView({ viewCamera: frozen ? { ...camera, far: camera.far * 4 } : null });
}

/** The camera that the viewport looks from, in world space. */
export function getViewCamera(): Posed<Camera> {
  const scene = getScene();
  return poseCamera(scene, useView.getState().viewCamera ?? scene.camera);
}

export function useViewCamera(): Posed<Camera> {
  const viewCamera = useView((view) => view.viewCamera);
  return useScene((scene) => poseCamera(scene, viewCamera ?? scene.camera));
}

/** The pose is in world space. */
export function moveViewCamera(pose: Pose): void {
  if (useView.getState().viewCamera) setView({ viewCamera: { ...getViewCamera(), ...pose } });
  else moveSceneCamera(pose);
}

/** Moves the active camera to a pose in world space. It keeps its parent. */
export function moveSceneCamera(pose: Pose): void {
  const scene = getScene();
  const { parent } = scene.camera;
  const moved = attachCamera(scene, { ...poseCamera(scene, scene.camera), ...pose }, parent);
  if (moved.parent === parent) moveCamera(moved);
}

export function toggleView(
  flag: 'snapping' | 'playing' | 'showHelpers' | 'showStats' | 'headlight' | 'wireframe',
): void {
  useView.setState((view) => ({ [flag]: !view[flag] }));
}

export function toggleSpace(): void {
  useView.setState(({ space }) => ({ space: space === 'world' ? 'local' : 'world' }));
}

export function cutawayPlane(cutaway: Cutaway | null): CutawayPlane | undefined {
  if (!cutaway) return undefined;
  const sign = cutaway.reversed ? -1 : 1;
  return { normal: [0, 0, 0].with(cutaway.axis, sign) as Vec3, offset: sign * cutaway.position };
}

let lastAids: ViewAids = {};

/** The same object for as long as the aids are the same. */
export function viewAids({ headlight, wireframe, cutaway }: ViewState): ViewAids {
  const aids = { headlight, wireframe, cutaway: cutawayPlane(cutaway) };
  if (!dequal(aids, lastAids)) lastAids = aids;
  return lastAids;
}

useDocument.subscribe(({ scene: { settings } }, before) => {
  if (settings.metresPerUnit === before.scene.settings.metresPerUnit) return;
  const exact = fromMetres(INITIAL.snapSteps.metres, settings);
  // Levels in inches and in a game's own units are built on grids of powers of two.
  const metres = Number.isInteger(Math.log10(settings.metresPerUnit)) ? exact : 2 ** Math.round(Math.log2(exact));
  useView.setState(({ snapSteps }) => ({ snapSteps: { ...snapSteps, metres } }));
});

import { MathUtils, Ray, Vector3 } from 'three';
import { fromMetres } from '../../engine/index.ts';
import { MAX_VIEW_SIZE } from './cameras.ts';
import { levelBounds } from './cutaway.ts';
import { getScene, type Pose, useDocument } from './document.ts';
import { findFooting } from './footing.ts';
import { notify } from './notices.ts';
import { type Hit, pickVisible } from './picking.ts';
import { tidy } from './transform.ts';
import { getViewCamera, moveViewCamera, setView, type Travel, useView } from './view.ts';
import { eyeHeight, storeysAt, storeysBelow } from './walking.ts';

/** In metres a second. */
const WALKING_SPEED = 2;
const FASTEST_FLIGHT = 12;
/** In metres: how far from a surface going there stops, and how far ahead a walker's pivot is. */
const VIEWING_DISTANCE = 3;
/** The wheel and the keys have no end, so the camera counts as moving until it has been still this long. */
const REST_MS = 250;
const GLIDE_MS = 350;

/** The range of the view's `pace`. */
export const PACES = { min: 1 / 16, max: 16 };

const metres = (length: number): number => fromMetres(length, getScene().settings);

export function levelSize(): number {
  const { min, max } = levelBounds();
  return new Vector3(...max).distanceTo(new Vector3(...min));
}

/** Units a second. A flight crosses a small level in four seconds, and even one with the wrong unit in a few minutes. */
export function travelSpeed(travel: Travel, pace: number): number {
  if (travel === 'walk') return metres(WALKING_SPEED) * pace;
  const size = levelSize();
  return MathUtils.clamp(metres(FASTEST_FLIGHT), size / 200, size / 4) * pace;
}

let rest: ReturnType<typeof setTimeout> | undefined;
let held = false;

/** While a button holds the camera, it counts as moving even if it is still. */
export function holdCamera(holding: boolean): void {
  held = holding;
  restSoon();
}

function restSoon(): void {
  clearTimeout(rest);
  rest = setTimeout(() => held || setView({ navigating: false }), REST_MS);
}

/** One step of a move that may go on, so frames are drawn as drafts. */
export function steerCamera(pose: Pose): void {
  moveViewCamera(pose);
  if (!useView.getState().navigating) setView({ navigating: true });
  restSoon();
}

/** The eye, and the vector from it to the target. */
export function currentSight(): { eye: Vector3; sight: Vector3 } {
  const { position, target } = getViewCamera();
  const eye = new Vector3(...position);
  return { eye, sight: new Vector3(...target).sub(eye) };
}

export const poseOf = (eye: Vector3, sight: Vector3): Pose => ({
  position: eye.clone().clampScalar(-MAX_VIEW_SIZE, MAX_VIEW_SIZE).toArray(),
  target: eye.clone().clampScalar(-MAX_VIEW_SIZE, MAX_VIEW_SIZE).add(sight).toArray(),
});

/** Moves the camera to a pose over a moment. Any other move of the camera, or another scene, ends the glide. */
export function glideTo(goal: Pose): void {
  const from = getViewCamera();
  const { documentId } = useDocument.getState();
  const started = performance.now() - (matchMedia('(prefers-reduced-motion)').matches ? GLIDE_MS : 0);
  let placed = String([from.position, from.target]);
  const advance = (): void => {
    const now = getViewCamera();
    if (String([now.position, now.target]) !== placed || useDocument.getState().documentId !== documentId) return;
    const share = MathUtils.smoothstep(performance.now() - started, 0, GLIDE_MS);
    const [position, target] = (['position', 'target'] as const).map((key) =>
      tidy(new Vector3(...from[key]).lerp(new Vector3(...goal[key]), share)),
    );
    steerCamera({ position, target });
    placed = String([getViewCamera().position, getViewCamera().target]);
    if (share < 1) requestAnimationFrame(advance);
  };
  advance();
}

/** Standing at `eye`, and looking level. */
function standingAt(eye: Vector3, heading = currentSight().sight.setY(0)): Pose {
  return poseOf(eye, (heading.lengthSq() > 0 ? heading : new Vector3(0, 0, -1)).setLength(metres(VIEWING_DISTANCE)));
}

/** Goes to a surface: a walker stands there, and any other camera stops in front of it and turns about it. */
export function goTo(hit: Hit): void {
  const { eye, sight } = currentSight();
  const camera = getViewCamera();
  if (useView.getState().travel === 'walk') {
    const [storey] = storeysAt(getScene(), hit);
    if (storey) glideTo(standingAt(storey.eye));
  } else if (camera.projection === 'orthographic') glideTo(poseOf(hit.point.clone().sub(sight), sight));
  else {
    const line = hit.point.clone().sub(eye);
    const nearest = Math.max(metres(VIEWING_DISTANCE), levelSize() / 200);
    line.setLength(Math.max(Math.min(line.length() / 2, nearest), 4 * camera.near));
    glideTo(poseOf(hit.point.clone().sub(line), line));
  }
}

/** Takes a walker to the floor above or below. */
export function changeStorey(direction: 1 | -1): void {
  const scene = getScene();
  const { eye, sight } = currentSight();
  const all = storeysBelow(scene, eye.clone().setY(levelBounds().max[1] + eyeHeight(scene)));
  const beyond = all.filter((storey) => (storey.eye.y - eye.y) * direction > eyeHeight(scene) / 2);
  const next = direction > 0 ? beyond.at(-1) : beyond.at(0);
  if (next) steerCamera(poseOf(next.eye, sight));
  else notify({ id: 'travel', tone: 'info', title: `There is no floor ${direction > 0 ? 'above' : 'below'} this one` });
}

/** Starts to fly or walk, or goes back to orbiting if that is already the way. */
export function switchTravel(travel: Exclude<Travel, 'orbit'>): void {
  const refuse = (detail: string): void =>
    notify({ id: 'travel', tone: 'info', title: `You cannot ${travel} here`, detail });
  if (useView.getState().travel === travel) setView({ travel: 'orbit' });
  else if (getViewCamera().projection === 'orthographic')
    refuse('The camera is orthographic. Give it a perspective projection.');
  else if (travel === 'fly') setView({ travel, lookThrough: undefined });
  else {
    const footing = findFooting(currentSight());
    if (footing) {
      setView({ travel, lookThrough: undefined });
      glideTo(standingAt(footing.eye, footing.heading));
    } else refuse('No floor has room to stand on. Check the unit under Scale in the scene’s inspector, or fly.');
  }
}

/** Moves the pivot to the depth of the surface in the middle of the picture, which leaves the picture as it is. */
export function pivotOnSurface(): void {
  const { eye, sight } = currentSight();
  const hit = pickVisible(new Ray(eye, sight.clone().normalize()));
  if (hit && hit.distance > getViewCamera().near) moveViewCamera(poseOf(eye, sight.setLength(hit.distance)));
}

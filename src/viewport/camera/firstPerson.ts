import { MathUtils, Spherical, Vector3 } from 'three';
import { getScene, isGestureOpen } from '../../editor/document.ts';
import {
  changeStorey,
  currentSight,
  holdCamera,
  PACES,
  pivotOnSurface,
  poseOf,
  steerCamera,
  travelSpeed,
} from '../../editor/travel.ts';
import { getViewCamera, setView, useView } from '../../editor/view.ts';
import { walk } from '../../editor/walking.ts';
import { takesKeys } from '../../ui/index.ts';

/** By physical key, so that they lie alike on every layout: right, up, forward, and a turn to the left. */
const KEYS: Record<string, number[]> = {
  KeyW: [0, 0, 1, 0],
  KeyS: [0, 0, -1, 0],
  KeyA: [-1, 0, 0, 0],
  KeyD: [1, 0, 0, 0],
  KeyE: [0, 1, 0, 0],
  KeyQ: [0, -1, 0, 0],
  ArrowUp: [0, 0, 1, 0],
  ArrowDown: [0, 0, -1, 0],
  ArrowLeft: [0, 0, 0, 1],
  ArrowRight: [0, 0, 0, -1],
};
const SPRINT = 3;
const RADIANS_PER_PIXEL = 0.004;
const RADIANS_PER_SECOND = 1.6;
/** A stalled page moves the camera no further than this much time would. */
const LONGEST_STEP_MS = 500;

/** Flying and walking: the keys that move the camera, and the drags that turn it where it stands. */
export class FirstPerson {
  private readonly element: HTMLElement;
  private readonly keys = new Set<string>();
  private sprinting = false;
  private movedAt = 0;
  private frame = 0;
  private press: { button: number; x: number; y: number; looks: boolean } | undefined;

  constructor(element: HTMLElement, signal: AbortSignal) {
    this.element = element;
    // Ahead of the shortcuts, which skip a key that has been taken.
    addEventListener('keydown', (event) => this.keyDown(event), { capture: true, signal });
    addEventListener('keyup', (event) => this.keyUp(event), { capture: true, signal });
    addEventListener('blur', () => this.stop(), { signal });
    element.addEventListener('pointerdown', (event) => this.pointerDown(event), { signal });
    element.addEventListener('pointermove', (event) => this.pointerMove(event), { signal });
    for (const type of ['pointerup', 'pointercancel'])
      element.addEventListener(type, () => this.pointerUp(), { signal });
    const unsubscribe = useView.subscribe((now, before) => now.travel !== before.travel && this.stop());
    signal.addEventListener('abort', () => {
      unsubscribe();
      this.stop();
    });
  }

  /** A drag turns the camera where it stands, so the orbit controls must leave it alone. */
  get looking(): boolean {
    return this.press?.looks ?? false;
  }

  /** Takes the wheel if it is not to zoom: with a button held it sets the pace, and a walker steps forward or back. */
  wheel(notches: number): boolean {
    const { travel, pace } = useView.getState();
    if (this.looking || this.press?.button === 2)
      setView({ pace: MathUtils.clamp(pace * 2 ** (notches / 4), PACES.min, PACES.max) });
    else if (travel === 'walk') this.move(new Vector3(0, 0, notches * 0.25));
    else return false;
    return true;
  }

  private get usable(): boolean {
    return !useView.getState().lookThrough && getViewCamera().projection === 'perspective' && !isGestureOpen();
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, target } = event;
    const { travel } = useView.getState();
    this.advance(event.timeStamp);
    this.sprinting = event.shiftKey;
    if (!this.usable || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.press && (travel === 'orbit' || takesKeys(target as Element))) return;
    if (travel === 'orbit' && this.press?.button !== 2) return;
    // Elsewhere, the arrows move through lists and tabs.
    const taken = code in KEYS && (code.startsWith('Key') || target === this.element || target === document.body);
    if (!taken && !(code === 'Escape' && travel !== 'orbit')) return;
    event.preventDefault();
    event.stopPropagation();
    if (!taken) setView({ travel: 'orbit' });
    else if (travel === 'walk' && KEYS[code][1] !== 0) event.repeat || changeStorey(KEYS[code][1] > 0 ? 1 : -1);
    else {
      if (this.press) this.press.looks = true;
      this.keys.add(code);
      this.frame ||= requestAnimationFrame(() => this.tick());
    }
  }

  private keyUp(event: KeyboardEvent): void {
    this.advance(event.timeStamp);
    this.sprinting = event.shiftKey;
    if (this.keys.delete(event.code) && this.keys.size === 0) pivotOnSurface();
  }

  private tick(): void {
    this.advance(performance.now());
    this.frame = this.keys.size > 0 ? requestAnimationFrame(() => this.tick()) : 0;
  }

  /** Moves by the time since the last move. Key events call it too, so a tap between two frames still counts. */
  private advance(now: number): void {
    const seconds = MathUtils.clamp(now - this.movedAt, 0, LONGEST_STEP_MS) / 1000;
    this.movedAt = this.keys.size > 0 ? Math.max(now, this.movedAt) : now;
    if (this.keys.size === 0 || !this.usable) return;
    const [right, up, forward, left] = [0, 1, 2, 3].map((axis) =>
      [...this.keys].reduce((sum, code) => sum + KEYS[code][axis], 0),
    );
    if (left !== 0) this.turn(left * RADIANS_PER_SECOND * seconds, 0);
    this.move(new Vector3(right, up, forward).setLength(seconds * (this.sprinting ? SPRINT : 1)));
  }

  /** `seconds` of travel to the right, up and forward. */
  private move(seconds: Vector3): void {
    if (seconds.lengthSq() === 0) return;
    const { travel, pace } = useView.getState();
    const { eye, sight } = currentSight();
    const right = new Vector3(-sight.z, 0, sight.x).normalize();
    const forward = travel === 'walk' ? new Vector3(right.z, 0, -right.x) : sight.clone().normalize();
    const stride = new Vector3(0, seconds.y, 0)
      .addScaledVector(right, seconds.x)
      .addScaledVector(forward, seconds.z)
      .multiplyScalar(travelSpeed(travel, pace));
    steerCamera(poseOf(travel === 'walk' ? walk(getScene(), eye, stride) : eye.add(stride), sight));
  }

  private turn(left: number, down: number): void {
    const { eye, sight } = currentSight();
    const angles = new Spherical().setFromVector3(sight);
    angles.theta += left;
    angles.phi = MathUtils.clamp(angles.phi + down, 0.01, Math.PI - 0.01);
    steerCamera(poseOf(eye, sight.setFromSpherical(angles)));
  }

  /** Presses that move a gizmo or an icon never get here. */
  private pointerDown({ button, clientX: x, clientY: y, pointerId, isPrimary }: PointerEvent): void {
    if (!isPrimary || !this.usable) return;
    this.press = { button, x, y, looks: useView.getState().travel !== 'orbit' };
    this.element.setPointerCapture(pointerId);
    holdCamera(true);
  }

  private pointerMove({ clientX: x, clientY: y, isPrimary }: PointerEvent): void {
    const { press } = this;
    if (!press || !isPrimary) return;
    if (press.looks) this.turn((press.x - x) * RADIANS_PER_PIXEL, (y - press.y) * RADIANS_PER_PIXEL);
    Object.assign(press, { x, y });
  }

  private pointerUp(): void {
    if (this.looking && useView.getState().navigating) pivotOnSurface();
    if (useView.getState().travel === 'orbit') this.keys.clear();
    this.press = undefined;
    holdCamera(false);
  }

  private stop(): void {
    this.keys.clear();
    this.press = undefined;
    holdCamera(false);
  }
}

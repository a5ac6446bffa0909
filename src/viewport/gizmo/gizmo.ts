import { Group, MathUtils, Object3D, Vector2, Vector3 } from 'three';
import { TransformControls, type TransformControlsGizmo } from 'three/addons/controls/TransformControls.js';
import type { PicturePoint } from '../../editor/clickTool.ts';
import { edit, getScene, isGestureOpen } from '../../editor/document.ts';
import { getSelection } from '../../editor/selection.ts';
import { type Motion, type Pivot, selectionMover, selectionPivot } from '../../editor/transform.ts';
import { useView } from '../../editor/view.ts';
import type { Lens } from '../camera/lens.ts';
import type { Drag, Pointer } from './drag.ts';
import { stretchAt } from './scaleDrag.ts';

const MODES = new Map<string, { mode: TransformControls['mode']; label: string }>([
  ['move', { mode: 'translate', label: 'Move' }],
  ['rotate', { mode: 'rotate', label: 'Rotate' }],
  ['scale', { mode: 'scale', label: 'Scale' }],
]);

/** The picture height, in CSS pixels, at which the gizmo has three.js's own size. It is kept that large at any other. */
const NATURAL_HEIGHT = 500;

/** The controls read only these three fields, though their types ask for a whole event. */
const asEvent = ({ u, v }: PicturePoint, button: number): PointerEvent =>
  ({ x: u * 2 - 1, y: 1 - v * 2, button }) as PointerEvent;

/** The move, rotate and scale handles. They move a proxy object, whose motion is then applied to the selection. */
export class Gizmo {
  readonly object = new Group();
  private readonly standIn = new Object3D();
  private readonly controls: TransformControls;
  private readonly lens: Lens;
  private pictureHeight = NATURAL_HEIGHT;

  constructor(lens: Lens, onChange: () => void) {
    this.lens = lens;
    this.controls = new TransformControls(lens);
    this.controls.setColors('#ff6b6b', '#69db7c', '#5c9dff', '#ffe066');
    this.controls.addEventListener('change', onChange);
    this.keepHandlesOf(this.controls.mode);
    this.object.add(this.standIn, this.controls.getHelper());
  }

  /** Moves the handles to the selection. */
  follow(pictureHeight: number): void {
    const { controls, standIn } = this;
    this.pictureHeight = pictureHeight;
    if (controls.dragging && isGestureOpen()) return;
    // Escape has cancelled the drag, and the handles go back with the selection.
    if (controls.dragging) this.release();
    const { tool, space, lookThrough } = useView.getState();
    const mode = MODES.get(tool)?.mode;
    // Lights and cameras have no size to scale.
    const applies = mode && !lookThrough && (mode !== 'scale' || getSelection().some(({ kind }) => kind === 'entity'));
    const pivot = applies && selectionPivot(getScene(), getSelection());
    // A camera that was just added stands at the eye, where its handles could be grabbed but not seen.
    if (!pivot || pivot.position.clone().applyMatrix4(this.lens.matrixWorldInverse).z > -this.lens.near) {
      controls.detach();
      return;
    }
    standIn.position.copy(pivot.position);
    standIn.quaternion.copy(pivot.orientation);
    standIn.scale.setScalar(1);
    if (mode !== controls.mode) this.keepHandlesOf(mode);
    Object.assign(controls.attach(standIn), { mode, space, size: NATURAL_HEIGHT / pictureHeight });
  }

  /** three.js would work out the matrices of the other modes' hidden handles in every frame. */
  private keepHandlesOf(mode: TransformControls['mode']): void {
    const { children } = this.controls.getHelper();
    const handles = children.find((child) => 'isTransformControlsGizmo' in child) as TransformControlsGizmo;
    handles.clear().add(handles.gizmo[mode], handles.picker[mode], handles.helper[mode]);
  }

  /** Highlights the handle at a point, and says whether there is one. */
  hover(point: PicturePoint): boolean {
    this.object.updateMatrixWorld();
    this.controls.pointerHover(asEvent(point, -1));
    return this.controls.axis !== null;
  }

  /** Takes hold of the highlighted handle. */
  grab(point: PicturePoint): Drag {
    const { controls, standIn } = this;
    const { tool, snapSteps } = useView.getState();
    const pivot = { position: standIn.position.clone(), orientation: standIn.quaternion.clone() };
    const place = selectionMover(getScene(), getSelection(), pivot);
    const scaling = this.scaling(pivot, point);
    const motion = (pointer: Pointer): Motion => {
      if (controls.mode === 'translate') return { move: standIn.position.clone().sub(pivot.position) };
      if (controls.mode === 'scale') return { stretch: scaling(pointer) };
      return { turn: standIn.quaternion.clone().multiply(pivot.orientation.clone().invert()) };
    };
    // The camera may have the dragged entity as its parent. A copy keeps the drag from chasing its own effect.
    controls.camera = this.lens.clone();
    controls.pointerDown(asEvent(point, 0));
    return {
      move(pointer) {
        controls.translationSnap = pointer.snapping ? snapSteps.metres : null;
        controls.rotationSnap = pointer.snapping ? MathUtils.degToRad(snapSteps.degrees) : null;
        controls.pointerMove(asEvent(pointer, -1));
        edit(MODES.get(tool)?.label ?? tool, (scene) => place(scene, motion(pointer)));
      },
      end: () => this.release(),
    };
  }

  private release(): void {
    this.controls.pointerUp(null);
    this.controls.camera = this.lens;
  }

  /** The stretch that the highlighted scale handle gives as the pointer moves on from `point`. */
  private scaling({ position, orientation }: Pivot, point: PicturePoint): (pointer: Pointer) => Vector3 {
    const { lens, pictureHeight } = this;
    const aspect = lens.projectionMatrix.elements[5] / lens.projectionMatrix.elements[0];
    const axes = this.controls.axis ?? 'XYZ';
    const centre = position.clone().project(lens);
    const fromPivot = ({ x, y }: { x: number; y: number }): Vector2 =>
      new Vector2((x - centre.x) * aspect, y - centre.y).multiplyScalar(pictureHeight / 2);
    const pixelsOf = (at: PicturePoint): Vector2 => fromPivot(asEvent(at, -1));
    const grabbed = pixelsOf(point);
    const outward = grabbed.clone();
    if (axes.length === 1) {
      const along = new Vector3().setComponent('XYZ'.indexOf(axes), position.distanceTo(lens.position) / 100);
      outward.copy(fromPivot(along.applyQuaternion(orientation).add(position).project(lens)));
      if (outward.dot(grabbed) < 0) outward.negate();
    }
    const handle = { axes, grabbed, outward: outward.normalize() };
    return (pointer) =>
      stretchAt(handle, pixelsOf(pointer), pointer.snapping ? useView.getState().snapSteps.scale : null);
  }

  dispose(): void {
    this.controls.getHelper().dispose();
  }
}

import { cached } from '../../cache/cached.ts';
import { sameItems } from '../../cache/equality.ts';
import { type Frustum, clipFromWorld as projectionOf } from '../../math/frustum.ts';
import type { Mat4, Vec2, Vec3 } from '../../math/vectors.ts';
import { subtract } from '../../math/vectors.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { MAX_SOURCE_VIEWS, SHADOW_SLOTS, STRUCTS } from '../../shaders/layout/structs.ts';
import { packCutaway, type ViewAids } from '../aids.ts';
import { GrowingBuffer } from '../device/buffers.ts';
import { MAX_MIRRORS } from '../visibility/mirrors.ts';

/** Where each view's constants sit in their buffer. */
export const VIEW_INDEX = {
  main: 0,
  inspection: 1,
  mirror: (index: number): number => 2 + index,
  shadow: (source: number, viewIndex: number): number => 2 + MAX_MIRRORS + (source * MAX_SOURCE_VIEWS + viewIndex) * 2,
  /** For the casters that are flattened onto that view's near plane. */
  clamped: (source: number, viewIndex: number): number => VIEW_INDEX.shadow(source, viewIndex) + 1,
} as const;

/** The alignment that every device accepts for a dynamic offset. */
export const VIEW_STRIDE = 256;

export interface ViewSetup {
  frustum: Frustum;
  /** For positions relative to the origin. */
  clipFromWorld: Mat4;
  width: number;
  height: number;
  showsMirrors?: boolean;
  casterInset?: number;
  aids?: ViewAids;
  /** Where only a part of the view is drawn, that part's top left pixel. */
  corner?: Vec2;
}

/** The constants of every view that a frame draws from, picked by a dynamic offset. */
export class ViewBuffer {
  private readonly storage: GrowingBuffer;
  private readonly bindingOf = cached(viewBinding);
  /** By index, what each shadow view was last written from, and to which buffer. */
  private readonly shadowViews: unknown[][] = [];

  constructor(device: GPUDevice) {
    this.storage = new GrowingBuffer(device, 'views', GPUBufferUsage.UNIFORM);
  }

  /** Makes room for the views of this many sources. */
  reserve(sourceCount: number): GPUBufferBinding {
    this.storage.resize(VIEW_INDEX.shadow(Math.max(sourceCount, SHADOW_SLOTS), 0) * VIEW_STRIDE);
    return this.bindingOf(this.storage.buffer);
  }

  /** A map is mostly drawn again for a caster that moved, and then its view is already there. */
  writeShadowView(index: number, frustum: Frustum, width: number, height: number, inset: number, origin: Vec3): void {
    const inputs = [this.storage.buffer, frustum, width, height, inset, origin];
    if (sameItems(inputs, this.shadowViews[index])) return;
    this.shadowViews[index] = inputs;
    const clipFromWorld = projectionOf(frustum, origin);
    this.write(index, { frustum, clipFromWorld, width, height, casterInset: inset }, origin);
  }

  write(index: number, setup: ViewSetup, origin: Vec3): void {
    const { frustum, clipFromWorld, width, height } = setup;
    const { forward, right, up, near, far } = frustum;
    const values = packStruct(STRUCTS.View, {
      clipFromWorld,
      eye: subtract(frustum.eye, origin),
      perspective: frustum.perspective,
      pixelSize: (2 * frustum.halfHeight) / height,
      size: [width, height],
      showsMirrors: setup.showsMirrors ?? false,
      corner: setup.corner ?? [0, 0],
      casterInset: setup.casterInset ?? 0,
      headlight: setup.aids?.headlight ?? false,
      cutaway: packCutaway(setup.aids?.cutaway, origin),
      forward,
      right,
      up,
      near,
      far,
    });
    this.storage.write(index * VIEW_STRIDE, values);
  }

  destroy(): void {
    this.storage.destroy();
  }
}

const viewBinding = (buffer: GPUBuffer): GPUBufferBinding => ({ buffer, size: STRUCTS.View.size });

import { type Bounds, boundsCentre, boundsCorners, unionBounds } from '../../math/bounds.ts';
import { type Rect, rectSides } from '../../math/rect.ts';
import { dot, lookBasis, scaled, subtract, type Vec3 } from '../../math/vectors.ts';
import { packStruct } from '../../shaders/layout/structLayout.ts';
import { FOG_DAMAGE, MAX_FOG_VOLUMES } from '../../shaders/post/fog.ts';
import type { ShadowView } from '../../shadows/plan.ts';
import { createUniformBuffer } from '../device/buffers.ts';
import type { StaleView } from '../shadows/staleViews.ts';
import { paddedCaster } from './damage.ts';

/** A point is inside if `dot(normal, point) + offset` is at least zero. */
interface Plane {
  normal: Vec3;
  offset: number;
}

/** The fog's rays that must be marched again: those that end in `surfaces`, and those that cross a volume. */
export interface FogDamage {
  surfaces: Rect | null;
  volumes: Plane[][];
}

/** `views` are by source. Undefined if any ray may have changed. */
export function findFogDamage(surfaces: Rect | null, views: StaleView[][]): FogDamage | undefined {
  const changed = views.filter((own) => own.length > 0);
  if (changed.length > MAX_FOG_VOLUMES || changed.flat().some(({ rect }) => !rect)) return undefined;
  const volumes: Plane[][] = [];
  for (const own of changed) {
    const { views: shadowViews } = own[0].source;
    const boxes = own.flatMap(({ casters, viewIndex }) =>
      casters.map((caster) => paddedCaster(caster, shadowViews[viewIndex], shadowViews[viewIndex].reach)),
    );
    // A source's views share their direction, or their eye.
    const planes = shadowPlanes(unionBounds(boxes), shadowViews[0]);
    if (!planes) return undefined;
    volumes.push(planes);
  }
  return { surfaces, volumes };
}

/** The four sides and the front of the prism, or the pyramid, that holds a box's shadow. Null if the box is beside the lamp. */
export function shadowPlanes(box: Bounds, view: Pick<ShadowView, 'perspective' | 'eye' | 'forward'>): Plane[] | null {
  const centre = boundsCentre(box);
  const apex = view.perspective ? view.eye : centre;
  const { forward, right, up } = lookBasis(view.perspective ? subtract(centre, apex) : view.forward);
  const corners = boundsCorners(box).map((corner) => subtract(corner, apex));
  const front = Math.min(...corners.map((corner) => dot(corner, forward)));
  if (view.perspective && !(front > 0)) return null;

  const plane = (normal: Vec3, slack: number): Plane => ({ normal, offset: slack - dot(normal, apex) });
  const sides = [right, scaled(right, -1), up, scaled(up, -1)].map((outward) => {
    if (!view.perspective) return plane(scaled(outward, -1), Math.max(...corners.map((at) => dot(at, outward))));
    const slope = Math.max(...corners.map((at) => dot(at, outward) / dot(at, forward)));
    return plane(subtract(scaled(forward, slope), outward), 0);
  });
  return [...sides, plane(forward, -front)];
}

const EVERY_RAY: FogDamage = { surfaces: { x: 0, y: 0, width: 2 ** 24, height: 2 ** 24 }, volumes: [] };
const NO_PIXEL = [0, 0, -1, -1];

/** The damage as the fog's march reads it. */
export class FogDamageBuffer {
  readonly buffer: GPUBuffer;
  private readonly device: GPUDevice;

  constructor(device: GPUDevice) {
    this.device = device;
    this.buffer = createUniformBuffer(device, 'fog damage', FOG_DAMAGE.size);
  }

  /** With no damage given, every ray is marched. */
  write(damage: FogDamage | undefined, origin: Vec3): void {
    const { surfaces: rect, volumes } = damage ?? EVERY_RAY;
    const bytes = packStruct(FOG_DAMAGE, {
      surfaces: rect ? rectSides(rect) : NO_PIXEL,
      volumeCount: volumes.length,
      planes: volumes.flat().map(({ normal, offset }) => ({ normal, offset: offset + dot(normal, origin) })),
    });
    this.device.queue.writeBuffer(this.buffer, 0, bytes);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}

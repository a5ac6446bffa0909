import { type Bounds, boundsCentre, boundsCorners, emptyBounds, includePoint } from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vectors.ts';
import { add, distance, dot, lookBasis, normalized, RADIANS, scaled, subtract } from '../../math/vectors.ts';
import type { SceneGraph } from '../../scene/graph.ts';
import type { Posed } from '../../scene/pose.ts';
import type { Camera } from '../../scene/schema.ts';
import type { Sample } from './samples.ts';
import { roundLength, toVec3 } from './values.ts';

const FRONT = normalized([0.5, 0.5, 1]);
/** For a level or a floor plan, whose walls would hide its rooms. */
const HIGH_FRONT = normalized([0.4, 1, 1]);
const FOV = 45;
/** The narrowest picture, as width over height, that still shows the whole subject. */
const FRAMED_ASPECT = 1.2;

export const sizeOf = ({ min, max }: Bounds): number => distance(min, max);

/** Half a turn about the vertical. */
export const rotateHalfTurn = ([x, y, z]: Vec3): Vec3 => [-x, y, -z];

/** The bounds to frame: the whole model, less its ground plane if that is far larger than the rest. */
export function subjectOf(graph: SceneGraph, whole: Bounds): Bounds {
  const standing = emptyBounds();
  graph.meshes.forEach((mesh, index) => {
    const box = graph.worldBounds(index);
    const isGround = sizeOf(box) > sizeOf(whole) / 3 && box.max[1] - box.min[1] < sizeOf(box) / 100;
    if (mesh && !isGround) for (const corner of [box.min, box.max]) includePoint(standing, corner);
  });
  const share = sizeOf(standing) / sizeOf(whole);
  return share > 1e-4 && share < 1 / 3 ? standing : whole;
}

/** Whether the model shows only its back from the front, as a lone wall or card may. */
export function facesAway(samples: readonly Sample[]): boolean {
  const showsFrom = (side: Vec3): boolean => samples.some(({ facing }) => dot(facing, side) > 0);
  return !showsFrom(FRONT) && showsFrom(rotateHalfTurn(FRONT));
}

/** The closest pose that shows all of `subject`, from above and to one side. */
export function framingPose(subject: Bounds, fromBehind: boolean): Pick<Camera, 'position' | 'target' | 'fov'> {
  const front = subject.max[1] - subject.min[1] < sizeOf(subject) / 5 ? HIGH_FRONT : FRONT;
  const towardCamera = fromBehind ? rotateHalfTurn(front) : front;
  const target = boundsCentre(subject);
  const { right, up } = lookBasis(scaled(towardCamera, -1));
  const slope = Math.tan((FOV * RADIANS) / 2) * 0.85;
  const standOff = (corner: Vec3): number => {
    const offset = subtract(corner, target);
    const across = Math.max(Math.abs(dot(offset, right)) / FRAMED_ASPECT, Math.abs(dot(offset, up)));
    return dot(offset, towardCamera) + across / slope;
  };
  const position = toVec3(add(target, scaled(towardCamera, Math.max(...boundsCorners(subject).map(standOff)))));
  return { position, target, fov: FOV };
}

/** A file's camera has a direction but no target, and may have no far plane. Its target is put at the depth of the model's centre. */
export function fitOwnCamera(camera: Camera, posed: Posed<Camera>, bounds: Bounds): Camera {
  const size = sizeOf(bounds);
  const sight = subtract(posed.target, posed.position);
  const toCentre = subtract(boundsCentre(bounds), posed.position);
  const depth = Math.max(dot(toCentre, normalized(sight, [0, 0, -1])), size / 4);
  // A share of the line of sight is the same in the parent's space as in the world.
  const share = depth / (Math.hypot(...sight) || 1);
  const target = toVec3(add(camera.position, scaled(subtract(camera.target, camera.position), share)));
  return { ...camera, target, far: Math.min(camera.far, roundLength(Math.hypot(...toCentre) + size * 50)) };
}

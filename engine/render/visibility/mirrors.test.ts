import { Euler, Matrix4, Plane, Quaternion, Vector4 } from 'three';
import { expect, test } from 'vitest';
import { cameraFrustum } from '../../scene/camera.ts';
import { anyCamera, seenAt, threeCamera, vector } from '../../testing/frusta.ts';
import { direction, expectClose, forAll, point, real, shares } from '../../testing/random.ts';
import { mirroredFrustum, mirrorPlane, mirrorProjection } from './mirrors.ts';

test('a mirror is its entity’s XZ plane, facing the eye, however the entity is scaled', () => {
  const upright = new Quaternion().setFromEuler(new Euler(Math.PI / 2, 0, 0));
  const { elements } = new Matrix4().compose(vector([1, 2, 3]), upright, vector([-4, 0, 2]));
  expect(mirrorPlane(elements, [0, 0, 9]).point).toEqual([1, 2, 3]);
  expectClose(mirrorPlane(elements, [0, 0, 9]).normal, [0, 0, 1]);
  expectClose(mirrorPlane(elements, [0, 0, -9]).normal, [0, 0, -1]);
});

test('a point shows where its image behind the glass would, flipped left to right; one behind the glass is clipped', () => {
  const inputs = { camera: anyCamera, at: shares, tilt: direction, gap: real(1, 20), origin: point(100) };
  forAll(inputs, ({ camera, at, tilt, gap, origin }) => {
    const three = threeCamera(camera, 1.5);
    const along = (depth) => seenAt(three, at[0], at[1], depth);
    const back = along(0).sub(along(1)).normalize();
    const normal = back.addScaledVector(vector(tilt).normalize(), 0.8).normalize();
    const glass = new Plane().setFromNormalAndCoplanarPoint(normal, along(gap));
    const plane = { point: along(gap).toArray(), normal: normal.toArray() };
    const mirrored = mirroredFrustum(cameraFrustum(camera, 1.5), plane);
    const matrix = new Matrix4().fromArray(mirrorProjection(mirrored, plane, origin));
    const clipOfImageAt = (depth) => {
      const real = along(depth).addScaledVector(normal, -2 * glass.distanceToPoint(along(depth)));
      const clip = new Vector4(...real.sub(vector(origin)), 1).applyMatrix4(matrix);
      return clip.divideScalar(clip.w);
    };

    const [behind, close, distant] = [0.99, 1.01, 1000].map((share) => clipOfImageAt(gap * share));
    expectClose([close.x, close.y], [1 - 2 * at[0], 2 * at[1] - 1], 1e-7);
    expect(behind.z > 1 && close.z < 1 && close.z > distant.z && distant.z > 0).toBe(true);
    // Right × up points back from the view, as for any camera, so front faces stay front faces.
    expect(vector(mirrored.right).cross(vector(mirrored.up)).dot(vector(mirrored.forward))).toBeCloseTo(-1, 9);
  });
});

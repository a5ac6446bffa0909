import { Box3, MathUtils, Matrix3, Object3D, Ray, Sphere, Vector3 } from 'three';
import { pixelRay, toLinear } from '../../../testing/pixels.ts';
import { arrival } from '../../../testing/reference.ts';
import { STRIPE_COVERAGE } from './plantedScenes.ts';

// Which pixels of a planted scene are wrong, from two pictures and rays traced with three.js. It shares no code with the judge.

const CUBE = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));
const BALL = new Sphere(new Vector3(), 0.5);
const LIFT = 1e-4;
/** The corner of a 5 × 5 filter and the default normal bias, in texels. */
const REACH = 3 * Math.SQRT2 + 1.5;
/** What 8-bit pictures can add to an error or take from it, if they are at least this bright. */
const [ROUNDING, DARKEST] = [0.04, 60];

function toShape(entity) {
  const object = new Object3D();
  object.position.fromArray(entity.position);
  object.rotation.fromArray(entity.rotation.map(MathUtils.degToRad));
  object.scale.fromArray(entity.scale);
  object.updateMatrix();
  const { matrix } = object;
  const striped = entity.material.alphaMode === 'mask';
  return {
    mesh: entity.mesh,
    striped,
    matrix,
    inverse: matrix.clone().invert(),
    normals: new Matrix3().getNormalMatrix(matrix),
  };
}

function localHit({ mesh }, ray) {
  if (mesh === 'sphere') {
    const point = ray.intersectSphere(BALL, new Vector3());
    return point && { point, normal: point.clone() };
  }
  if (mesh === 'box') {
    const point = ray.intersectBox(CUBE, new Vector3());
    return (
      point && {
        point,
        normal: new Vector3(...point.toArray().map((value) => (Math.abs(value) > 0.49999 ? value : 0))),
      }
    );
  }
  const along = -ray.origin.y / ray.direction.y;
  const point = ray.at(along, new Vector3());
  return along > 0 && Math.max(Math.abs(point.x), Math.abs(point.z)) <= 0.5
    ? { point, normal: new Vector3(0, 1, 0) }
    : null;
}

/** The nearest first. */
function hitsOf(shapes, origin, direction, far = Infinity) {
  const hits = [];
  for (const shape of shapes) {
    const hit = localHit(shape, new Ray(origin.clone(), direction.clone()).applyMatrix4(shape.inverse));
    const distance = hit?.point.applyMatrix4(shape.matrix).distanceTo(origin);
    if (distance < far)
      hits.push({ shape, distance, point: hit.point, normal: hit.normal.applyNormalMatrix(shape.normals) });
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

function trueVisibility(shapes, light, point) {
  const { toLight, distance } = arrival(light, point);
  return hitsOf(shapes, point, toLight, distance).reduce(
    (share, { shape }) => share * (shape.striped ? 1 - STRIPE_COVERAGE : 0),
    1,
  );
}

/** Whether a point of the same plane within `reach` metres across the light, with nothing in between, has another truth. */
function isNearEdge(shapes, light, { point, normal }, truth, reach) {
  const { toLight } = arrival(light, point);
  const across = new Vector3().crossVectors(toLight, new Vector3(0.3, 0.1, 0.9)).normalize();
  for (let i = 0; i < 32; i++) {
    const step = across
      .clone()
      .applyAxisAngle(toLight, (i * Math.PI) / 16)
      .multiplyScalar(i % 2 ? reach : reach / 2);
    step.addScaledVector(toLight, -step.dot(normal) / toLight.dot(normal));
    const length = step.length();
    const [wall] = hitsOf(shapes, point, step.normalize(), length);
    const other = point.clone().addScaledVector(step, wall ? wall.distance - LIFT : length);
    if (trueVisibility(shapes, light, other) !== truth) return true;
  }
  return false;
}

/** The widest texel that can serve a point, in metres. */
function texelAt(views, { position, target }, point) {
  const eye = new Vector3(...position);
  const depth = point
    .clone()
    .sub(eye)
    .dot(new Vector3(...target).sub(eye).normalize());
  const view = views.find(({ slice }) => slice && depth < slice.fadeFrom) ?? views.at(-1);
  return view.texelSize * (view.perspective ? point.distanceTo(new Vector3(...view.eye)) : 1);
}

/** For each pixel `right`, `wrong`, or null where this count cannot be sure: on an outline, near a true edge, or in dim light. */
export function independentCount(scene, shadowed, unshadowed) {
  const { width, height, report } = shadowed;
  const shapes = scene.entities.map(toShape);
  const [light] = scene.lights;
  const seenAt = (x, y) => {
    const { origin, direction } = pixelRay(scene.camera, shadowed, x, y);
    // The picture culls the back of a plane, and looks through a card that has dissolved.
    return hitsOf(shapes, origin, direction).find(({ shape, normal }) => normal.dot(direction) < 0 && !shape.striped);
  };
  return Array.from({ length: width * height }, (_, i) => {
    if (unshadowed.data[i * 4] < DARKEST) return null;
    const hit = seenAt(i % width, Math.floor(i / width));
    if (!hit || arrival(light, hit.point).toLight.dot(hit.normal) < 0.15) return null;
    hit.point.addScaledVector(hit.normal, LIFT);
    const truth = trueVisibility(shapes, light, hit.point);
    const error = Math.abs(toLinear(shadowed.data[i * 4]) / toLinear(unshadowed.data[i * 4]) - truth);
    const tolerance = truth % 1 === 0 ? 0.1 : 0.15;
    if (error < tolerance - ROUNDING) return 'right';
    if (error < tolerance + ROUNDING) return null;
    const reach = REACH * texelAt(report.sources[0].views, scene.camera, hit.point);
    return isNearEdge(shapes, light, hit, truth, reach) ? null : 'wrong';
  });
}

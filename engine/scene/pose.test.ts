import fc from 'fast-check';
import { MathUtils, Object3D, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { clipFromWorld, rayStart } from '../math/frustum.ts';
import { lookBasis, rolled, transformPoint } from '../math/vectors.ts';
import { findCures, planShadows, summarizePlan } from '../shadows/index.ts';
import { DEFAULT_LIMITS } from '../shadows/plan.ts';
import { anyCamera, vector } from '../testing/frusta.ts';
import { pixelRay, threeCamera } from '../testing/pixels.ts';
import { expectClose, forAll, point, real, shares, triple } from '../testing/random.ts';
import { edited } from '../testing/scenes.ts';
import { cameraFrustum } from './camera.ts';
import { countInconsistencies } from './consistency.ts';
import { attachCamera, attachLight, poseScene } from './pose.ts';
import { createScene } from './schema.ts';

const SIZE = { width: 300, height: 200 };
const lens = fc.record({
  roll: real(-180, 180),
  projection: fc.constantFrom('perspective', 'orthographic'),
  height: real(1, 30),
});
const cameras = fc.tuple(anyCamera, lens).map(([camera, own]) => ({ ...camera, ...own }));
const chainOf = (scale) =>
  fc.array(fc.record({ position: point(10), rotation: point(180), scale }), { minLength: 1, maxLength: 3 });
const evenChain = chainOf(real(0.3, 3).map((size) => [size, size, size]));
const skewedChain = chainOf(triple(fc.oneof(real(0.3, 3), real(-3, -0.3))));

/** The first link is the parent of the camera and the lamp, and each later one is the parent of the one before. */
function rig(chain, camera) {
  const aim = vector(camera.target).sub(vector(camera.position)).toArray();
  const lamp = { position: camera.position, direction: aim, cookieTransform: { rotation: camera.roll } };
  return createScene({
    camera: { ...camera, parent: 'e0' },
    lights: [{ id: 'lamp', type: 'spot', parent: 'e0', ...lamp }],
    entities: chain.map((link, i) => ({ ...link, id: `e${i}`, parent: i + 1 < chain.length ? `e${i + 1}` : null })),
  });
}

function inThree(chain, camera) {
  const leaf = threeCamera(camera, SIZE);
  chain.reduce((child, { position, rotation, scale }) => {
    const object = new Object3D().add(child);
    object.position.set(...position);
    object.rotation.set(...rotation.map(MathUtils.degToRad));
    object.scale.set(...scale);
    return object;
  }, leaf);
  leaf.updateWorldMatrix(true, false);
  return leaf;
}

const axisOf = (object, ...axis) => vector(axis).transformDirection(object.matrixWorld).toArray();

test('a rolled or orthographic camera projects as three.js’s does', () => {
  forAll({ camera: cameras, at: shares }, ({ camera, at }) => {
    const frustum = cameraFrustum(createScene({ camera }).camera, 1.5);
    const ray = pixelRay(camera, SIZE, at[0] * 299, at[1] * 199);
    const world = ray.at(2 + at[2] * 10, new Vector3());
    const { x, y, z } = world.clone().project(threeCamera(camera, SIZE));
    expectClose(transformPoint(clipFromWorld(frustum), world.toArray()), [x, y, (z + 1) / 2], 1e-7);
    expectClose(rayStart(frustum, world.toArray()), ray.origin.toArray(), 1e-7);
  });
});

test('an orthographic view keeps a far plane that is close behind its near one', () => {
  const { camera } = createScene({ camera: { projection: 'orthographic', near: 90, far: 110 } });
  expect(cameraFrustum(camera, 1)).toMatchObject({ near: 90, far: 110 });
});

test('a camera and a light’s cookie take the place, aim and twist that three.js gives a child', () => {
  forAll({ chain: evenChain, camera: cameras }, ({ chain, camera }) => {
    const posed = poseScene(rig(chain, camera));
    const three = inThree(chain, camera);
    const wanted = [three.getWorldPosition(new Vector3()).toArray(), axisOf(three, 1, 0, 0), axisOf(three, 0, 0, -1)];
    const { eye, right, forward } = cameraFrustum(posed.camera, 1.5);
    expectClose([eye, right, forward].flat(), wanted.flat(), 1e-7);
    const [lamp] = posed.lights;
    const cookie = rolled(lookBasis(lamp.direction), lamp.cookieTransform.rotation);
    expectClose([lamp.position, cookie.right, cookie.forward].flat(), wanted.flat(), 1e-7);
    expect(posed.camera).toMatchObject({ parent: null, height: camera.height, near: camera.near });
    expect(lamp).toMatchObject({ parent: null, range: 20 });
  });
});

test('under a skewed or mirrored parent the aim is three.js’s, and attaching undoes posing', () => {
  forAll({ chain: skewedChain, camera: cameras }, ({ chain, camera }) => {
    const scene = rig(chain, camera);
    const posed = poseScene(scene);
    expectClose(posed.lights[0].direction, axisOf(inThree(chain, camera), 0, 0, -1), 1e-7);
    const [back, lamp] = [attachCamera(scene, posed.camera, 'e0'), attachLight(scene, posed.lights[0], 'e0')];
    expectClose(
      [back.position, back.target, lamp.position].flat(),
      [camera.position, camera.target, camera.position].flat(),
      1e-6,
    );
    for (const roll of [back.roll, lamp.cookieTransform.rotation])
      expect(Math.cos(MathUtils.degToRad(roll - camera.roll))).toBeCloseTo(1, 9);
    expect([back.parent, lamp.parent]).toEqual(['e0', 'e0']);
  });
});

const cart = () =>
  createScene({
    settings: { lightPolicy: 'nearest-per-entity' },
    camera: { position: [50, 5, 10], target: [50, 0, 0] },
    lights: [
      { id: 'fixed', type: 'spot', position: [20, 5, 0] },
      { id: 'carried', type: 'spot', parent: 'cart' },
    ],
    entities: [
      { id: 'rock', mesh: 'box' },
      { id: 'cart', mesh: 'box', position: [50, 0, 0] },
    ],
  });

test('what has not moved keeps its identity', () => {
  const plain = createScene({ lights: [{ id: 'a', type: 'spot' }] });
  expect(poseScene(plain)).toBe(plain);
  const scene = cart();
  const posed = poseScene(scene);
  expect(poseScene(posed)).toBe(posed);
  expect(poseScene(edited(scene, 'entities', 'rock', { position: [1, 0, 0] })).lights).toBe(posed.lights);
  expect(poseScene({ ...scene, entities: scene.entities.toReversed() }).lights).toBe(posed.lights);
  const moved = poseScene(edited(scene, 'entities', 'cart', { position: [1, 0, 0] }));
  expect(moved.lights[0]).toBe(scene.lights[0]);
  expect(moved.lights[1].position).toEqual([1, 5, 0]);
});

test('a drag reads no entity but the ancestors', () => {
  const scene = cart();
  poseScene(scene);
  const read = new Set();
  const entities = new Proxy(edited(scene, 'entities', 'cart', { position: [1, 0, 0] }).entities, {
    get: (list, key) => read.add(key) && list[key],
  });
  poseScene({ ...scene, entities });
  expect([...read]).toEqual(['1']);
});

test('ranks, views and light lists follow the parent, and a cure leaves it attached', () => {
  const scene = cart();
  const plan = planShadows(scene);
  expect(plan.sources.map(({ id }) => id)).toEqual(['carried']);
  expect(plan.views[0][0].eye).toEqual([50, 5, 0]);
  expect(summarizePlan(scene, plan).entities.map(({ lights }) => lights)).toEqual([[], ['carried']]);
  const cures = findCures(scene, DEFAULT_LIMITS, 'fixed');
  expect(cures.length).toBeGreaterThan(0);
  for (const cure of cures) expect(cure.apply(scene).lights[1]).toMatchObject({ parent: 'cart', position: [0, 5, 0] });
});

test('a parent that is missing or flat holds nothing', () => {
  const scene = cart();
  const lost = { ...scene, entities: [] };
  expect([countInconsistencies(scene), countInconsistencies(lost)]).toEqual([0, 1]);
  expect(poseScene(lost).lights[1].position).toEqual([0, 5, 0]);
  const flat = edited(scene, 'entities', 'cart', { scale: [1, 0, 1] });
  expect(attachLight(flat, scene.lights[0], 'cart')).toBe(scene.lights[0]);
});

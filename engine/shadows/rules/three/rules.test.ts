import * as THREE from 'three';
import { CSM } from 'three/addons/csm/CSM.js';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { expect, test } from 'vitest';
import { createScene } from '../../../scene/schema.ts';
import { MIB } from '../../plan.ts';
import { planShadows } from '../../planner.ts';
import { findCures } from '../../remedies.ts';
import { rulesOf } from '../registry.ts';

const sceneOf = (lights, three = {}, rules = 'three') =>
  createScene({
    settings: { rules, three },
    camera: { position: [3, 4, 9], far: 60 },
    lights: lights.map(({ three: own, ...light }, i) => ({ id: `light ${i}`, shadows: { three: own }, ...light })),
  });
const codes = (scene) => planShadows(scene).diagnostics.map(({ code }) => code);

/** Checks a view against three.js's own shadow camera. WebGL's rows run upward, and its depth starts at −1. */
function expectSameView(view, camera) {
  for (const point of [
    [1, 0.5, -2],
    [-3, 0, 1.5],
    [0.2, 2, 4],
  ]) {
    const theirs = new THREE.Vector3(...point).project(camera);
    const ours = new THREE.Vector3(...point).applyMatrix4(new THREE.Matrix4().fromArray(view.clipFromWorld));
    expect([ours.x, -ours.y, 2 * ours.z - 1]).toEqual(theirs.toArray().map((value) => expect.closeTo(value, 7)));
  }
}

test.each([
  [[-1, -2, 0.5], {}],
  [[0, -3, 0], { left: -2, top: 7, far: 30 }],
  [[0, 1, 0], { near: -4 }],
  [[1, -1, 0], { top: -5, bottom: 6 }],
])('a sun along %j with the camera %j has three.js’s own box', (direction, camera) => {
  const light = new THREE.DirectionalLight();
  light.position.set(2, 8, -1);
  light.target.position.copy(light.position).add(new THREE.Vector3(...direction));
  for (const object of [light, light.target]) object.updateMatrixWorld();
  Object.assign(light.shadow.camera, camera).updateProjectionMatrix();
  light.shadow.updateMatrices(light);
  const scene = sceneOf([{ type: 'directional', position: [2, 8, -1], direction, three: { camera } }]);
  expectSameView(planShadows(scene).views[0][0], light.shadow.camera);
});

test.each(['perspective', 'orthographic'])('SunLight and CSM fit a %s camera as the add-ons do', (projection) => {
  const camera =
    projection === 'perspective'
      ? new THREE.PerspectiveCamera(50, 2, 0.1, 60)
      : new THREE.OrthographicCamera(-10, 10, 5, -5, 0.1, 60);
  camera.position.set(3, 4, 9);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const viewsOf = (three) => {
    const scene = sceneOf([{ type: 'directional', direction: [1, -2, 2], three }]);
    return planShadows({ ...scene, camera: { ...scene.camera, projection } }, {}, { aspect: 2 }).views[0];
  };

  const sun = new SunLight();
  sun.position.set(-1, 2, -2);
  sun.updateMatrixWorld();
  sun.shadow.updateMatrices(sun, camera);
  const sunViews = viewsOf({ cascades: 'sun', mapSize: [1024, 1024] });
  for (const index of [0, 1]) expectSameView(sunViews[index], sun.shadow.getCamera(index));

  const parent = new THREE.Scene();
  const csm = new CSM({ camera, parent, lightDirection: new THREE.Vector3(1, -2, 2).normalize() });
  csm.update();
  parent.updateMatrixWorld();
  const csmViews = viewsOf({ cascades: 'csm', mapSize: [2048, 2048] });
  csm.lights.forEach((light, index) => {
    light.shadow.updateMatrices(light);
    expectSameView(csmViews[index], light.shadow.camera);
  });
});

test.each([
  ['three', {}, [2, 2, 12]],
  ['three', { renderer: 'webgpu' }, [1, 1, 12]],
  ['three', { type: 'vsm' }, [4, 4, 0]],
  ['three-legacy', {}, [2, 2, 16]],
])('under %s %j, a sun, a spot and a point light take %j MiB', (rules, three, mebibytes) => {
  const scene = sceneOf(
    ['directional', 'spot', 'point'].map((type) => ({ type })),
    three,
    rules,
  );
  expect(planShadows(scene).lights.map(({ bytes }) => bytes / MIB)).toEqual(mebibytes);
});

test('the budget and the texture units omit none of thirty spots, and each is a diagnostic', () => {
  const scene = sceneOf(Array(30).fill({ type: 'spot', three: { mapSize: [2048, 2048] } }));
  const plan = planShadows(scene, { maxSampledTexturesPerShaderStage: 16 });
  expect(plan.lights.map(({ status }) => status)).toEqual(Array(30).fill('admitted'));
  expect(plan.diagnostics).toMatchObject([
    { code: 'over-budget', needed: 960 * MIB },
    { code: 'texture-units', needed: 31, present: 16 },
  ]);
});

test('a map is clamped to the largest texture, the older atlas as a whole', () => {
  const lights = [{ type: 'spot' }, { type: 'point' }].map((light) => ({ ...light, three: { mapSize: [16_384, 64] } }));
  const plan = planShadows(sceneOf(lights, {}, 'three-legacy'));
  expect(plan.lights).toMatchObject([8192, 2048].map((resolution) => ({ status: 'reduced', resolution })));
});

test.each([
  ['empty-shadow-camera', sceneOf([{ type: 'point', range: 0.4 }])],
  ['empty-shadow-camera', sceneOf([{ type: 'spot', three: { camera: { near: 0 } } }])],
  ['empty-shadow-camera', sceneOf([{ type: 'directional', three: { camera: { left: 5 } } }])],
  ['spot-too-wide', sceneOf([{ type: 'spot', outerAngle: 90 }])],
  ['pcf-soft-removed', sceneOf([], { type: 'pcf-soft' })],
  ['point-vsm', sceneOf([{ type: 'point' }], { type: 'vsm' })],
  ['csm-not-alone', sceneOf([{ type: 'directional', three: { cascades: 'csm' } }, { type: 'directional' }])],
  ['no-sun-light', sceneOf([{ type: 'directional', three: { cascades: 'sun' } }], {}, 'three-legacy')],
  ['renderer-not-modelled', sceneOf([], { renderer: 'webgpu' }, 'three-legacy')],
  ['fog-not-modelled', createScene({ settings: { rules: 'three' }, fog: { enabled: true } })],
  ['tint-ignored', sceneOf([{ type: 'spot', shadows: { tint: [1, 0, 0] } }])],
  ['cookies-not-modelled', sceneOf([{ type: 'point', cookie: 'builtin:ring' }])],
  ['vsm-rounding', sceneOf([{ type: 'spot' }], { type: 'vsm' }, 'three-legacy')],
  ['vsm-rounding', sceneOf([{ type: 'directional' }], { type: 'vsm' }, 'three-legacy')],
  [
    'fades-overlap',
    sceneOf([{ type: 'directional', three: { cascades: 'csm', csm: { cascades: 5, mode: 'uniform', fade: true } } }]),
  ],
])('%s is named, and every view stays finite', (code, scene) => {
  expect(codes(scene)).toEqual([code]);
  for (const view of planShadows(scene).views.flat()) expect(view.clipFromWorld.every(Number.isFinite)).toBe(true);
});

test.each([
  [['depth-ties'], { twoSided: true }, {}],
  [['depth-ties'], { shadowSide: 'front' }, { type: 'spot' }],
  [[], { alphaMode: 'mask', layers: [{ image: 'builtin:lattice' }] }, {}],
  [[], {}, {}],
  [[], { twoSided: true, shadowSide: 'back' }, {}],
  [[], { twoSided: true }, { direction: [1, -2, 0] }],
  [[], { twoSided: true }, { shadows: { three: { normalBias: 0.02 } } }],
  [['normal-bias-differs'], { twoSided: true, alphaMode: 'blend' }, { shadows: { three: { normalBias: 0.02 } } }],
])('%j is named for a floor of %j under a light from above with %j', (expected, material, light) => {
  const lights = [{ id: 'light', type: 'directional', direction: [0, -1, 0], ...light }];
  const entities = [{ id: 'floor', mesh: 'plane', material }];
  expect(codes(createScene({ settings: { rules: 'three' }, lights, entities }))).toEqual(expected);
});

test('particles are named as soon as an entity has them', () => {
  const scene = createScene({ settings: { rules: 'three' }, entities: [{ id: 'smoke', particles: {} }] });
  expect(codes({ ...scene, entities: [{ ...scene.entities[0], particles: null }] })).toEqual([]);
  expect(codes(scene)).toEqual(['effects-not-modelled']);
});

test('one cure gives a map to a point light that is off, casts nothing and is under VSM', () => {
  const scene = sceneOf([{ type: 'point', enabled: false, shadows: { enabled: false } }], { type: 'vsm' });
  const [cure] = findCures(scene, planShadows(scene).limits, 'light 0');
  expect(planShadows(cure.apply(scene)).lights[0].status).toBe('admitted');
});

test.each(['webgl', 'webgpu'])('under %s, a dragged side of the box ends where it was put', (renderer) => {
  const scene = sceneOf([{ type: 'directional', direction: [1, -1, 0] }], { renderer });
  const setters = rulesOf(scene).boxSetters(scene, scene.lights[0]);
  const [view] = planShadows({ ...scene, lights: [setters.top(8)] }).views[0];
  expect([view.centre[1] - view.halfHeight, view.centre[1] + view.halfHeight]).toEqual([-5, 8]);
});

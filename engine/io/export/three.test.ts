import * as THREE from 'three';
import { expect, test } from 'vitest';
import { fullScene, HOSTILE, hostileScene } from '../testing/scenes.ts';
import { exportThree } from './three.ts';

/** Runs the exported module against the real three.js. */
function run(code, meshNames, cookies) {
  const body = code.replace("import * as THREE from 'three';", '').replace('export function', 'function');
  const addLights = new Function('THREE', `${body}; return addLights;`)(THREE);
  const scene = new THREE.Scene();
  for (const name of meshNames) scene.add(Object.assign(new THREE.Mesh(), { name }));
  const renderer = { shadowMap: {} };
  const lights = addLights(scene, renderer, cookies);
  scene.updateMatrixWorld();
  return { scene, renderer, lights };
}

const aim = (light) => light.target.position.clone().sub(light.position).normalize().toArray();
const near = (values) => values.map((value) => expect.closeTo(value, 5));

test('the code sets up the same lights, and shadows for the admitted ones', () => {
  const texture = new THREE.Texture();
  const { content, omitted } = exportThree(fullScene());
  const { scene, renderer, lights } = run(content, ['sail', 'crate'], { 'pixel.png': texture });
  const [sun, lamp, bulb] = lights;

  expect(renderer).toMatchObject({
    shadowMap: { enabled: true, type: THREE.PCFShadowMap },
    toneMapping: THREE.NeutralToneMapping,
  });
  expect(scene.children.find((child) => child.isAmbientLight)).toMatchObject({
    intensity: Math.PI,
    color: { g: 0.06 },
  });
  expect(scene.getObjectByName('sail')).toMatchObject({ castShadow: true, receiveShadow: false });
  expect(scene.getObjectByName('crate')).toMatchObject({ castShadow: true, receiveShadow: true });

  expect(sun).toMatchObject({
    isDirectionalLight: true,
    intensity: 2,
    castShadow: true,
    shadow: { intensity: 0.75, mapSize: { x: 512 } },
  });
  expect(aim(sun)).toEqual(near([1 / 3, -2 / 3, -2 / 3]));
  expect(lamp).toMatchObject({
    name: 'Lamp',
    intensity: 40,
    distance: 12,
    decay: 2,
    map: texture,
    shadow: { mapSize: { y: 256 } },
  });
  expect([...lamp.position, ...aim(lamp), ...lamp.color]).toEqual(near([1, 4, 2, 0, -0.8, -0.6, 1, 0.5, 0.25]));
  expect([lamp.angle, lamp.angle * (1 - lamp.penumbra)].map(THREE.MathUtils.radToDeg)).toEqual(near([35, 20]));
  // Low quality has no point shadows.
  expect(bulb).toMatchObject({ isPointLight: true, distance: 6, castShadow: false });
  expect(omitted.join()).toMatch(/Cascades.*Cookie.*tints/);
});

test('the sun’s map covers the floor, and each depth bias is the millimetre that was set', () => {
  const [sun, lamp] = run(exportThree(fullScene()).content, []).lights;
  for (const light of [sun, lamp]) light.shadow.updateMatrices(light);
  for (const x of [-5, 5]) {
    for (const z of [-5, 5]) expect(sun.shadow.getFrustum().containsPoint(new THREE.Vector3(x, 0, z))).toBe(true);
  }
  for (const light of [sun, lamp]) {
    const depthAt = (metres) =>
      new THREE.Vector3(...aim(light)).multiplyScalar(metres).add(light.position).applyMatrix4(light.shadow.matrix).z;
    const toTarget = Math.hypot(1, 3.5, 2);
    expect((depthAt(toTarget - 0.001) - depthAt(toTarget)) / light.shadow.bias).toBeCloseTo(1, 2);
  }
});

test('names stay text', () => {
  const { content } = exportThree(hostileScene());
  const { scene, lights } = run(content, [HOSTILE], { [HOSTILE]: 'found' });
  expect([lights[0].name, lights[0].map, scene.children[0].castShadow]).toEqual([HOSTILE, 'found', false]);
  expect(content).not.toContain('</script');
});

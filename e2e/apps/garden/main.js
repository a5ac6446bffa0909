// A sun, a spot with no distance and a point light, over a fence with cut-outs, instanced posts and a bent arm.
// It runs under either renderer, and a login form comes first if the address ends in ?login.
import * as THREE from 'three';

if (location.search === '?login') {
  document.body.innerHTML = '<button>Log in</button>';
  await new Promise((resolve) => document.querySelector('button').addEventListener('click', resolve));
}

const Renderer = Reflect.get(THREE, 'WebGPURenderer') ?? Reflect.get(THREE, 'WebGLRenderer');
const renderer = new Renderer();
await renderer.init?.();
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.replaceChildren(renderer.domElement);

const scene = new THREE.Scene();
scene.fog = new THREE.Fog('grey', 5, 40);
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, 0.1, 100);
camera.position.set(2, 9, 10);
camera.lookAt(0, 0, 0);

function add(object, name, x, y, z) {
  object.position.set(x, y, z);
  scene.add(Object.assign(object, { name, castShadow: true, receiveShadow: true }));
  return object;
}
const matte = (more) => new THREE.MeshLambertMaterial(more);

add(new THREE.DirectionalLight('white', 1), 'Sun', 3, 6, -4);
const spot = add(new THREE.SpotLight('white', 60, 0, 0.7), 'Spot', -5, 5, 0);
spot.shadow.camera.far = 9;
add(new THREE.PointLight('white', 15, 12), 'Lantern', 3, 2.5, 2).shadow.mapSize.set(256, 256);
for (const { shadow } of scene.children) shadow.normalBias = 0.05;
scene.add(new THREE.HemisphereLight());
add(new THREE.Mesh(new THREE.BoxGeometry(14, 0.2, 14), matte()), 'Ground', 0, -0.1, 0);

const pattern = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
pattern.getContext('2d').fillRect(0, 0, 40, 24);
const map = Object.assign(new THREE.CanvasTexture(pattern), { rotation: 0.4 });
map.wrapS = map.wrapT = THREE.RepeatWrapping;
map.repeat.set(2, 1.5);
add(
  new THREE.Mesh(new THREE.PlaneGeometry(3, 2), matte({ map, alphaTest: 0.5, side: THREE.DoubleSide })),
  'Fence',
  1,
  1.2,
  -2,
);

const posts = add(new THREE.InstancedMesh(new THREE.BoxGeometry(0.5, 1.5, 0.5), matte(), 3), 'Post', -2, 1, 0);
for (const i of [0, 1, 2]) posts.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i, 0, 1.5 * i - 1));

const limb = new THREE.BoxGeometry(0.5, 2, 0.5, 1, 2);
const heights = Array.from({ length: limb.attributes.position.count }, (_, i) => limb.attributes.position.getY(i));
limb.setAttribute(
  'skinIndex',
  new THREE.Uint16BufferAttribute(
    heights.flatMap((y) => [y > 0 ? 1 : 0, 0, 0, 0]),
    4,
  ),
);
limb.setAttribute(
  'skinWeight',
  new THREE.Float32BufferAttribute(
    heights.flatMap(() => [1, 0, 0, 0]),
    4,
  ),
);
const arm = add(new THREE.SkinnedMesh(limb, matte()), 'Arm', 2, 1.2, 0.5);
const bones = [new THREE.Bone(), new THREE.Bone()];
arm.add(...bones).updateMatrixWorld();
arm.bind(new THREE.Skeleton(bones));
bones[1].rotation.z = 1;

renderer.render(scene, camera);

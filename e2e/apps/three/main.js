// A yard behind post-processing, drawn once. The sun's default box ends before the far crate, which has no shadow.
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(480, 300);
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.ACESFilmicToneMapping;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, 480 / 300, 0.1, 100);
camera.position.set(0, 14, 14);
camera.lookAt(0, 0, 0);

const sun = new THREE.DirectionalLight(0xffffff, 3);
sun.name = 'Sun';
sun.position.set(0, 10, -10);
sun.castShadow = true;
scene.add(sun, new THREE.AmbientLight(0xffffff, 0.2));

const ground = new THREE.Mesh(new THREE.PlaneGeometry(30, 30), new THREE.MeshLambertMaterial());
ground.name = 'Ground';
ground.rotation.x = -Math.PI / 2;
ground.receiveShadow = true;
scene.add(ground);

for (const [name, x] of [
  ['Near crate', 0],
  ['Far crate', 8],
]) {
  const crate = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshLambertMaterial({ color: 'peru' }));
  crate.name = name;
  crate.position.set(x, 2, 0);
  crate.castShadow = true;
  scene.add(crate);
}

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new OutputPass());
composer.render();

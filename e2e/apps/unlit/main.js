// A crate whose material ignores the sun, so there is no shadow to judge.
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(160, 100);
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(50, 1.6);
camera.position.z = 3;
const crate = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
renderer.render(new THREE.Scene().add(crate, new THREE.DirectionalLight()), camera);

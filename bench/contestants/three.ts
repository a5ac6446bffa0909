import { SunLight } from 'three/addons/lights/SunLight.js';
import { SunLightNode } from 'three/addons/lights/SunLightNode.js';
import * as THREE from 'three/webgpu';
import { compete } from '../harness/compete.ts';
import type { Entrant } from '../harness/entrant.ts';
import {
  AMBIENT,
  boxAt,
  CAMERA,
  CASCADES,
  cameraAt,
  type Geometry,
  instanceMatrices,
  MATERIAL,
  SPOT_ANGLES,
  type Stage,
  type StageLight,
  writeTranslations,
} from '../stage.ts';

interface Casters {
  root: THREE.Object3D;
  move: Entrant['moveCasters'];
}

function toGeometry({ positions, normals, indices }: Geometry): THREE.BufferGeometry {
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
}

function toLight({
  type,
  position,
  color,
  intensity,
  range,
  mapSize,
}: StageLight): SunLight | THREE.SpotLight | THREE.PointLight {
  const rgb = new THREE.Color(...color);
  const { inner, outer } = SPOT_ANGLES;
  const light = {
    directional: () => new SunLight(rgb, intensity),
    spot: () => new THREE.SpotLight(rgb, intensity, range, THREE.MathUtils.degToRad(outer), 1 - inner / outer),
    point: () => new THREE.PointLight(rgb, intensity, range),
  }[type]();
  light.position.set(...position);
  light.castShadow = true;
  light.shadow.mapSize.set(mapSize, mapSize);
  if (type === 'directional') light.shadow.camera.far = CASCADES.distance;
  return light;
}

function separate({ meshes, count }: Stage, material: THREE.Material): Casters {
  const geometries = meshes.map(toGeometry);
  const root = new THREE.Group();
  for (let i = 0; i < count; i++) root.add(new THREE.Mesh(geometries[i % geometries.length], material));
  const move = (positions: Float32Array): void => {
    for (let i = 0; i < count; i++) root.children[i].position.fromArray(positions, i * 3);
  };
  return { root, move };
}

/** A static bundle skips its objects' uniforms, so it stays static only until they leave their first places. */
function bundled(stage: Stage, material: THREE.Material): Casters {
  const { root, move } = separate(stage, material);
  // A bundle is culled only when it is recorded, and the camera moves afterwards.
  for (const mesh of root.children) mesh.frustumCulled = mesh.matrixAutoUpdate = false;
  const bundle = new THREE.BundleGroup().add(root);
  return {
    root: bundle,
    move(positions) {
      bundle.static = positions === stage.positions;
      move(positions);
      for (const mesh of root.children) mesh.updateMatrix();
    },
  };
}

function instanced(stage: Stage, material: THREE.Material): Casters {
  const root = new THREE.InstancedMesh(toGeometry(stage.meshes[0]), material, stage.count);
  const matrices = instanceMatrices(stage);
  root.instanceMatrix = new THREE.InstancedBufferAttribute(matrices, 16);
  const move = (positions: Float32Array): void => {
    writeTranslations(matrices, positions);
    root.instanceMatrix.needsUpdate = true;
  };
  return { root, move };
}

function batched({ meshes, count }: Stage, material: THREE.Material): Casters {
  const { positions: vertices, indices } = meshes[0];
  const root = new THREE.BatchedMesh(count, (count * vertices.length) / 3, count * indices.length, material);
  for (const mesh of meshes) root.addInstance(root.addGeometry(toGeometry(mesh)));
  const matrix = new THREE.Matrix4();
  const move = (positions: Float32Array): void => {
    for (let i = 0; i < count; i++)
      root.setMatrixAt(i, matrix.setPosition(positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]));
  };
  return { root, move };
}

compete(async ({ canvas, stage, setUp }): Promise<Entrant> => {
  // three.js counts frames, and so refreshes shadows, from its own animation loop.
  let tick: FrameRequestCallback = () => {};
  const requestAnimationFrame = (callback: FrameRequestCallback): void => {
    tick = callback;
  };
  Object.assign(globalThis, { self: { requestAnimationFrame } });
  SunLight.registerNode(SunLightNode);
  const renderer = new THREE.WebGPURenderer({ canvas, antialias: true, powerPreference: 'high-performance' });
  await renderer.init();
  renderer.setSize(canvas.width, canvas.height, false);
  renderer.shadowMap.enabled = true;
  const tuned = setUp !== 'objects';
  const output = tuned ? new THREE.DirectRenderPipeline(renderer) : renderer;

  const { color, metallic: metalness, roughness } = MATERIAL;
  const material = new THREE.MeshStandardMaterial({ color: new THREE.Color().setScalar(color), metalness, roughness });
  const merged = stage.meshes.length === 1 ? instanced : batched;
  const casters = (setUp === 'instanced' ? merged : tuned ? bundled : separate)(stage, material);
  casters.move(stage.positions);
  const [floor, box] = [stage.floor, stage.box].map((geometry) => new THREE.Mesh(toGeometry(geometry), material));
  box.position.set(...boxAt(0));
  const scene = new THREE.Scene().add(floor, box, casters.root);
  scene.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
  const lights = stage.lights.map(toLight);
  scene.add(new THREE.AmbientLight(0xffffff, AMBIENT * Math.PI), ...lights);

  const camera = new THREE.PerspectiveCamera(CAMERA.fov, canvas.width / canvas.height, CAMERA.near, CAMERA.far);
  const moveCamera: Entrant['moveCamera'] = (position) => {
    camera.position.set(...position);
    camera.lookAt(0, 0, 0);
  };
  moveCamera(cameraAt(0));

  return {
    moveBox: (position) => box.position.set(...position),
    moveCamera,
    moveCasters: casters.move,
    keepMaps(kept) {
      for (const [i, light] of lights.entries()) light.shadow.autoUpdate = !(tuned && kept(stage.lights[i]));
    },
    draw() {
      tick(performance.now());
      output.render(scene, camera);
    },
  };
});

import { SunLight } from 'three/addons/lights/SunLight.js';
import { SunLightNode } from 'three/addons/lights/SunLightNode.js';
import * as THREE from 'three/webgpu';
import { compete } from '../harness/compete.ts';
import type { Entrant } from '../harness/entrant.ts';
import { boxAt, CAMERA, CASCADES, MATERIAL, SPOT_ANGLES, type StageLight } from '../stage/setting.ts';
import type { Stage } from '../stage.ts';
import { type Content, toGeometry } from './three/content.ts';
import { crowdContent } from './three/crowd.ts';
import { levelContent } from './three/level.ts';
import { spheresContent } from './three/spheres.ts';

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
  // Closed meshes cast from their back faces and need no bias, but two-sided cards would shadow themselves.
  light.shadow.normalBias = 0.05;
  if (type === 'directional') light.shadow.camera.far = CASCADES.distance;
  return light;
}

function contentOf(stage: Stage, material: THREE.Material, setUp: string): Content {
  if (stage.kind === 'level') return levelContent(stage, setUp);
  return stage.kind === 'crowd' ? crowdContent(stage, material) : spheresContent(stage, material, setUp);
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
  const { objects, ...edits } = contentOf(stage, material, setUp);
  const box = new THREE.Mesh(toGeometry(stage.box), material);
  box.position.set(...boxAt(0));
  const scene = new THREE.Scene().add(box, ...objects);
  scene.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
  const lights = stage.lights.map(toLight);
  scene.add(new THREE.AmbientLight(0xffffff, stage.ambient * Math.PI), ...lights);

  const camera = new THREE.PerspectiveCamera(CAMERA.fov, canvas.width / canvas.height, CAMERA.near, CAMERA.far);
  const moveCamera: Entrant['moveCamera'] = ({ position, target }) => {
    camera.position.set(...position);
    camera.lookAt(...target);
  };
  moveCamera(stage.viewAt(0));

  return {
    moveBox: (position) => box.position.set(...position),
    moveCamera,
    ...edits,
    keepMaps(kept) {
      for (const [i, light] of lights.entries()) light.shadow.autoUpdate = !(tuned && kept(stage.lights[i]));
    },
    draw() {
      tick(performance.now());
      output.render(scene, camera);
    },
  };
});

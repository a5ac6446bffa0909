import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Light } from '@babylonjs/core/Lights/light.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { CascadedShadowGenerator } from '@babylonjs/core/Lights/Shadows/cascadedShadowGenerator.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { ImportMeshAsync, type ImportMeshOptions } from '@babylonjs/core/Loading/sceneLoader.js';
import { Effect } from '@babylonjs/core/Materials/effect.js';
import { ImageProcessingConfiguration } from '@babylonjs/core/Materials/imageProcessingConfiguration.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/index.js';
import { RADIANS, type Vec3 } from '../../engine/math/vectors.ts';
import { cameraBasis } from '../../engine/scene/camera.ts';
import { glbBytes, loadExport, type PageJob, type PageResult } from '../protocol.ts';

interface Exported {
  IMPORT_OPTIONS: ImportMeshOptions;
  addLights(scene: Scene, model: unknown): unknown;
}

const CORE = {
  ...{ CascadedShadowGenerator, Color3, DirectionalLight, ImageProcessingConfiguration },
  ...{ Light, PointLight, ShadowGenerator, SpotLight, Vector3 },
};

// Shaders outlive their scene, so that the next one need not compile them again.
Effect.PersistentMode = true;

const canvas = document.createElement('canvas');
const engine = new Engine(canvas, false, { preserveDrawingBuffer: true, useExactSrgbConversions: true });

/** The glTF loader mirrors X. */
const fromGltf = ([x, y, z]: Vec3): Vector3 => new Vector3(-x, y, z);

function addCamera(scene: Scene, { camera: given, width, height }: PageJob): void {
  const camera = new TargetCamera('camera', fromGltf(given.position), scene);
  camera.fov = given.fov * RADIANS;
  camera.upVector = fromGltf(cameraBasis(given).up);
  camera.setTarget(fromGltf(given.target));
  if (given.projection === 'perspective') return;
  camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
  const [top, right] = [given.height / 2, ((given.height / 2) * width) / height];
  Object.assign(camera, { orthoLeft: -right, orthoRight: right, orthoBottom: -top, orthoTop: top });
}

/** Babylon.js skips whatever has not compiled yet, and fits cascades to the casters' boxes of the frame before. */
async function settledPicture(scene: Scene): Promise<string> {
  await scene.whenReadyAsync(true);
  for (const mesh of scene.meshes) mesh.computeWorldMatrix(true);
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  return canvas.toDataURL();
}

export async function draw(job: PageJob): Promise<PageResult> {
  engine.setSize(job.width, job.height);
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 0, 1);
  addCamera(scene, job);
  const { IMPORT_OPTIONS, addLights } = loadExport<Exported>(job, { '@babylonjs/core': CORE });
  const glb = new Uint8Array(await glbBytes(job));
  addLights(scene, await ImportMeshAsync(glb, scene, { ...IMPORT_OPTIONS, pluginExtension: '.glb' }));
  const on = await settledPicture(scene);
  for (const mesh of scene.meshes) mesh.receiveShadows = false;
  const off = await settledPicture(scene);
  scene.dispose();
  return [on, off];
}

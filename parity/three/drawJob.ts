import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { glbBytes, loadExport, type PageJob, type PageResult } from '../protocol.ts';

/** What WebGLRenderer and WebGPURenderer have in common. */
export type AnyRenderer = Pick<THREE.WebGLRenderer, 'setSize' | 'render' | 'domElement'>;

interface Exported {
  addLights(scene: THREE.Scene, renderer: AnyRenderer, cookies: object, camera: THREE.Camera): THREE.Light[];
  updateShadows?(): void;
}

/** The CSM add-on replaces two of these for good. */
const SHADER_CHUNKS = { ...THREE.ShaderChunk };

function cameraOf({ camera: given, width, height }: PageJob): THREE.Camera {
  const [top, right] = [given.height / 2, (given.height / 2) * (width / height)];
  const camera =
    given.projection === 'orthographic'
      ? new THREE.OrthographicCamera(-right, right, top, -top, given.near, given.far)
      : new THREE.PerspectiveCamera(given.fov, width / height, given.near, given.far);
  camera.position.set(...given.position);
  camera.lookAt(...given.target);
  return camera.rotateZ(THREE.MathUtils.degToRad(given.roll));
}

/** Loads the two exports as a user would, and draws them. `modules` holds what the code may import. */
export async function drawJob(
  job: PageJob,
  renderer: AnyRenderer,
  modules: Record<string, unknown>,
): Promise<PageResult> {
  Object.assign(THREE.ShaderChunk, SHADER_CHUNKS);
  const scene = new THREE.Scene().add((await new GLTFLoader().parseAsync(await glbBytes(job), '')).scene);
  scene.background = new THREE.Color(0);
  const camera = cameraOf(job);
  const exported = loadExport<Exported>(job, modules);
  exported.addLights(scene, renderer, {}, camera);
  renderer.setSize(job.width, job.height);

  const picture = async (): Promise<string> => {
    // WebGPURenderer draws each shadow map at most once in an animation frame.
    await new Promise(requestAnimationFrame);
    exported.updateShadows?.();
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  };
  // CSMShadowNode places its lights after their first maps are drawn.
  if (job.code.includes('CSMShadowNode')) await picture();
  const on = await picture();
  scene.traverse((object) => {
    object.receiveShadow = false;
  });
  const off = await picture();
  for (const light of scene.getObjectsByProperty('isLight', true)) (light as THREE.Light).dispose();
  return [on, off];
}

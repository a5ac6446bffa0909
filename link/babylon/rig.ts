import { Overrides } from '../overrides.ts';
import type { Rig } from '../stage.ts';
import { drawSettled, drawStill } from './draw.ts';
import { FALLOFF } from './lights.ts';
import { isGammaLit, isShadowCatcher } from './material.ts';
import { cameraOf, generatorOf, isPunctual, lightsOf, Survey } from './survey.ts';
import type { Light, Material, Scene } from './types.ts';

/** What a white matte surface that faces the light comes to. */
const BRIGHTNESS = 0.9;
const ALL_DIRTY = 127;
const EFFECTS = ['postProcessesEnabled', 'particlesEnabled', 'spritesEnabled', 'lensFlaresEnabled'] as const;

/** The changes that need new shaders. They last until the rig is restored. Returns whether the output is linear. */
function plainShading(scene: Scene, changes: Overrides): boolean {
  const { lit } = new Survey(scene);
  const surfaces = lit.filter(({ material }) => !isShadowCatcher(material));
  // A catcher shows every light's shadow at once, however dark the light.
  const model = surfaces.find(({ material }) => /^(Standard|PBR)Material/.test(material.getClassName()))?.material;
  const catchers = lit.filter(({ material }) => isShadowCatcher(material));
  if (model && catchers.length > 0) {
    const matte = new (model.constructor as new (name: string, scene: Scene) => Material)('', scene);
    matte.maxSimultaneousLights = catchers[0].material.maxSimultaneousLights;
    changes.onRestore(() => matte.dispose());
    for (const { mesh } of catchers) changes.set(mesh, 'material', matte);
  }

  // StandardMaterial cannot encode its light, so with one in the scene PBR materials must leave theirs unencoded too.
  const linear = surfaces.some(({ material }) => isGammaLit(material));
  const Processing = scene.imageProcessingConfiguration.constructor as new () => Scene['imageProcessingConfiguration'];
  const [plain, unencoded] = [new Processing(), Object.assign(new Processing(), { applyByPostProcess: true })];
  changes.onRestore(() => scene.markAllMaterialsAsDirty(ALL_DIRTY));
  for (const material of scene.materials as Material[]) {
    if (material.imageProcessingConfiguration)
      changes.set(material, 'imageProcessingConfiguration', linear && !isGammaLit(material) ? unencoded : plain);
    if (material._directIntensity) changes.set(material, '_directIntensity', Math.PI);
  }
  changes.set(scene, 'fogEnabled', false);
  for (const light of lightsOf(scene)) if (isPunctual(light)) changes.set(light, 'falloffType', FALLOFF.standard);
  const prePass = scene.prePassRenderer;
  if (prePass) {
    changes.onRestore(() => prePass.markAsDirty());
    changes.set(prePass, 'update', () => {});
    Reflect.get(prePass, '_disable').call(prePass);
  }
  scene.markAllMaterialsAsDirty(ALL_DIRTY);
  return linear;
}

/** The main camera alone draws straight to the whole canvas. */
function plainFrame(scene: Scene, changes: Overrides): void {
  const camera = cameraOf(scene);
  if (!camera) return;
  if (camera.viewport.width * camera.viewport.height !== 1) {
    const projection = camera.getProjectionMatrix().clone();
    changes.set(camera, 'getProjectionMatrix', () => projection);
    changes.set(camera, 'viewport', Object.assign(camera.viewport.clone(), { x: 0, y: 0, width: 1, height: 1 }));
  }
  changes.set(scene, 'activeCameras', null);
  changes.set(scene, 'activeCamera', camera);
  changes.set(scene, 'customRenderFunction', undefined);
  changes.set(scene, 'autoClear', true);
  changes.set(scene, 'environmentIntensity', 0);
  changes.set(scene.onAfterCameraRenderObservable, 'notifyObservers', () => true);
  for (const name of EFFECTS) changes.set(scene, name, false);
  for (const layer of [...(scene.effectLayers ?? []), ...(scene.layers ?? [])]) changes.set(layer, 'isEnabled', false);
}

/** Lights are dimmed and shadows paled, rather than switched off, so that every picture uses the same shaders. */
function drawLight(scene: Scene, chosen: Light | undefined, shadows: boolean): void {
  const changes = new Overrides();
  plainFrame(scene, changes);
  for (const light of lightsOf(scene)) changes.set(light, 'intensity', light === chosen ? 1 : 0);
  if (chosen) {
    changes.set(chosen, 'intensity', BRIGHTNESS / chosen.getScaledIntensity());
    changes.set(chosen, 'diffuse', chosen.diffuse.clone().set(1, 1, 1));
    const generator = generatorOf(chosen);
    if (generator) changes.set(generator, 'darkness', shadows ? 0 : 1);
  }
  drawStill(scene, changes);
}

export async function rigBabylon(scene: Scene): Promise<Rig> {
  const changes = new Overrides();
  try {
    const gamma = plainShading(scene, changes) ? 1 : 2.2;
    await drawSettled(scene, () => drawLight(scene, undefined, true));
    return { gamma, restore: changes.restore, draw: (light, shadows) => drawLight(scene, light as Light, shadows) };
  } catch (error) {
    changes.restore();
    throw error;
  }
}

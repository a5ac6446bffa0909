import { Overrides } from '../overrides.ts';
import { isCascaded } from './generator.ts';
import { generatorOf, lightsOf } from './survey.ts';
import type { Effect, Scene } from './types.ts';

/** Where a page moves things on by a frame. */
const FRAME_EVENTS = ['onBeforeAnimationsObservable', 'onBeforeRenderObservable', 'onAfterRenderObservable'] as const;
const MAX_COMPILE_MS = 60_000;
const POLL_MS = 20;

/** Brings matrices, bounds and the boxes fitted to them up to date, as the next frame would. */
export function refit(scene: Scene): void {
  scene.incrementRenderId();
  for (const mesh of scene.meshes) mesh.computeWorldMatrix();
  for (const light of lightsOf(scene)) {
    const generator = generatorOf(light);
    if (!isCascaded(generator)) generator?.getTransformMatrix();
  }
}

/** Draws a frame in which no time passes and none of the page's own steps is run. */
export function drawStill(scene: Scene, changes = new Overrides()): void {
  const engine = scene.getEngine();
  for (const name of FRAME_EVENTS) changes.set(scene[name], 'notifyObservers', () => true);
  changes.set(scene, 'actionManager', null as never);
  // A frozen material would not notice that its shader has changed.
  for (const material of scene.materials) changes.set(material, 'checkReadyOnlyOnce', false);
  try {
    // Cascades do this in one of the events that are silenced.
    for (const generator of lightsOf(scene).map(generatorOf))
      if (generator?.freezeShadowCastersBoundingInfo === false)
        Reflect.get(generator, '_computeShadowCastersBoundingInfo').call(generator);
    if (engine.isWebGPU) engine.beginFrame();
    scene.render(false, true);
    if (engine.isWebGPU) engine.endFrame();
  } finally {
    changes.restore();
  }
}

/** Babylon.js leaves out, or draws as before, whatever has not compiled yet. So this draws until nothing is pending. */
export async function drawSettled(scene: Scene, draw = () => drawStill(scene)): Promise<void> {
  const isCompiling = (): boolean =>
    Object.values<Effect>(Reflect.get(scene.getEngine(), '_compiledEffects')).some(
      (effect) => !effect.isReady() && !effect.getCompilationError(),
    );
  const deadline = performance.now() + MAX_COMPILE_MS;
  // A new generator first loads its shaders, and only then starts to compile.
  const isLoading = (): boolean =>
    lightsOf(scene).some((light) => Reflect.get(generatorOf(light) ?? {}, '_shadersLoaded') === false);
  for (draw(); (isCompiling() || isLoading()) && performance.now() < deadline && !scene.isDisposed; draw())
    do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    while (isCompiling() && performance.now() < deadline);
}

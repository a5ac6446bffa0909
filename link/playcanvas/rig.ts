import { Overrides } from '../overrides.ts';
import type { Rig } from '../stage.ts';
import { isShadowCatcher } from './material.ts';
import type { Survey } from './survey.ts';
import { type App, type Camera, GAMMA, LINEAR_FALLOFF, type Light, type Material, NO_TONE_MAPPING } from './types.ts';

/** Brings a white matte surface that faces the light to 0.9. */
const INTENSITY = 0.95;
const GAMMA_SRGB = 1;
const ASPECT_MANUAL = 1;

/** Draws a frame in which no time passes. Older releases begin and end a frame outside `render`. */
export function drawStill(app: App & { frameStart?(): void; frameEnd?(): void }): void {
  app.frameStart?.();
  app.render();
  app.frameEnd?.();
}

/** Sets those that this release has. */
function setAll(changes: Overrides, owner: object | null | undefined, values: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(values))
    if (owner && Reflect.get(owner, key) !== undefined) changes.set(owner as Record<string, unknown>, key, value);
}

/** The engine copies a colour into its own, so the one to go back to is a copy too. */
function setGrey(changes: Overrides, owner: object, key: string, level: number): void {
  const before: Light['color'] = Reflect.get(owner, key).clone();
  changes.onRestore(() => Reflect.set(owner, key, before));
  Reflect.set(owner, key, before.clone().set(level, level, level));
}

/** The main camera alone draws straight to the whole canvas. */
function plainCamera(app: App, camera: Camera, changes: Overrides): void {
  for (const other of [...app.scene.layers.cameras]) if (other !== camera) changes.set(other, 'enabled', false);
  setAll(changes, camera.camera, { jitter: 0 });
  const passes = 'framePasses' in camera ? 'framePasses' : 'renderPasses';
  if (camera[passes]?.length) changes.set(camera, passes, []);
  setAll(changes, camera, {
    renderTarget: null,
    onPostprocessing: null,
    clearColorBuffer: true,
    clearDepthBuffer: true,
  });
  const output = { toneMapping: NO_TONE_MAPPING, gammaCorrection: GAMMA_SRGB };
  setAll(changes, 'toneMapping' in camera ? camera : app.scene, output);
  const rect = camera.rect.clone();
  if (rect.z * rect.w === 1) return;
  const { aspectRatio } = camera;
  setAll(changes, camera, { aspectRatioMode: ASPECT_MANUAL, aspectRatio });
  changes.onRestore(() => Object.assign(camera, { rect }));
  camera.rect = rect.clone().set(0, 0, 1, 1);
}

/** Lights are dimmed and shadows paled, rather than switched off, so that each light keeps its slot in the atlas. */
export function rigPlayCanvas({ app, camera, lights, drawnIn }: Survey): Rig {
  const { scene } = app;
  const changes = new Overrides();
  if (camera) plainCamera(app, camera, changes);
  setAll(changes, scene, { physicalUnits: false, exposure: 1, skyboxIntensity: 0 });
  setGrey(changes, scene, 'ambientLight', 0);
  if (typeof scene.fog === 'string') setAll(changes, scene, { fog: 'none' });
  else for (const fog of [scene.fog, camera?.fog]) setAll(changes, fog, { type: 'none' });
  // A catcher shows every light's shadow at once, however dark the light.
  for (const instance of drawnIn.keys()) {
    if (!isShadowCatcher(instance.material)) continue;
    const matte = new (instance.material.constructor as new () => Material)();
    changes.onRestore(() => matte.destroy());
    changes.set(instance, 'material', matte);
  }
  for (const light of lights) {
    setGrey(changes, light, 'color', 1);
    setAll(changes, light, { intensity: 0, falloffMode: LINEAR_FALLOFF });
  }
  return {
    gamma: GAMMA,
    restore: changes.restore,
    draw(light, shadows) {
      const forOne = new Overrides();
      setAll(forOne, light as Light, { intensity: INTENSITY, shadowIntensity: Number(shadows) });
      try {
        drawStill(app);
      } finally {
        forOne.restore();
      }
    },
  };
}

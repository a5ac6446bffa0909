import { exportBabylon, type Light, type Scene } from '../../engine/index.ts';
import { type Changes, changedLight } from '../../engine/shadows/rules/babylon/generator.ts';
import { FILTERING_QUALITIES, MODELLED_FILTERS } from '../../engine/shadows/rules/babylon/settings.ts';
import type { Chooser, RealEngine } from '../realEngine.ts';
import { SCENES } from './scenes.ts';

function randomSettings(light: Light, { between, pick }: Chooser): Changes {
  const rarely = (): boolean => between(0, 1) < 0.2;
  const planes = pick([{}, { shadowMinZ: between(0.5, 3), shadowMaxZ: between(12, 40) }]);
  const boxes: Changes[] = [{}, { autoCalcShadowZBounds: true }, { shadowFrustumSize: between(6, 24) }];
  return {
    generator: pick(['ShadowGenerator', 'CascadedShadowGenerator']),
    mapSize: pick([256, 512, 600]),
    filter: pick(MODELLED_FILTERS),
    filteringQuality: pick(FILTERING_QUALITIES),
    bias: pick([0.00005, 0.0005, 0.002, 0.01]),
    normalBias: pick([0, between(0, 0.08)]),
    contactHardeningLightSizeUVRatio: between(0.02, 0.15),
    darkness: rarely() ? between(0, 0.6) : 0,
    frustumEdgeFalloff: rarely() ? between(0, 1) : 0,
    forceBackFacesOnly: rarely(),
    useFloat32TextureType: rarely(),
    shadowAngleScale: rarely() ? between(0.5, 1.2) : 1,
    ...planes,
    ...(light.type === 'directional' && pick(boxes)),
    cascaded: {
      numCascades: pick([2, 3, 4]),
      lambda: between(0, 1),
      cascadeBlendPercentage: pick([0, 0.1, 0.3]),
      stabilizeCascades: pick([false, true]),
      depthClamp: !rarely(),
    },
  };
}

export const engine: RealEngine = {
  rules: 'babylon',
  page: new URL('page.ts', import.meta.url),
  // The loaders are released apart from the core, and any 9.x of them runs on any 9.x core, so they stay as installed.
  packages: { '@babylonjs/core': '@babylonjs/core' },
  exportCode: (scene) => exportBabylon(scene).content,
  scenes: SCENES,
  randomize: (scene, choose): Scene => ({
    ...scene,
    settings: { ...scene.settings, rules: 'babylon' },
    lights: scene.lights.map((light) => changedLight(light, randomSettings(light, choose))),
  }),
};

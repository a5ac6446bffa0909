import type { Light, Scene, Settings } from '../../engine/index.ts';
import type { Chooser } from '../realEngine.ts';

/** Random settings for either release, sound and faulty. Only the first light may have cascades, since CSM must be alone. */
export function randomize(scene: Scene, { between, pick }: Chooser, rules: Settings['rules']): Scene {
  const three: Settings['three'] = {
    type: pick(['basic', 'pcf', 'pcf', 'pcf-soft', 'vsm']),
    renderer: rules === 'three' ? pick(['webgl', 'webgl', 'webgpu']) : 'webgl',
    shadowSide: pick([null, null, 'front', 'both']),
    transparent: 'solid',
  };
  const loneSun = scene.lights.filter(({ type }) => type === 'directional').length === 1;
  const lights = scene.lights.map((light): Light => {
    const side = pick([128, 256, 512]);
    const shadow: Light['shadows']['three'] = {
      mapSize: [side, light.type === 'point' ? side : pick([side, side, 384])],
      bias: pick([0, -between(0, 0.002)]),
      normalBias: pick([0, between(0, 0.1)]),
      radius: pick([1, between(0.5, 5)]),
      blurSamples: pick([8, 5, 12]),
      focus: pick([1, between(0.6, 1.2)]),
      camera: {
        ...{ left: -between(2, 9), right: between(2, 9), bottom: -between(2, 9), top: between(2, 9) },
        ...{ near: pick([0.5, between(0.1, 6)]), far: pick([500, between(10, 40)]) },
      },
      unlimited: false,
      cascades: loneSun ? pick(['none', 'sun', 'csm']) : 'none',
      csm: {
        ...light.shadows.three.csm,
        ...{ cascades: pick([2, 3, 4]), maxFar: between(12, 40), fade: pick([false, true]), lightFar: 400 },
        mode: pick(['practical', 'uniform', 'logarithmic']),
      },
    };
    return { ...light, shadows: { ...light.shadows, strength: pick([1, 1, 0.7]), three: shadow } };
  });
  return { ...scene, lights, settings: { ...scene.settings, rules, three } };
}

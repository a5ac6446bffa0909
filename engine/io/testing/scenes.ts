import { createScene } from '../../scene/schema.ts';
import { ASSETS, PIXEL, TRIANGLE } from './assets.ts';

/** A small scene that uses every part of the format. */
export function fullScene() {
  return createScene({
    name: 'Hof 中庭',
    notes: 'Two lines,\n"quoted".',
    settings: { quality: 'low', shadowLightLimit: 2, budgetMiB: 64, ambient: [0.05, 0.06, 0.07], filter: '3x3' },
    fog: { density: 0.1 },
    camera: { name: 'Main', position: [4, 3, 6], target: [0, 0.5, 0], fov: 40 },
    cameras: [{ name: 'Top', position: [0, 9, 0.1], shadows: false }],
    lights: [
      {
        id: 'sun',
        type: 'directional',
        direction: [1, -2, -2],
        intensity: 2,
        shadows: { cascades: 3, strength: 0.75 },
      },
      {
        id: 'lamp',
        name: 'Lamp',
        type: 'spot',
        position: [1, 4, 2],
        direction: [0, -4, -3],
        color: [1, 0.5, 0.25],
        intensity: 40,
        range: 12,
        innerAngle: 20,
        outerAngle: 35,
        cookie: PIXEL.reference,
        cookieTransform: { rotation: 15 },
        shadows: { priority: 1, tint: [0, 0, 0.2], resolution: 256 },
      },
      { id: 'bulb', type: 'point', position: [-2, 1, 3], intensity: 5, range: 6 },
    ],
    entities: [
      {
        id: 'floor',
        mesh: 'plane',
        scale: [10, 1, 10],
        material: { layers: [{ image: 'builtin:tiles', scale: [4, 4] }] },
      },
      { id: 'group', position: [0, 0.5, 1], rotation: [0, 90, 0] },
      { id: 'crate', parent: 'group', mesh: 'box', position: [1, 0, 0], material: { type: 'custom', shader: 'plain' } },
      {
        id: 'sail',
        parent: 'group',
        mesh: TRIANGLE.reference,
        receiveShadows: false,
        material: { type: 'standard', twoSided: true, maps: { baseColor: { image: PIXEL.reference } } },
        extraMaterials: [{ color: [1, 0, 0] }],
      },
      { id: 'sparks', visible: false, particles: { count: 10 } },
    ],
    shaders: [{ id: 'plain', enabled: false, manifest: 'blitz3d_shader 3\n', source: '// none\n' }],
    assets: ASSETS,
  });
}

/** Text that would be markup, code or a line break in one export or another. */
export const HOSTILE =
  '</script><img src=x onerror=alert(1)> [a](http://b) @all `x` ``` a\\|b | "; throw 1 // */ $& \'\r\nEnd\u2028# h';

export function hostileScene() {
  return createScene({
    name: HOSTILE,
    camera: { name: HOSTILE },
    lights: [{ id: HOSTILE, type: 'spot', cookie: PIXEL.reference }],
    entities: [{ id: HOSTILE, mesh: 'box', castShadows: false, material: { name: HOSTILE, type: 'standard' } }],
    assets: { [PIXEL.reference]: { ...PIXEL.asset, name: HOSTILE } },
  });
}
